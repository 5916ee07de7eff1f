"""Mail folders in the formats mbox and Maildir."""

import email.generator
import email.message
import io
import os
import re
import time

import _unoffered
from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = """Error ExternalClashError FormatError Mailbox Maildir MaildirMessage Message NoSuchMailboxError
    NotEmptyError mbox mboxMessage""".split()


class Error(Exception):
    """The base of this module's errors."""


class NoSuchMailboxError(Error):
    """There is no mailbox at the path, and none was to be made."""


class NotEmptyError(Error):
    """A folder that still holds something."""


class ExternalClashError(Error):
    """Another program is using the mailbox."""


class FormatError(Error):
    """A damaged mailbox."""


class Message(email.message.Message):
    """A mail, made from another, from text or bytes, or from a file."""

    def __init__(self, message: Any = None) -> None:
        super().__init__()
        if hasattr(message, "read"):
            message = message.read()
        if isinstance(message, email.message.Message):
            from copy import deepcopy

            vars(self).update(vars(deepcopy(message)))
        elif isinstance(message, (bytes, str)):
            parse: Any = email.message_from_bytes if isinstance(message, bytes) else email.message_from_string
            vars(self).update(vars(parse(message)))
        elif message is not None:
            raise TypeError(f"Invalid message type: {type(message)}")


class _Flagged(Message):
    get_flags: Any
    set_flags: Any

    def add_flag(self, flag: str) -> None:
        self.set_flags("".join({*self.get_flags(), *flag}))

    def remove_flag(self, flag: str) -> None:
        self.set_flags("".join(set(self.get_flags()) - set(flag)))


_MBOX_FLAGS, _MAILDIR_FLAGS = "RDFA", "STFR"  # read, deleted, flagged, answered


def _translated(flags: str, source: str, target: str) -> str:
    return "".join([theirs for ours, theirs in zip(source, target) if ours in flags])


class mboxMessage(_Flagged):
    """A mail with its From line. Its flags are in the headers Status and X-Status."""

    def __init__(self, message: Any = None) -> None:
        self.set_from("MAILER-DAEMON", True)
        super().__init__(message)
        if (self.get_unixfrom() or "").startswith("From ") and not isinstance(message, mboxMessage):
            self.set_from(str(self.get_unixfrom())[5:])
        if isinstance(message, MaildirMessage):
            old = "O" * (message.get_subdir() == "cur")
            self.add_flag(_translated(message.get_flags(), _MAILDIR_FLAGS, _MBOX_FLAGS) + old)
            self.set_from("MAILER-DAEMON", time.gmtime(message.get_date()))

    def get_from(self) -> str:
        return self._from

    def set_from(self, from_: str, time_: Any = None) -> None:
        when = "" if time_ is None else " " + time.asctime(time.gmtime() if time_ is True else time_)
        self._from: str = from_ + when

    def get_flags(self) -> str:
        return self.get("Status", "") + self.get("X-Status", "")

    def set_flags(self, flags: str) -> None:
        others = "".join(sorted(set(flags) - set("RODFA")))
        for header, known, rest in ("Status", "RO", ""), ("X-Status", "DFA", others):
            put: Any = self.replace_header if header in self else self.add_header
            put(header, _translated(flags, known, known) + rest)


class MaildirMessage(_Flagged):
    """A mail with what the name and date of its file say."""

    def __init__(self, message: Any = None) -> None:
        self._subdir, self._info, self._date = "new", "", time.time()
        super().__init__(message)
        if isinstance(message, mboxMessage):
            self.set_flags(_translated(message.get_flags(), _MBOX_FLAGS, _MAILDIR_FLAGS))
            self._subdir = "cur" if "O" in message.get_flags() else "new"
            del self["Status"], self["X-Status"]
            from email.utils import mktime_tz, parsedate

            if sent := parsedate(" ".join(message.get_from().split()[-5:])):
                self._date = mktime_tz((*sent, 0))

    def get_subdir(self) -> str:
        return self._subdir

    def set_subdir(self, subdir: str) -> None:
        if subdir not in ("new", "cur"):
            raise ValueError(f"subdir must be 'new' or 'cur': {subdir}")
        self._subdir = subdir

    def get_flags(self) -> str:
        return self._info[2:] if self._info.startswith("2,") else ""

    def set_flags(self, flags: str) -> None:
        self._info = "2," + "".join(sorted(flags))

    def get_date(self) -> float:
        return self._date

    def set_date(self, date: float) -> None:
        self._date = float(date)

    def get_info(self) -> str:
        return self._info

    def set_info(self, info: str) -> None:
        self._info = info


