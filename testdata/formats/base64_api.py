import base64
import binascii


def attempt(f, *args, **kwargs):
    try:
        print(ascii(f(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, ascii(str(e)), *getattr(e, "__notes__", ()))


for name in "b16", "b32", "b32hex", "b64", "urlsafe_b64", "a85", "b85", "z85":
    for data in b"", b"\xfb\xff", b"\0\0\0\0hello":
        text = getattr(base64, name + "encode")(data)
        print(text, getattr(base64, name + "decode")(text.decode()) == data, end=" ")
    print()
for text in "YQ==", "Y Q=\n=", "YQ", "Y", "=YQ==", "YQ===", "YQ==YQ==", "é":
    attempt(base64.b64decode, text)
    attempt(base64.b64decode, text, validate=True)
print(base64.encodebytes(bytes(60)), binascii.hexlify(b"abc", ":", 2), binascii.hexlify(b"abc", b"-", -2))
attempt(binascii.unhexlify, "6a6")
print(binascii.crc32(b"b", binascii.crc32(b"a")), binascii.crc_hqx(b"abc", 0), binascii.a2b_uu(binascii.b2a_uu(b"abcd")))
text = binascii.b2a_qp("café =\t\n".encode() + b"x" * 80 + b"\n.\n")
print(text, binascii.a2b_qp(text))
