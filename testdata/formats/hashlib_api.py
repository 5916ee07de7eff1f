import hashlib
import hmac
import io


def attempt(f, *args, **kwargs):
    try:
        print(ascii(f(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, ascii(str(e)), *getattr(e, "__notes__", ()))


for name in sorted(hashlib.algorithms_guaranteed):
    first = hashlib.new(name, b"a" * 128)
    second = first.copy()
    second.update(bytearray(b"b" * 200))
    length = [8] if "shake" in name else []
    print(first.name, first.digest_size, first.block_size, first.hexdigest(*length)[:16], second.digest(*length)[-8:].hex())
for blake in hashlib.blake2b, hashlib.blake2s:
    print(blake(key=b"k", salt=b"s", person=b"p", digest_size=9, node_offset=2**40, inner_size=3, last_node=True).hexdigest())
print(hashlib.pbkdf2_hmac("sha1", b"password", b"salt", 3, 25).hex())
print(hashlib.file_digest(io.BytesIO(b"abc"), "md5").hexdigest())
code = hmac.new(b"k" * 100, b"a", hashlib.sha256)
twin = code.copy()
twin.update(b"b")
print(code.name, code.hexdigest(), twin.digest() == hmac.digest(b"k" * 100, b"ab", "sha256"))
print(hmac.compare_digest("a", "a"), hmac.compare_digest(b"a", b"ab"))
attempt(hashlib.md5, "text")
attempt(hashlib.new, "other")
attempt(hmac.compare_digest, "a", b"a")
attempt(hmac.new, b"")
