"""Pack a tree into an archive, and unpack one."""

import os
from functools import partial

from . import ReadError, RegistryError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any


def _full(base_name: str, root_dir: Any) -> str:
    return base_name if root_dir is None else os.path.abspath(base_name)


def _pack_tar(compression: str, base_name: str, base_dir: str, root_dir: Any, dry_run: bool, **options: Any) -> str:
    import tarfile

    def relabel(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uname, member.gname = options["owner"] or member.uname, options["group"] or member.gname
        return member

    name = _full(base_name, root_dir) + ".tar" + (compression and "." + compression)
    if not dry_run:
        mode: Any = "w:" + compression
        with tarfile.open(name, mode) as archive:
            archive.add(os.path.join(root_dir or "", base_dir), base_dir, filter=relabel)
    return name


def _pack_zip(base_name: str, base_dir: str, root_dir: Any, dry_run: bool, **options: Any) -> str:
    import zipfile

    name, root = _full(base_name, root_dir) + ".zip", root_dir or "."
    if dry_run:
        return name
    top = os.path.normpath(os.path.join(root, base_dir))
    os.stat(top)  # a missing tree must not pass for an empty one
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        if os.path.normpath(base_dir) != ".":
            archive.write(top, os.path.normpath(base_dir))
        for folder, folders, files in os.walk(top):
            for entry in folders + files:
                path = os.path.join(folder, entry)
                if entry in folders or (os.path.isfile(path) and not os.path.samefile(path, name)):
                    archive.write(path, os.path.normpath(os.path.join(base_dir, os.path.relpath(path, top))))
    return name


def _unpack_tar(filename: str, extract_dir: str, *, filter: Any = None) -> None:
    import tarfile

    try:
        archive = tarfile.open(filename)
    except tarfile.TarError:
        raise ReadError(f"{filename} is not a compressed or uncompressed tar file") from None
    with archive:
        archive.extractall(extract_dir, filter=filter)


def _unpack_zip(filename: str, extract_dir: str) -> None:
    import zipfile

    if not zipfile.is_zipfile(filename):
        raise ReadError(f"{filename} is not a zip file")
    with zipfile.ZipFile(filename) as archive:
        names = [name for name in archive.namelist() if not name.startswith("/") and ".." not in name.split("/")]
        archive.extractall(extract_dir, names)


# By name: the function, its further arguments and a description; for unpacking, first the extensions.
_packers: dict[str, tuple[Callable[..., Any], Any, str]] = {"zip": (_pack_zip, [], "ZIP file")}
_unpackers: dict[str, tuple[Any, Callable[..., Any], Any, str]] = {"zip": ([".zip"], _unpack_zip, [], "ZIP file")}
for _name, _compression, _extensions, _description in (
    ("tar", "", [".tar"], "uncompressed tar file"),
    ("gztar", "gz", [".tar.gz", ".tgz"], "gzip'ed tar-file"),
    ("bztar", "bz2", [".tar.bz2", ".tbz2"], "bzip2'ed tar-file"),
    ("xztar", "xz", [".tar.xz", ".txz"], "xz'ed tar-file"),
):
    _packers[_name] = partial(_pack_tar, _compression), [], _description
    _unpackers[_name] = _extensions, _unpack_tar, [], _description
for _packer, _, _ in _packers.values():
    _packer.supports_root_dir = True  # type: ignore[attr-defined]


def get_archive_formats() -> list[tuple[str, str]]:
    return sorted((name, description) for name, (_, _, description) in _packers.items())


def get_unpack_formats() -> list[tuple[str, list[str], str]]:
    return sorted((name, extensions, description) for name, (extensions, _, _, description) in _unpackers.items())


def register_archive_format(
    name: str, function: Callable[..., Any], extra_args: Sequence[Any] | None = None, description: str = ""
) -> None:
    if not callable(function):
        raise TypeError(f"The {function} object is not callable")
    if any(not isinstance(pair, (tuple, list)) or len(pair) != 2 for pair in extra_args or ()):
        raise TypeError("extra_args elements are : (arg_name, value)")
    _packers[name] = function, dict(extra_args or ()), description


def register_unpack_format(
    name: str, extensions: list[str], function: Callable[..., Any], extra_args: Sequence[Any] | None = None,
    description: str = "",
) -> None:  # fmt: skip
    for other, (taken, *_) in _unpackers.items():
        for extension in set(extensions) & set(taken):
            raise RegistryError(f'{extension} is already registered for "{other}"')
    if not callable(function):
        raise TypeError("The registered function must be a callable")
    _unpackers[name] = extensions, function, dict(extra_args or ()), description


def unregister_archive_format(name: str) -> None:
    del _packers[name]


def unregister_unpack_format(name: str) -> None:
    del _unpackers[name]


def make_archive(
    base_name: Any, format: str, root_dir: Any = None, base_dir: Any = None, verbose: bool = False,
    dry_run: bool = False, owner: str | None = None, group: str | None = None, logger: Any = None,
) -> str:  # fmt: skip
    """Pack base_dir, which lies in root_dir, into base_name with the format's extension. Return that file's name."""
    if format not in _packers:
        raise ValueError(f"unknown archive format '{format}'")
    pack, extra, _ = _packers[format]
    options = {"dry_run": dry_run, "logger": logger, "owner": owner, "group": group, **dict(extra)}
    base_name, base_dir = os.fspath(base_name), os.fspath(base_dir or ".")
    if root_dir is not None:
        if os.stat(root_dir).st_mode >> 12 != 0o4:
            raise NotADirectoryError(20, os.strerror(20), root_dir)
    if os.path.dirname(base_name) and not dry_run:
        os.makedirs(os.path.dirname(base_name), exist_ok=True)
    if getattr(pack, "supports_root_dir", False):
        return pack(base_name, base_dir, root_dir=root_dir, **options)
    if root_dir is None or dry_run:
        return pack(base_name, base_dir, **options)
    from contextlib import chdir

    base_name = os.path.abspath(base_name)
    with chdir(root_dir):
        return pack(base_name, base_dir, **options)


def unpack_archive(filename: Any, extract_dir: Any = None, format: str | None = None, *, filter: Any = None) -> None:
    """Unpack an archive, whose format by default follows from its extension."""
    filename = os.fspath(filename)
    if format is None:
        format = next((name for name, (known, *_) in _unpackers.items() if filename.endswith(tuple(known))), None)
        if format is None:
            raise ReadError(f"Unknown archive format '{filename}'")
    if format not in _unpackers:
        raise ValueError(f"Unknown unpack format '{format}'")
    _, unpack, extra, _ = _unpackers[format]
    options = dict(extra) | ({} if filter is None else {"filter": filter})
    unpack(filename, os.getcwd() if extract_dir is None else os.fspath(extract_dir), **options)
