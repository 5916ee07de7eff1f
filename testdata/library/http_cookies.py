import copy
import pickle
from http.cookies import BaseCookie, CookieError, SimpleCookie

for header in (
    "a=1; b=2", 'k="x\\073 \\"y\\""; Path=/p; Secure; z=', "a=b; expires=Wed, 09 Jun 2021 10:18:14 GMT; HttpOnly",
    "$Version=1; a=b; $Path=/x", "Path=/; a=b", "a=b; alone; c=d", "a = b c=d", "a=b=c; d={1}", "a=b; Max-Age", "",
    'a="open', "a=b;;c=d", "a=é; b=1",
):
    jar = SimpleCookie(header)
    print(repr(jar), repr(jar.output()))

jar = SimpleCookie({"n": 5})
jar["s"] = 'a b;c,"é\\'
jar["s"].update({"Max-Age": 3, "samesite": "Lax", "secure": False, "comment": "a b", "partitioned": True})
print(jar.output(header="X:", sep="|"), jar["s"].OutputString(["Max-Age"]), jar.js_output(["path"]))
print(SimpleCookie(jar["s"].OutputString())["s"].value, BaseCookie('a="b"'))
print(pickle.loads(pickle.dumps(jar)) == jar, copy.copy(jar["s"]) == jar["s"].copy(), jar["s"] != jar["n"])
for fault in (
    lambda: jar.__setitem__("path", 1), lambda: jar.__setitem__("a b", 1), lambda: jar["s"].__setitem__("odd", 1),
    lambda: jar.load("a,b=c"), lambda: jar["s"].__setitem__("path", "/\r\nX: y"),
):
    try:
        fault()
    except CookieError as error:
        print(error)
