import io
import tomllib


def attempt(f, *args, **kwargs):
    try:
        print(ascii(f(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, ascii(str(e)), *getattr(e, "__notes__", ()))


document = '''
title = "é\\t\\u00e9" # comment\r
numbers = [1_000, -0, 0xff, 0o7, 0b1, 6.5e-1, -inf, 99999999999999999999]
site."a.b" = {x = true, y.z = 'C:\\dir'}
when = [1979-05-27, 07:32:00.5, 1979-05-27T07:32:00, 1979-05-27 07:32:00Z, 1979-05-27t07:32:00-07:30]
[[fruit]]
text = """
one \\
  two"""
[fruit.colour]
[[fruit]]
'''
attempt(tomllib.loads, document)
attempt(tomllib.load, io.BytesIO(b"a = 1.10"), parse_float=str)
for text in "a", "a=1 b", "é=1", "a=1\na=2", "[a]\n[a]", "a=[]\n[[a]]", "a={b=1,b=2}", 'a="é\\q"', "a='x", "a=1979-02-30", b"":
    attempt(tomllib.loads, text)
attempt(tomllib.load, io.StringIO(""))
