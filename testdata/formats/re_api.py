import copy
import re


def attempt(f, *args, **kwargs):
    try:
        print(ascii(f(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, ascii(str(e)), *getattr(e, "__notes__", ()))


m = re.search(r"(?P<word>\w+) (\d+)(x)?", "é, naïve 42 😀")
print(m, m.span(), m.span("word"), m.start(2), m.end(3), m.regs, m[1], m.group(1, 2), m.groups("-"), m.groupdict())
print(m.lastindex, m.lastgroup, m.pos, m.endpos, m.re, m.string, m.expand(r"\2-\g<word>\3"), m.re.groupindex)
p = re.compile(r"\bb\w*", re.I | re.M)
print(p, p.flags, p.groups, p.match("a bé", 2), p.search("é ébb bb", pos=3, endpos=7), p.fullmatch("Bb"))
print(p is re.compile(p), p == re.compile(r"\bb\w*", 10), copy.deepcopy(p) is p, hash(p) == hash(re.compile(p)))
print(re.findall(r"x*", "axxb"), re.findall(r"(a)|(b)", "ab"), re.split(r"(,)|\b", "a,b c"), re.split(",", "a,b,c", maxsplit=1))
print(re.sub(r"x*", "-", "axb"), re.subn(r"\d", lambda m: re.sub("1", "one", m[0]), "a1b2", count=1))
print(re.sub(rb"(?i)a", b"\xff", bytearray(b"bAb")), re.escape("a.b c_é"), re.escape(b"[a]"))
print([m.span() for m in re.finditer(r"|é", "éé")], re.match(r"(?i)straße", "STRAẞE"))
print(re.I, repr(re.I | re.X), re.NOFLAG, ~re.I, re.RegexFlag(2) is re.IGNORECASE, re.Pattern[str])
print(re.Scanner([(r"(\d)+", lambda s, t: int(t)), (r"\s+", None), (r"\w+", "word")]).scan("12 ab!"))
for pattern in "(", "a\n[b-a]", "(?<=a+)", "a{4294967295}", "(?au)", b"(?u)", 1:
    attempt(re.compile, pattern)
attempt(re.compile, "a", re.L)
attempt(re.match, "a", b"a")
attempt(re.match, b"a", 1)
attempt(re.sub, "a", r"\g<x>", "a")
attempt(re.sub, "a", lambda m: 1, "ba")
attempt(m.group, 4)
