"""The library's parsers, as fuzz_test.go and tools/differential/parsers.py drive them.

Each takes bytes and returns what it read. It may raise only the errors that it lists, which are those that CPython
raises for bad input. Every seed is valid.
"""

import io

PARSERS = {}


def parser(errors, *seeds, text=True):
    def register(parse):
        PARSERS[parse.__name__] = parse, errors, seeds, text
        return parse
    return register


def seeds(name):
    made = [seed() if callable(seed) else seed for seed in PARSERS[name][2]]
    return [seed.encode() if isinstance(seed, str) else seed for seed in made]


def read(name, data):
    parse, _, _, text = PARSERS[name]
    return parse(data.decode("utf-8", "replace") if text else data)


def attempt(name, data):
    """Returns what was read, or the name of a listed error."""
    try:
        return read(name, data)
    except Exception as error:
        if {cls.__name__ for cls in type(error).__mro__}.isdisjoint(PARSERS[name][1].split()):
            raise
        return type(error).__name__


def saved(data, name="input"):
    with open(name, "wb") as file:
        file.write(data)
    return name


def chosen(data, choices):
    """The first item of the input chooses a variant, and the rest is for it."""
    first = data[:1] or b"\0"
    return choices[ord(first) % len(choices)], data[1:]


# Mail and the web

@parser("CookieError", 'a=1; Path=/; Secure; b="x\\073y\\"z"; Max-Age=3', "$Version=1; c=d; expires=Wed, 09 Jun 2021 10:18:14 GMT")
def cookies(text):
    from http.cookies import SimpleCookie
    return SimpleCookie(text).output()


@parser("", "a=1; Domain=.example.com; Path=/a; expires=Wed, 09-Jun-2100 10:18:14 GMT; HttpOnly",
        'b="2"; Version=1; Port="80,81"; Max-Age=x, c=3; Version="1"; Discard')
def cookie_headers(text):
    import email.message, http.cookiejar, types, urllib.request
    headers = email.message.Message()
    headers["Set-Cookie"] = text
    jar = http.cookiejar.CookieJar()
    jar.extract_cookies(types.SimpleNamespace(info=lambda: headers), urllib.request.Request("http://www.example.com/a/b"))
    return sorted((c.domain, c.path, c.name, repr(c.value), repr(c.port), c.secure) for c in jar)


@parser("LoadError UnicodeError", "# Netscape HTTP Cookie File\n.a.org\tTRUE\t/\tFALSE\t4102444800\tk\tv\n#HttpOnly_b.org\tFALSE\t/x\tTRUE\t\t\tw\n", text=False)
def cookie_file(data):
    import http.cookiejar
    jar = http.cookiejar.MozillaCookieJar()
    jar.load(saved(data), ignore_discard=True, ignore_expires=True)
    return sorted(map(repr, jar))


MESSAGE = (b"From: =?utf-8?q?J=C3=B6?= <j@a.org>\r\nSubject: one\r\n two\r\nContent-Type: multipart/mixed; boundary=B\r\n\r\n"
           b"--B\r\nContent-Transfer-Encoding: base64\r\n\r\naGk=\r\n--B\r\nContent-Type: message/rfc822\r\n\r\n"
           b"Content-Transfer-Encoding: quoted-printable\r\n\r\na=3D=\r\nb\r\n--B--\r\n")


@parser("", MESSAGE, b"Content-Type: message/delivery-status\n\nA: b\n\nC: d\n", text=False)
def email_message(data):
    import email
    return [(part.get_content_type(), part.keys(), part.get_payload(decode=True)) for part in email.message_from_bytes(data).walk()]


@parser("ValueError", '0"A, B" <a@b.org>, g: c@[1.2.3.4] (x (y)), <@r:d@e>;', "1text/plain; a*0*=utf-8'en'%C3; a*1*=%B6; b=\"c\\\"\"",
        "2=?utf-8?b?w7Y=?= =?latin-1?q?a_=F6?= b", "3Wed, 9 Jun 2021 10:18:14 +0100", "4<a.b@c> (d)", "51.0 (x)", "6inline; filename=a", "7base64")
def email_header(text):
    from email.policy import default
    name, text = chosen(text, ["To", "Content-Type", "Subject", "Date", "Message-ID", "MIME-Version", "Content-Disposition", "Content-Transfer-Encoding"])
    header = default.header_factory(name, text)
    header.fold(policy=default)
    return str(header)


@parser("HeaderParseError", '"A, B" <a@b.org>, g: c@d (x);', "Wed, 9 Jun 21 10:18 EST", "=?utf-8?b?w7Y=?= a =?x?q?=F6?=")
def email_utils(text):
    from email import header, utils
    return utils.getaddresses([text]), utils.getaddresses([text], strict=False), utils.parsedate_tz(text), header.decode_header(text)


