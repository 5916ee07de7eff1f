import codecs
import io
import unicodedata
from encodings import idna

for text, names in (("日本語 ok", "sjis cp932 euc-jp iso-2022-jp gbk big5 utf-7"), ("한😀", "gb18030"), ("ї", "koi8-u")):
    for name in names.split():
        data = text.encode(name)
        print(codecs.lookup(name).name, data, "".join(codecs.iterdecode([bytes([b]) for b in data], name)) == text)
print("Bücher.Straße。例".encode("idna"), b"xn--bcher-kva.example".decode("idna"), idna.nameprep("Ⅳ\xad"))
for convert in (lambda: b"a\x93".decode("cp932"), lambda: "é".encode("sjis"), lambda: "a..b".encode("idna"), lambda: b"+A-".decode("utf-7")):
    try:
        convert()
    except UnicodeError as error:
        print(error)

file = io.TextIOWrapper(io.BytesIO(), "iso-2022-jp")
file.write("日本\n語\n")
file.seek(0)
print(file.readline(), file.read(), file.buffer.getvalue())
print([*codecs.getreader("utf-16")(io.BytesIO("a\r\nb\u2028c".encode("utf-16")))])
codecs.EncodedFile(stored := io.BytesIO(), "utf-8", "latin-1").write("é".encode())
print(stored.getvalue(), codecs.charmap_decode(b"\0\2\1", "replace", "ab"), codecs.escape_decode(rb"\x41\n\101"))
print(codecs.decode(codecs.encode(b"a b\xff", "quopri"), "quopri"), [*map(unicodedata.decomposition, "é²a")])