def _as_bytes(message: Any) -> bytes:
    if isinstance(message, email.message.Message):
        email.generator.BytesGenerator(text := io.BytesIO(), False, 0).flatten(message)
        return text.getvalue()
    if hasattr(message, "read"):
        return re.sub(rb"\r\n?", b"\n", _as_bytes(message.read()))
    if isinstance(message, str):
        if not message.isascii():
            raise ValueError("String input must be ASCII-only; use bytes or a Message instead")
        return message.encode()
    if not isinstance(message, bytes):
        raise TypeError(f"Invalid message type: {type(message)}")
    return message


class Mailbox:
    """Like a dict from keys of its own choosing to mails, but iteration gives the mails."""

    __class_getitem__ = class_getitem
    # Each format supplies these.
    add: Any
    remove: Any
    iterkeys: Any
    get_message: Any
    get_bytes: Any
    __setitem__: Any

    def __init__(self, path: Any, factory: Any = None, create: bool = True) -> None:
        self._path, self._factory = os.path.abspath(os.path.expanduser(path)), factory
        if not create and not os.path.exists(self._path):
            raise NoSuchMailboxError(self._path)

    def __getitem__(self, key: Any) -> Any:
        return self._factory(self.get_file(key)) if self._factory else self.get_message(key)

    def __delitem__(self, key: Any) -> None:
        self.remove(key)

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def get_string(self, key: Any) -> str:
        return email.message_from_bytes(self.get_bytes(key)).as_string()

    def get_file(self, key: Any) -> io.BytesIO:
        return io.BytesIO(self.get_bytes(key))

    def keys(self) -> list[Any]:
        return list(self.iterkeys())

    def iteritems(self) -> Iterator[tuple[Any, Any]]:
        return ((key, self[key]) for key in self.keys() if key in self)

    def items(self) -> list[tuple[Any, Any]]:
        return list(self.iteritems())

    def itervalues(self) -> Iterator[Any]:
        return (message for _, message in self.iteritems())

    __iter__ = itervalues

    def values(self) -> list[Any]:
        return list(self.itervalues())

    def __contains__(self, key: object) -> bool:
        return key in self.keys()

    def __len__(self) -> int:
        return len(self.keys())

    def discard(self, key: Any) -> None:
        if key in self:
            self.remove(key)

    def clear(self) -> None:
        for key in self.keys():
            self.discard(key)

    def pop(self, key: Any, default: Any = None) -> Any:
        message = self.get(key, default)
        self.discard(key)
        return message

    def popitem(self) -> tuple[Any, Any]:
        if not (keys := self.keys()):
            raise KeyError("No messages in mailbox")
        return keys[0], self.pop(keys[0])

    def update(self, arg: Any = None) -> None:
        pairs = dict(arg.items() if hasattr(arg, "items") else arg)
        for key in filter(self.__contains__, pairs):
            self[key] = pairs[key]
        if not all(map(self.__contains__, pairs)):
            raise KeyError("No message with key(s)")

    def flush(self) -> None:
        """Write what is pending, if the format ever puts that off."""

    def lock(self) -> None:
        """Keep other programs out, if the format needs that."""

    def unlock(self) -> None:
        """Let them in again."""

    def close(self) -> None:
        try:
            self.flush()
        finally:
            self.unlock()

    def _missing(self, key: object) -> KeyError:
        return KeyError(f"No message with key: {key}")


