import email
from email import header, policy, utils

RAW = (
    b"From sender Mon Jan  1 00:00:00 2024\r\n"
    b'From: =?utf-8?q?Zo=C3=AB?= <zoe@example.com>\r\nTo: "Lee, Ann" <ann@example.org>,\r\n team: b@x.org, c@x.org;\r\n'
    b"Subject: =?iso-8859-1?q?caf=E9?=\r\n =?utf-8?b?IOKCrDIw?=\r\nDate: Tue, 2 Jan 24 10:30 EST\r\n"
    b'Content-Type: multipart/mixed; boundary="XX"\r\n\r\nintro\r\n--XX\r\n'
    b"Content-Type: text/plain; charset=latin-1\r\nContent-Transfer-Encoding: 8bit\r\n\r\nna\xefve\r\n--XX\r\n"
    b"Content-Type: text/csv\r\nContent-Disposition: attachment; filename*0*=utf-8''%C3%A9;\r\n filename*1=.csv\r\n"
    b"Content-Transfer-Encoding: base64\r\n\r\naWQsYW10Cg\r\n--XX\r\n"
    b"Content-Type: message/rfc822\r\n\r\nSubject: inner\r\n\r\nbody\r\n--XX--\r\nend\r\n"
)
old = email.message_from_bytes(RAW)
print(old.get_unixfrom(), repr(old.preamble), repr(old.epilogue), header.decode_header(old["subject"]))
print(utils.getaddresses([old["to"]]), utils.parseaddr("a@b.c (A)"), utils.parsedate_tz(old["date"]))
for part in old.walk():
    print(part.get_content_type(), part.get_filename(), part.get_payload(decode=True), part.defects)

new = email.message_from_bytes(RAW, policy=policy.SMTP)
print(new["subject"], new["from"].addresses, [g.display_name for g in new["to"].groups], new["date"].datetime)
print(new.get_body().get_content(), [p.get_filename() for p in new.iter_attachments()])
print(new.as_bytes(unixfrom=True) == RAW)
for damaged in ("no header\n", " indented\nA: b\n\n", "Content-Type: multipart/mixed; boundary=x\n\n--x\n\ncut"):
    print([type(defect).__name__ for defect in email.message_from_string(damaged).defects])
