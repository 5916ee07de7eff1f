import gettext
import io
import locale
import mimetypes
import quopri
import struct

ENTRIES = {
    "": "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2;\n",
    "file\0files": "plik\0pliki\0plików",
    "menu\4open": "otwórz",
}
strings, table, at = [text.encode() for text in (*ENTRIES, *ENTRIES.values())], b"", 20 + 16 * len(ENTRIES)
for data in strings:
    table, at = table + struct.pack(">2I", len(data), at), at + len(data) + 1
header = struct.pack(">5I", 0x950412DE, 0, len(ENTRIES), 20, 20 + 8 * len(ENTRIES))
polish = gettext.GNUTranslations(io.BytesIO(header + table + b"\0".join([*strings, b""])))
print([polish.ngettext("file", "files", n) for n in (1, 3, 5)], polish.pgettext("menu", "open"), polish.gettext("open"))
print(gettext.ngettext("file", "files", 2))

print(locale.setlocale(locale.LC_ALL, "C"), locale.getlocale(), locale.format_string("%.1f", 1234.56, True))
print(locale.normalize("de"), locale.normalize("en_gb.utf8"), locale.nl_langinfo(locale.MON_3), locale.atof("1.5"))
try:
    locale.setlocale(locale.LC_ALL, "xx_XX")
except locale.Error as error:
    print(error)

types = mimetypes.MimeTypes()
print([types.guess_type(name) for name in ("a.TGZ", "https://example.org/a.html?b.png", "data:image/png;base64,", "a")])
print(types.guess_extension("image/jpeg"), quopri.encodestring(b"caf\xe9 \n"), quopri.decodestring(b"a=\r\nb=E9"))
