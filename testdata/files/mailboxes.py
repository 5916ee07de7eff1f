import mailbox
import tempfile
from pathlib import Path

with tempfile.TemporaryDirectory() as name:
    path = Path(name, "mbox")
    path.write_bytes(
        b"From a Wed Jan  1 00:00:00 2020\nSubject: one\nStatus: RO\n\nhi\n\n"
        b"From b Thu Jan  2 00:00:00 2020\r\nSubject: two\r\n\r\nho\r\n"
    )
    box = mailbox.mbox(path)
    print([(mail.get_from(), mail["subject"], mail.get_flags(), mail.get_payload()) for mail in box])
    box.lock()
    key = box.add("From c Fri Jan  3 00:00:00 2020\nSubject: three\n\nFrom here\non")
    first = box[0]
    first.add_flag("FA")
    box[0] = first
    del box[1]
    print(key, box.keys(), box.get_bytes(key), box.get(1), 2 in box)
    box.close()
    print(path.read_bytes(), [each.name for each in Path(name).iterdir()])

    folder = mailbox.Maildir(Path(name, "dir"))
    key = folder.add(mailbox.MaildirMessage(first))
    folder.remove_flag(key, "F")
    mail = folder[key]
    print(mail.get_subdir(), mail.get_flags(), mail.get_date(), mail.items(), mailbox.mboxMessage(mail).get_flags())
    folder[key] = b"Subject: new\n\n"
    folder.add_folder("sent").add(b"x")
    print(folder.get_info(key), folder.popitem()[1]["subject"], len(folder), folder.list_folders())
    for fault in lambda: folder[key], lambda: folder.remove_folder("sent"), lambda: folder.get_folder("none"):
        try:
            fault()
        except (KeyError, mailbox.Error) as error:
            print(type(error).__name__)