@parser("UnicodeError TypeError", b"From a@b Wed Jun  9 10:18:14 2021\nStatus: RO\n\n>From x\n\nFrom c\n" + MESSAGE, text=False)
def mailbox(data):
    import mailbox
    box = mailbox.mbox(saved(data))
    try:
        return [(box.get_bytes(key), box[key].get_from(), box[key].get_flags()) for key in box.keys()]
    finally:
        box.close()


@parser("AssertionError", "<!DOCTYPE html><a href='x&amp;y' b=c d>&lt;&#x41;&eacute</a><!-- c --><script>1<2</script><?p?><![CDATA[x]]><br/>")
def html(text):
    from html.parser import HTMLParser
    events, reader = [], HTMLParser()
    for name in "starttag endtag data comment decl pi".split():
        setattr(reader, "handle_" + name, lambda *args, name=name: events.append((name, args)))
    reader.feed(text)
    reader.close()
    return events


@parser("ValueError", "http://u:p@[::1]:80/a/../b;p?q=1&r=%C3%B6+x#f", "//a.org/%zz", "../x?y")
def url(text):
    from urllib import parse
    parts = parse.urlparse(text)
    return tuple(parts), parts.hostname, parts.port, parse.parse_qsl(parts.query), parse.unquote(text), parse.urljoin("http://a/b/c?d", text)


@parser("ValueError", "User-agent: a\nAllow: /*z$\nDisallow: /x%2f # c\nCrawl-delay: 2\nRequest-rate: 3/4\n\nUser-agent: *\nAllow: /\nSitemap: s")
def robots(text):
    from urllib.robotparser import RobotFileParser
    rules = RobotFileParser()
    rules.parse(text.splitlines())
    return rules.can_fetch("a", "/x/y"), rules.crawl_delay("a"), rules.request_rate("a"), rules.site_maps()


@parser("ValueError", "10.0.0.1/255.0.0.0", "::ffff:1.2.3.4/100", "fe80::1%eth0", "1:2:3:4:5:6:7:8")
def ip_address(text):
    from ipaddress import ip_interface
    address = ip_interface(text)
    assert ip_interface(str(address)) == address
    return str(address), str(address.network)


# XML. algo/xmlscan fuzzes the scanner itself.

DOCUMENT = b'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e "f"><!ATTLIST a i CDATA "j">]><a xmlns:n="u" n:b="c">&e;<d k="1"><![CDATA[<]]></d><?p q?><!--r--><d/></a>'


@parser("ExpatError LookupError ValueError", DOCUMENT, text=False)
def xml_trees(data):
    from xml.dom import minidom
    from xml.etree import ElementTree
    return minidom.parseString(data).toxml(), ElementTree.tostring(ElementTree.fromstring(data))


@parser("SyntaxError KeyError TypeError", ".//d[@k='1']/..", "*[last()-1]", "{*}d[.='<'][1]", "d[@k!='2'][e]")
def element_path(text):
    from xml.etree import ElementTree
    return [found.tag for found in ElementTree.fromstring(DOCUMENT).findall(text)]


def property_list(binary):
    import datetime, plistlib
    value = {"a": [1, -2, 2**63, 1.5, True, "ö", b"x" * 20, datetime.datetime(2021, 6, 9)], "b": {}}
    return plistlib.dumps(value, fmt=plistlib.FMT_BINARY if binary else plistlib.FMT_XML)


@parser("ExpatError ValueError LookupError AttributeError", lambda: property_list(False), text=False)
def plist_xml(data):
    import plistlib
    return plistlib.loads(data, fmt=plistlib.FMT_XML)


@parser("InvalidFileException RecursionError", lambda: property_list(True), text=False)
def plist_binary(data):
    import plistlib
    return plistlib.loads(data, fmt=plistlib.FMT_BINARY)


# Archives and other binary files

def tar_archive(format):
    import tarfile
    with tarfile.open(fileobj=(out := io.BytesIO()), mode="w", format=format) as archive:
        member = tarfile.TarInfo("ö" * 60)
        member.size, member.uid = 2, 8**8
        archive.addfile(member, io.BytesIO(b"hi"))
    return out.getvalue()[:2560]


@parser("TarError ValueError OverflowError", lambda: tar_archive(1), lambda: tar_archive(2), text=False)
def tar(data):
    import tarfile
    blocks = [bytearray(data[at:at + 512]) for at in range(0, len(data), 512)]
    for block in blocks:
        if block[257:262] == b"ustar":  # few changes would get past a header's checksum
            block[148:156] = b" " * 8
            block[148:155] = b"%06o\0" % sum(block)
    with tarfile.open(fileobj=io.BytesIO(b"".join(blocks)), mode="r:") as archive:
        return [(m.name, m.type, m.size, m.uid, m.linkname, m.isfile() and archive.extractfile(m).read(99)) for m in archive]


