def show(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, error)


text = " Größe,\tΟΔΟΣ  ﬁn\u2028🐍\ud800 "
for name in "upper lower title capitalize swapcase casefold split strip splitlines expandtabs".split():
    show(getattr(text, name))
print(ascii([text.find("🐍"), text.rindex(" "), text.count(""), text[::-3], text.rsplit(None, 2), text.strip(" \ud800G")]))
print("a,b,,c".split(","), "a,b,c".rsplit(",", 1), "k=v=w".partition("="), "k=v=w".rpartition("="))
print("abc".find("", 4), "abc".startswith("", 4), "abc".endswith(("x", "b"), 0, -1), "aé".replace("", "-"))
print("ab".center(5, "é"), "abc".center(6, "*"), "-7".zfill(4), "aaa".replace("a", "bb", count=2))
print(("ab" * 200 + "c").find("ab" * 50 + "c"), ("c" + "ab" * 200).rfind("c" + "ab" * 50), len(("x " * 100).split()))
print("abc".translate(str.maketrans("ab", "éy", "c")), "ab".translate({97: "<a>"}), list("é🐍"))
print([(s.isdecimal(), s.isdigit(), s.isnumeric()) for s in "٣²½"], "Ab Cd".istitle(), "_é1".isidentifier())


class Name(str):
    pass


name = Name("x")
print({type(v).__name__ for v in (name.strip(), name[:], name * 1, name + "", str(name), "".join([name]), name.lower())})
show(lambda: "a".split(""))
show(lambda: ",".join(["a", 1]))
show(lambda: "a".index("b"))
show(lambda: "a"[1])
show(lambda: text["0"])
show(lambda: "a".startswith(["a"]))
show(lambda: 1 in "a")
show(lambda: "ab" * 2**62)

print("%5s|%-5r|%.2s|%05d|%+.3d|%#x|%c%c|%8.2f|%%" % ("é", "a", "xyz", -42, 7, 255, 233, "z", 3.14159))
print("%(a)s %(b)03d" % {"a": [1], "b": 2.9}, "%*.*f" % (-7, 1, 2.25), "%s" % [1], b"%b %a %d" % (b"x", "é", 3))
show(lambda: "%d %d" % (1,))
show(lambda: "%d" % (1, 2))
show(lambda: "%x" % 1.5)
show(lambda: "é%y" % 1)
print("{} {!r:>{}} {{}}".format(1, "a", 5), "{0[k][1].real:03} {n:é^5.1}".format({"k": [0, 7]}, n="xy"))
show(lambda: "{} {0}".format(1))
show(lambda: "{1}".format(1))
show(lambda: "{a}".format_map({}))
show(lambda: "{:{:{}}}".format(1, 2, 3))
show(lambda: "{:d}".format("s"))