class mbox(Mailbox):
    """One file, in which a line that starts with "From " begins each mail. Only flush removes anything from it."""

    def __init__(self, path: Any, factory: Any = None, create: bool = True) -> None:
        super().__init__(path, factory, create)
        if not os.path.exists(self._path):
            open(self._path, "xb").close()
        self._locked = self._has_gaps = False
        starts, self._size = [], 0
        with open(self._path, "rb") as file:
            for line in file:
                if line.startswith(b"From "):
                    starts.append(self._size)
                self._size += len(line)
        self._spans = dict(enumerate(zip(starts, [*starts[1:], self._size])))
        self._next_key = len(starts)

    def iterkeys(self) -> Iterator[int]:
        return iter(self._spans)

    def __contains__(self, key: object) -> bool:
        return key in self._spans

    def __len__(self) -> int:
        return len(self._spans)

    def _span(self, key: int) -> tuple[int, int]:
        if key not in self._spans:
            raise self._missing(key)
        return self._spans[key]

    def get_bytes(self, key: int, from_: bool = False) -> bytes:
        start, end = self._span(key)
        with open(self._path, "rb") as file:
            file.seek(start)
            text = file.read(end - start)
        if text.endswith(b"\n\n"):  # the empty line between mails
            text = text[:-1]
        return text if from_ else text.partition(b"\n")[2]

    def get_string(self, key: int, from_: bool = False) -> str:
        return email.message_from_bytes(self.get_bytes(key, from_)).as_string(unixfrom=from_)

    def get_file(self, key: int, from_: bool = False) -> io.BytesIO:
        return io.BytesIO(self.get_bytes(key, from_))

    def get_message(self, key: int) -> mboxMessage:
        first, _, text = self.get_bytes(key, True).partition(b"\n")
        message = mboxMessage(text)
        message.set_unixfrom(first.decode("ascii"))
        message.set_from(first[5:].decode("ascii"))
        return message

    def _append(self, message: Any) -> tuple[int, int]:
        text = _as_bytes(message)
        if text.startswith(b"From "):
            first, _, text = text.partition(b"\n")
        elif isinstance(message, mboxMessage):
            first = f"From {message.get_from()}".encode("ascii")
        else:
            given = message.get_unixfrom() if isinstance(message, email.message.Message) else None
            first = (given or f"From MAILER-DAEMON {time.asctime(time.gmtime())}").encode("ascii")
        text = text.replace(b"\nFrom ", b"\n>From ").removesuffix(b"\n")
        with open(self._path, "a+b") as file:
            file.seek(max(file.seek(0, 2) - 1, 0))
            lead = b"" if file.read(1) in (b"", b"\n") else b"\n"
            start = file.tell() + len(lead)
            self._size += file.write(b"%b%b\n%b\n\n" % (lead, first, text))
            return start, file.tell()

    def add(self, message: Any) -> int:
        self._spans[self._next_key] = self._append(message)
        self._next_key += 1
        return self._next_key - 1

    def __setitem__(self, key: int, message: Any) -> None:
        self._span(key)
        self._spans[key], self._has_gaps = self._append(message), True

    def remove(self, key: int) -> None:
        self._span(key)
        del self._spans[key]
        self._has_gaps = True

    def flush(self) -> None:
        if not self._has_gaps:
            return
        status = os.stat(self._path)
        if status.st_size != self._size:
            raise ExternalClashError(f"Size of mailbox file changed (expected {self._size}, found {status.st_size})")
        spans, draft = {}, f"{self._path}.{os.urandom(6).hex()}"
        with open(draft, "xb") as file:
            os.chmod(draft, status.st_mode)
            for key in self._spans:
                start = file.tell()
                file.write(self.get_bytes(key, True).removesuffix(b"\n") + b"\n\n")
                spans[key] = start, file.tell()
        os.replace(draft, self._path)
        self._spans, self._size, self._has_gaps = spans, os.path.getsize(self._path), False

    def lock(self) -> None:
        """Make the file NAME.lock. The system's own locks are not taken."""
        if not self._locked:
            try:
                open(self._path + ".lock", "xb").close()
            except FileExistsError:
                raise ExternalClashError(f"dot lock unavailable: {self._path}") from None
            self._locked = True

    def unlock(self) -> None:
        if self._locked:
            self._locked = False
            os.remove(self._path + ".lock")