def zip_archive(method, large):
    import zipfile
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        member = zipfile.ZipInfo("d/ö")
        member.compress_type, archive.comment = method, b"c"
        with archive.open(member, "w", force_zip64=large) as file:
            file.write(b"hi" * 9)
    return out.getvalue()


@parser("BadZipFile RuntimeError ValueError EOFError OSError OverflowError error LZMAError",
        lambda: zip_archive(0, True), lambda: zip_archive(8, False), lambda: zip_archive(12, False), lambda: zip_archive(14, False), text=False)
def zip(data):
    import zipfile
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return [(m.filename, m.date_time, archive.read(m)) for m in archive.infolist()]


@parser("BadGzipFile EOFError error", b"\x1f\x8b\x08\x1c\0\0\0\0\0\xff\1\0xname\0note\0\xcb\xc8\x04\0\xac\x2a\x93\xd8\2\0\0\0\0" * 2, text=False)
def gzip(data):
    import gzip
    return gzip.GzipFile(fileobj=io.BytesIO(data)).read(9999)


@parser("Error EOFError RuntimeError", b"RIFF2\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x80\x3e\0\0\2\0\x10\0LIST\1\0\0\0x\0data\4\0\0\0abcd", text=False)
def wave(data):
    import wave
    with wave.open(io.BytesIO(data)) as sound:
        return tuple(sound.getparams()), sound.readframes(9)


def catalogue():
    import struct
    texts = [b"", b"a\0as", b"Content-Type: text/plain; charset=utf-8\nPlural-Forms: nplurals=2; plural=n>1;\n", b"b\0bs"]
    places = [n for i, text in enumerate(texts) for n in (len(text), 60 + sum(len(t) + 1 for t in texts[:i]))]
    return struct.pack("<15I", 0x950412de, 0, 2, 28, 44, 0, 0, *places) + b"\0".join(texts) + b"\0"


@parser("OSError error ValueError LookupError ZeroDivisionError", catalogue, text=False)
def message_catalogue(data):
    import gettext
    messages = gettext.GNUTranslations(io.BytesIO(data))
    return messages.info(), messages.ngettext("a", "as", 2)


@parser("ValueError ZeroDivisionError", "n%10==1 && n%100!=11 ? 0 : n>=2 || !(n/3<1) ? 1+n*2-1 : 2")
def plural_forms(text):
    import gettext
    return list(map(gettext.c2py(text), range(5)))


# Configuration and source

@parser("Error", "[DEFAULT]\na = 1\n; c\n[s]\nb: %(a)s%% ${a}\n  more\n\n[t]\nc = ${s:b}$$\n")
def ini(text):
    import configparser
    found = []
    for interpolation in configparser.BasicInterpolation(), configparser.ExtendedInterpolation():
        config = configparser.ConfigParser(interpolation=interpolation, inline_comment_prefixes="#")
        config.read_string(text)
        found.append({name: dict(section) for name, section in config.items()})
    return found


@parser("NetrcParseError UnicodeError", '# c\nmachine a login "b c" password d\\ e\nmacdef m\nx\n\ndefault account f\n', text=False)
def netrc(data):
    import netrc
    found = netrc.netrc(saved(data))
    return found.hosts, found.macros


@parser("ValueError", "a 'b c' \"d\\\"e\" f\\ g && h>i # j\nk")
def shell_words(text):
    import shlex
    words = shlex.split(text, comments=True)
    assert shlex.split(shlex.join(words)) == words
    return words, list(shlex.shlex(text, punctuation_chars=True))


@parser("ArgumentError GetoptError", "-vv -n3 --name=x --li a b -- -c", "-n -1 y")
def command_line(text):
    import argparse, getopt
    options = argparse.ArgumentParser("p", exit_on_error=False, add_help=False)
    options.add_argument("-v", action="count")
    options.add_argument("-n", type=int)
    options.add_argument("--name", nargs="?")
    options.add_argument("--list", nargs="+")
    options.add_argument("rest", nargs="*")
    return options.parse_known_args(text.split(" ")), getopt.gnu_getopt(text.split(" "), "vn:", ["name=", "list"])


@parser("Error", 'a,"b ""c""\nd",1\r\ne,\\,,2.5\r\n', "'a';'b'\n1;2\n")
def csv(text):
    import csv
    rows = list(csv.reader(io.StringIO(text, newline=""), escapechar="\\"))
    csv.writer(out := io.StringIO()).writerows(rows)
    assert list(csv.reader(io.StringIO(out.getvalue(), newline=""))) == rows
    return rows, csv.Sniffer().sniff(text).delimiter


