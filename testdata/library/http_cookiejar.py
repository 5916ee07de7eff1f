# Nothing is sent: the responses are made by hand.
import io
from http.client import parse_headers
from http.cookiejar import CookieJar, DefaultCookiePolicy
from urllib.request import Request, parse_http_list, parse_keqv_list
from urllib.response import addinfourl


def receive(jar, url, *cookies):
    headers = parse_headers(io.BytesIO("".join(f"Set-Cookie: {each}\r\n" for each in cookies).encode() + b"\r\nbody"))
    jar.extract_cookies(addinfourl(io.BytesIO(), headers, url), Request(url))


def sent(jar, url):
    jar.add_cookie_header(request := Request(url))
    return request.get_header("Cookie")


jar = CookieJar()
receive(
    jar, "http://www.shop.test/a/b", "here=1", "all=2; Domain=shop.test; Path=/; HttpOnly", "safe=3; Secure", "bare",
    "foreign=4; Domain=other.test", "wide=5; Domain=.test", "late=6; Expires=Fri, 01-Jan-2100 00:00:00 GMT; Path=/a/b",
    "odd=7; Max-Age=x", "=8", 'port=9; Port="80,81"', "v=10; Version=1; expires=nonsense",
)
for cookie in jar:
    print(repr(cookie))
for url in "http://www.shop.test/a/b/c", "https://www.shop.test:82/a", "http://shop.test/ab", "http://myshop.test/":
    print(url, sent(jar, url))
receive(jar, "http://www.shop.test/a/b", "here=; Max-Age=0", "bare=; expires=Thu, 01 Jan 1970 00:00:00 GMT")
print(jar)
jar.clear_session_cookies()
print(len(jar))

for policy in (
    DefaultCookiePolicy(), DefaultCookiePolicy(blocked_domains=[".co.xx"]), DefaultCookiePolicy(strict_domain=True),
    DefaultCookiePolicy(allowed_domains=["localhost.local"]), DefaultCookiePolicy(strict_ns_domain=3),
):
    jar = CookieJar(policy)
    receive(jar, "http://a.b.co.xx/", "own=1", "public=2; Domain=co.xx", "parent=3; Domain=b.co.xx")
    receive(jar, "http://localhost:8000", "local=4")
    print([cookie.name for cookie in jar], sent(jar, "http://x.a.b.co.xx/"), sent(jar, "http://localhost/"))

request = Request("HTTP://Shop.test:81?q=1#top", b"x", {"content-length": "1", "X-a": "b"})
print(request.type, request.host, request.selector, request.fragment, request.origin_req_host, request.get_method())
request.data = None
print(request.header_items(), request.get_method(), request.full_url)
print(parse_http_list('a, b="c,\\"d", ,e'), parse_keqv_list(['a="b"', "c=d=e"]))