class Maildir(Mailbox):
    """A folder with a file for each mail, in new or cur. A file is named by its key and, after a colon, its flags."""

    colon = ":"

    def __init__(self, dirname: Any, factory: Any = None, create: bool = True) -> None:
        super().__init__(dirname, factory, create)
        if not os.path.exists(self._path):
            for folder in "", "tmp", "new", "cur":
                os.mkdir(os.path.join(self._path, folder), 0o700)
        self._files: dict[str, str] = {}

    def iterkeys(self) -> Iterator[str]:
        self._files = {
            entry.name.partition(self.colon)[0]: entry.path
            for folder in ("cur", "new") for entry in os.scandir(os.path.join(self._path, folder))
            if not entry.name.startswith(".") and not entry.is_dir()
        }
        return iter(self._files)

    def __contains__(self, key: Any) -> bool:
        return key in self._files and os.path.exists(self._files[key]) or key in self.iterkeys()

    def _file(self, key: str) -> str:
        if key not in self:
            raise self._missing(key)
        return self._files[key]

    def get_bytes(self, key: str) -> bytes:
        with open(self._file(key), "rb") as file:
            return file.read()

    def get_info(self, key: str) -> str:
        return os.path.basename(self._file(key)).partition(self.colon)[2]

    def get_flags(self, key: str) -> str:
        return info[2:] if (info := self.get_info(key)).startswith("2,") else ""

    def set_info(self, key: str, info: str) -> None:
        path = self._file(key)
        os.rename(path, os.path.join(os.path.dirname(path), key + (info and self.colon + info)))

    def set_flags(self, key: str, flags: str) -> None:
        self.set_info(key, "2," + "".join(sorted(set(flags))))

    def add_flag(self, key: str, flag: str) -> None:
        self.set_flags(key, self.get_flags(key) + flag)

    def remove_flag(self, key: str, flag: str) -> None:
        if flags := self.get_flags(key):
            self.set_flags(key, "".join(set(flags) - set(flag)))

    def get_message(self, key: str) -> MaildirMessage:
        message, path = MaildirMessage(self.get_bytes(key)), self._file(key)
        message.set_subdir(os.path.basename(os.path.dirname(path)))
        message.set_info(self.get_info(key))
        message.set_date(os.path.getmtime(path))
        return message

    def _deliver(self, key: str, message: Any, path: str) -> str:
        """Write a mail in tmp and move it to path, unless it says where it belongs."""
        text, draft = _as_bytes(message), os.path.join(self._path, "tmp", key)
        with open(draft, "wb") as file:
            file.write(text)
        if isinstance(message, MaildirMessage):
            os.utime(draft, (message.get_date(),) * 2)
            info = message.get_info()
            path = os.path.join(self._path, message.get_subdir(), key + (info and self.colon + info))
        os.replace(draft, path)
        self._files[key] = path
        return path

    def add(self, message: Any) -> str:
        key = f"{int(time.time())}.R{os.urandom(12).hex()}.localhost"
        self._deliver(key, message, os.path.join(self._path, "new", key))
        return key

    def __setitem__(self, key: str, message: Any) -> None:
        old = self._file(key)
        if self._deliver(key, message, old) != old:
            os.remove(old)

    def remove(self, key: str) -> None:
        os.remove(self._file(key))

    def list_folders(self) -> list[str]:
        return [entry.name[1:] for entry in os.scandir(self._path) if entry.name.startswith(".") and entry.is_dir()]

    def get_folder(self, folder: str) -> Maildir:
        return Maildir(os.path.join(self._path, "." + folder), self._factory, create=False)

    def add_folder(self, folder: str) -> Maildir:
        made = Maildir(os.path.join(self._path, "." + folder), self._factory)
        open(os.path.join(made._path, "maildirfolder"), "ab").close()
        return made

    def remove_folder(self, folder: str) -> None:
        from shutil import rmtree

        inner = self.get_folder(folder)
        if len(inner) or inner.list_folders():
            raise NotEmptyError(f"Folder contains message(s): {folder}")
        rmtree(inner._path)


for _name in "Babyl BabylMessage MH MHMessage MMDF MMDFMessage".split():
    globals()[_name] = _unoffered.refused_class(__name__, _name, "other mailboxes than mbox and Maildir")