@parser("TokenError SyntaxError", "def f(a):\n\tx = f'{a!r:>{w}} {{' + rb'''\n''' \\\n  + 1_0.e-3j # c\n")
def python_tokens(text):
    import tokenize
    return [token[:4] for token in tokenize.generate_tokens(io.StringIO(text).readline)]


@parser("ValueError", "Text\n  >>> f(1,\n  ... 2)  # doctest: +ELLIPSIS\n  Traceback (most recent call last):\n  E: x\n\n>>> 1\n1\n")
def doctest(text):
    import doctest
    return [(e.source, e.want, e.exc_msg, e.lineno, e.options) for e in doctest.DocTestParser().get_examples(text)]


@parser("", "*.[!a-c]?[]-][z-a]\\*[&&~~]")
def wildcards(text):
    import fnmatch, glob, re
    return [(fnmatch.fnmatchcase(name, text), bool(re.match(glob.translate(text, recursive=True), name))) for name in ("a", "a.dx-", "a/b", "]")]


# Small languages

@parser("ValueError", "0aGk+/w==", "1NBUQ====", "2XlV", "3<~zBP@~>", "4xK#0@", "5a=3D=\nb", '6":&D \n', "768ff", text=False)
def transfer_encodings(data):
    import base64, binascii, quopri
    decode, data = chosen(data, [base64.b64decode, base64.b32decode, base64.b85decode, lambda data: base64.a85decode(data, adobe=True),
                                 base64.z85decode, quopri.decodestring, binascii.a2b_uu, binascii.a2b_hex])
    return decode(data)


@parser("UnicodeError", "0xn--bcher-kva.org", "1bcher-kva", "2a+AOQ-+-+2D3cDQ", '3\x1b$B$"\x1b(Ja\x1b(B', r"4\N{SNAKE}\x41\u00e9\101\n",
        r"5\U0001f40d\u00e9", b"6\xff\xfe=\xd8\r\xdc", b"7\0\0\xfe\xff\0\0\0a", text=False)
def text_encodings(data):
    name, data = chosen(data, ["idna", "punycode", "utf-7", "iso2022_jp", "unicode_escape", "raw_unicode_escape", "utf-16", "utf-32"])
    text = data.decode(name)
    return text, text.encode(name)


@parser("ValueError ArithmeticError", "0-0x_1f", "1 1_0.5e-3", "2(1e3-infj)", "3-0x1.8p-3", "4-1_2.50E+7", "5-3/4", "51.5e2",
        "6{12345678-1234-5678-1234-567812345678}", "7101")
def number(text):
    import decimal, fractions, uuid
    make, text = chosen(text, [lambda text: int(text, 0), float, complex, float.fromhex, decimal.Decimal, fractions.Fraction, uuid.UUID, int])
    return str(make(text))


@parser("ValueError", "02021-06-09T10:18:14.5+01:00", "02021W233 1018Z", "12021-W23-3", "2T10:18:14,123456789-0130")
def iso_time(text):
    import datetime
    cls, text = chosen(text, [datetime.datetime, datetime.date, datetime.time])
    moment = cls.fromisoformat(text)
    assert cls.fromisoformat(moment.isoformat()) == moment
    return moment.isoformat()


@parser("ValueError OverflowError", "0*^+#012_x", "1z=010,.3_f", "2>9.2s", "3+.2e", "4012,.1%", "5_.3f")
def format_spec(text):
    import decimal, fractions
    value, text = chosen(text, [1234567, -1234.5678, "abc", 1.5 - 2j, decimal.Decimal("12.345"), fractions.Fraction(22, 7)])
    return format(value, text)


@parser("ValueError LookupError TypeError AttributeError OverflowError", "0{0[1]!r:>{1}} {a.real} {{", "1%(a)-5.2f %% %(a)#x", "2$a ${a}b $$", r"3\1\g<a>\n\101")
def template(text):
    import re, string
    def replace(text):
        try:
            return re.sub("(?P<a>x)", text, "x")
        except re.error:
            return None
    fill, text = chosen(text, [lambda text: text.format([1, 2], 5, a=3), lambda text: text % {"a": 3},
                               lambda text: string.Template(text).substitute(a=3), replace])
    return fill(text)


@parser("error UnicodeError", "<2h3sxq?", "@b0i5pPe d", text=False)
def struct_format(data):
    import struct
    layout = struct.Struct(data)
    if layout.size > 999:
        return layout.size
    values = layout.unpack(b"\1" * layout.size)
    assert layout.unpack(layout.pack(*values)) == values
    return layout.size, values
