# Unusual and damaged input to the library's smaller parsers.
import email.message
import gettext
import io
import plistlib
import types
import warnings
import wave
from email.utils import getaddresses
from http.cookiejar import CookieJar, LoadError, MozillaCookieJar
from http.cookies import SimpleCookie
from urllib.request import Request
from urllib.robotparser import RobotFileParser


def allowed(text, *paths, agent="bot"):
    rules = RobotFileParser()
    rules.parse(text.split(";"))
    print(text, [path for path in paths if rules.can_fetch(agent, path)])


allowed("User-agent: *;Disallow: /a;Allow: /a/b", "/a/b", "/a/c")
allowed("User-agent: *;Disallow: /a;Allow: /a", "/a")
allowed("User-agent: *;Disallow: /;Disallow:", "/a", "/robots.txt", "")
allowed("User-agent: *;Disallow: /*.gif$", "/a.gif", "/a.gif?x", "/a.gif.gif", "/a.gifx")
allowed("User-agent: *;Disallow: /a*;Allow: /ab;Allow: /*z", "/abc", "/ab", "/azaz", "/aza")
allowed("User-agent: *;Disallow: /a%2A;Disallow: /d?e=f;Disallow: /g?", "/a*", "/ab", "/d?e=f", "/d%3Fe=f", "/d?e%3Df", "/g", "/g?")
allowed("User-agent: bot;;Disallow: /a;User-agent: x;Disallow: /c;User-agent: BOT;Disallow: /b", "/a", "/b", "/c")
allowed("User-agent: bot;Disallow: /a;User-agent: botx;Disallow: /b", "/a", "/b", agent="botx")
allowed("User-agent: *;Disallow: /a;User-agent: bot", "/a")

for text in "a@b, [ c@d", '<a@b" <c@d>', "a\\b@c", "a@[1.2.3.4]":
    print(getaddresses([text]), getaddresses([text], strict=False))

print(repr(SimpleCookie("a=1; =b").output()))
for text in "a=1; Version", "a=1; Version=", "a=1; Version=1":
    headers, jar = email.message.Message(), CookieJar()
    headers["Set-Cookie"] = text
    jar.extract_cookies(types.SimpleNamespace(info=lambda: headers), Request("http://example.org/"))
    print(text, len(jar))

for expires in "4102444800", "1e999":
    with open("cookies.txt", "w") as file:
        file.write(f"# netscape http cookie file\n.a.org\tTRUE\t/\tFALSE\t{expires}\tk\tv\n")
    jar = MozillaCookieJar()
    try:
        with warnings.catch_warnings(action="ignore"):
            jar.load("cookies.txt")
        print(len(jar))
    except LoadError:
        print("LoadError")

for date in "2021-06-09T10:18:14Z", "2021-06-09Z", "202-06-09T00:00:00Z", "2021-06-09T1:0:0Z":
    try:
        print(plistlib.loads(f"<plist><date>{date}</date></plist>".encode()))
    except (ValueError, AttributeError):
        print("refused", date)

# The size of the data is not known, as from a pipe, and a tag follows the RIFF chunk.
sound = b"RIFF(\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x80\x3e\0\0\2\0\x10\0data\xff\xff\xff\xffabcdTAG"
print(wave.open(io.BytesIO(sound)).readframes(99))

print([gettext.c2py("n && n + 1 || 7")(n) for n in range(3)])
