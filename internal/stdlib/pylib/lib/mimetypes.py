"""Guesses a media type from a file's name, and back. The host's own tables are read only if they are named."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = [
    "MimeTypes", "add_type", "common_types", "encodings_map", "guess_all_extensions", "guess_extension",
    "guess_file_type", "guess_type", "init", "inited", "knownfiles", "read_mime_types", "suffix_map", "types_map",
]

# Each type with its extensions, the preferred one first.
_STANDARD = """
application/epub+zip=epub application/gzip=gz application/json=json application/manifest+json=webmanifest
application/msword=doc,dot,wiz application/n-quads=nq application/n-triples=nt
application/octet-stream=bin,a,dll,exe,o,obj,so application/oda=oda application/ogg=ogx application/pdf=pdf
application/pkcs7-mime=p7c application/postscript=ps,ai,eps application/trig=trig
application/vnd.apple.mpegurl=m3u,m3u8 application/vnd.ms-excel=xls,xlb application/vnd.ms-fontobject=eot
application/vnd.ms-powerpoint=ppt,pot,ppa,pps,pwz application/vnd.oasis.opendocument.graphics=odg
application/vnd.oasis.opendocument.presentation=odp application/vnd.oasis.opendocument.spreadsheet=ods
application/vnd.oasis.opendocument.text=odt
application/vnd.openxmlformats-officedocument.presentationml.presentation=pptx
application/vnd.openxmlformats-officedocument.spreadsheetml.sheet=xlsx
application/vnd.openxmlformats-officedocument.wordprocessingml.document=docx application/vnd.rar=rar
application/wasm=wasm application/x-7z-compressed=7z application/x-bcpio=bcpio application/x-cpio=cpio
application/x-csh=csh application/x-debian-package=deb application/x-dvi=dvi application/x-gtar=gtar
application/x-hdf=hdf application/x-hdf5=h5 application/x-httpd-php=php application/x-latex=latex
application/x-mif=mif application/x-netcdf=cdf,nc application/x-pkcs12=p12,pfx application/x-pn-realaudio=ram
application/x-python-code=pyc,pyo application/x-rpm=rpm application/x-sh=sh application/x-shar=shar
application/x-shockwave-flash=swf application/x-sv4cpio=sv4cpio application/x-sv4crc=sv4crc application/x-tar=tar
application/x-tcl=tcl application/x-tex=tex application/x-texinfo=texi,texinfo application/x-troff=roff,t,tr
application/x-troff-man=man application/x-troff-me=me application/x-troff-ms=ms application/x-ustar=ustar
application/x-wais-source=src application/xml=xsl,rdf,wsdl,xpdl application/yaml=yaml,yml application/zip=zip
audio/3gpp=3gp,3gpp audio/3gpp2=3g2,3gpp2 audio/aac=aac,adts,loas,ass audio/basic=au,snd audio/flac=flac
audio/matroska=mka audio/mp4=m4a audio/mpeg=mp3,mp2 audio/ogg=ogg audio/opus=opus audio/vnd.wave=wav audio/webm=weba
audio/x-aiff=aif,aifc,aiff audio/x-pn-realaudio=ra font/otf=otf font/ttf=ttf font/woff=woff font/woff2=woff2
image/avif=avif image/bmp=bmp image/emf=emf image/fits=fits image/g3fax=g3 image/gif=gif image/heic=heic
image/heif=heif image/ief=ief image/jp2=jp2 image/jpeg=jpg,jpe,jpeg image/jpm=jpm image/jpx=jpx image/png=png
image/svg+xml=svg image/t38=t38 image/tiff=tiff,tif image/tiff-fx=tfx image/vnd.microsoft.icon=ico image/webp=webp
image/wmf=wmf image/x-cmu-raster=ras image/x-portable-anymap=pnm image/x-portable-bitmap=pbm
image/x-portable-graymap=pgm image/x-portable-pixmap=ppm image/x-rgb=rgb image/x-xbitmap=xbm image/x-xpixmap=xpm
image/x-xwindowdump=xwd message/rfc822=eml,mht,mhtml,nws model/gltf+json=gltf model/gltf-binary=glb model/stl=stl
text/css=css text/csv=csv text/html=html,htm text/javascript=js,mjs text/markdown=md,markdown text/n3=n3
text/plain=txt,bat,c,h,ksh,pl,srt text/richtext=rtx text/rtf=rtf text/tab-separated-values=tsv text/vtt=vtt
text/x-python=py text/x-rst=rst text/x-setext=etx text/x-sgml=sgm,sgml text/x-vcard=vcf text/xml=xml
video/matroska=mkv video/matroska-3d=mk3d video/mp4=mp4 video/mpeg=mpeg,m1v,mpa,mpe,mpg video/ogg=ogv
video/quicktime=mov,qt video/vnd.avi=avi video/webm=webm video/x-m4v=m4v video/x-ms-wmv=wmv video/x-sgi-movie=movie
"""
_COMMON = """
application/rtf=rtf application/vnd.android.package-archive=apk audio/midi=midi,mid image/jpg=jpg
image/pict=pict,pct,pic text/xul=xul
"""


def _table(text: str) -> dict[str, str]:
    entries = [entry.split("=") for entry in text.split()]
    return {f".{extension}": kind for kind, extensions in entries for extension in extensions.split(",")}


class MimeTypes:
    """A database of types. Its tables of types are pairs: the common but unregistered ones, then the standard ones."""

    def __init__(self, filenames: Iterable[Any] = (), strict: bool = True) -> None:
        self.encodings_map = {".gz": "gzip", ".Z": "compress", ".bz2": "bzip2", ".xz": "xz", ".br": "br"}
        self.suffix_map = {
            ".svgz": ".svg.gz",
            ".tgz": ".tar.gz",
            ".taz": ".tar.gz",
            ".tz": ".tar.gz",
            ".tbz2": ".tar.bz2",
            ".txz": ".tar.xz",
        }
        self.types_map = _table(_COMMON), _table(_STANDARD)
        self.types_map_inv: tuple[dict[str, list[str]], ...] = {}, {}
        for types, extensions in zip(self.types_map, self.types_map_inv):
            for extension, kind in types.items():
                extensions.setdefault(kind, []).append(extension)
        for name in filenames:
            self.read(name, strict)

    def add_type(self, type: str, ext: str, strict: bool = True) -> None:
        if ext and not ext.startswith("."):
            import warnings

            message = "Using undotted extensions is deprecated and will raise a ValueError in Python 3.16"
            warnings.warn(message, DeprecationWarning, stacklevel=2)
        if type:
            self.types_map[strict][ext] = type
            if ext not in (known := self.types_map_inv[strict].setdefault(type, [])):
                known.append(ext)

    def guess_type(self, url: Any, strict: bool = True) -> tuple[Any, Any]:
        url = os.fspath(url)
        if not isinstance(url, str) or url.find(":") < 2:
            return self.guess_file_type(url, strict=strict)
        from urllib.parse import urlparse

        parts = urlparse(url)
        if parts.scheme != "data":
            return self.guess_file_type(parts.path if parts.scheme else url, strict=strict)
        header, comma, _ = parts.path.partition(",")
        kind = header.partition(";")[0]
        return (kind if "/" in kind and "=" not in kind else "text/plain") if comma else None, None

    def guess_file_type(self, path: Any, *, strict: bool = True) -> tuple[Any, Any]:
        stem, extension = os.path.splitext(os.fsdecode(path))
        while extension.lower() in self.suffix_map:
            stem, extension = os.path.splitext(stem + self.suffix_map[extension.lower()])
        if encoding := self.encodings_map.get(extension):
            extension = os.path.splitext(stem)[1]
        tables = self.types_map[:0:-1] if strict else self.types_map[::-1]
        kinds = [table.get(spelling) for table in tables for spelling in (extension, extension.lower())]
        return next(filter(None, kinds), None), encoding

    def guess_all_extensions(self, type: str, strict: bool = True) -> list[str]:
        common, standard = [table.get(type.lower(), []) for table in self.types_map_inv]
        return [*dict.fromkeys(standard if strict else standard + common)]

    def guess_extension(self, type: str, strict: bool = True) -> str | None:
        return next(iter(self.guess_all_extensions(type, strict)), None)

    def read(self, filename: Any, strict: bool = True) -> None:
        with open(filename, encoding="utf-8", errors="surrogateescape") as file:
            self.readfp(file, strict)

    def readfp(self, fp: Any, strict: bool = True) -> None:
        """Read lines of a type and its extensions, as in mime.types."""
        while line := fp.readline():
            words = f" {' '.join(line.split())}".partition(" #")[0].split()
            for extension in words[1:]:
                self.add_type(words[0], f".{extension}", strict)

    def read_windows_registry(self, strict: bool = True) -> None:
        """Do nothing, as on any system that has no registry."""


def _use(database: MimeTypes) -> None:
    global _db, suffix_map, encodings_map, common_types, types_map
    _db, suffix_map, encodings_map = database, database.suffix_map, database.encodings_map
    common_types, types_map = database.types_map


def _default_mime_types() -> None:
    _use(MimeTypes())


_db: MimeTypes
suffix_map: dict[str, str]
encodings_map: dict[str, str]
common_types: dict[str, str]
types_map: dict[str, str]
knownfiles: list[str] = []
inited = False
_default_mime_types()


def init(files: Iterable[Any] | None = None) -> None:
    """Add the types in some files or, given none, start afresh."""
    global inited
    inited = True
    if files is None or _db is None:
        _default_mime_types()
    for name in filter(os.path.isfile, [*knownfiles, *(files or ())]):
        _db.read(name)


def _database() -> MimeTypes:
    """Return the shared database, having read whatever files a program has put in knownfiles."""
    if _db is None or not inited:
        init([])
    return _db


def read_mime_types(file: Any) -> dict[str, str] | None:
    try:
        return MimeTypes([file]).types_map[True]
    except OSError:
        return None


def guess_type(url: Any, strict: bool = True) -> tuple[Any, Any]:
    return _database().guess_type(url, strict)


def guess_file_type(path: Any, *, strict: bool = True) -> tuple[Any, Any]:
    return _database().guess_file_type(path, strict=strict)


def guess_all_extensions(type: str, strict: bool = True) -> list[str]:
    return _database().guess_all_extensions(type, strict)


def guess_extension(type: str, strict: bool = True) -> str | None:
    return _database().guess_extension(type, strict)


def add_type(type: str, ext: str, strict: bool = True) -> None:
    _database().add_type(type, ext, strict)
