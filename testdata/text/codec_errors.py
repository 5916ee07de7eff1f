import codecs
import unicodedata


def show(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, error)


for encoding in "utf-8-sig", "UTF-16", "utf_32_be", "cp1252", "latin-1", "unicode_escape":
    show(lambda: "é€".encode(encoding))
for handler in "ignore", "replace", "backslashreplace", "xmlcharrefreplace", "namereplace", "unknown":
    show(lambda: "a€".encode("ascii", handler))
for handler in "strict", "replace", "backslashreplace", "surrogateescape":
    show(lambda: b"a\xf0\x9f\x90z\xff".decode("utf-8", handler))
show(lambda: "\ud800".encode())
show(lambda: b"\x81".decode("cp1252"))
show(lambda: b"a".decode("nothing"))
show(lambda: "a".encode("hex"))
codecs.register_error("count", lambda error: (str(error.end - error.start), error.end))
print("aéé".encode("ascii", "count"), b"\xff".decode("utf-8", "count"), codecs.encode("Hi", "rot13"))
print(list(codecs.iterdecode([bytes([b]) for b in "a🐍".encode("utf-16")], "utf-16")), codecs.lookup("L1").name)
print(codecs.decode(r"a\tb", "unicode_escape"), codecs.encode(b"ab", "hex"))

print(ascii([unicodedata.normalize(form, "éﬁe\u0301") for form in ("NFC", "NFD", "NFKC", "NFKD")]))
print(unicodedata.name("한"), unicodedata.lookup("em dash"), unicodedata.category("\u0301"), unicodedata.numeric("¾"))
print(unicodedata.east_asian_width("中"), unicodedata.combining("\u0301"), unicodedata.name("\0", None))
show(lambda: unicodedata.digit("a"))
