# The quick paths of str and re take exact strs. A subclass gets the generic form, which must agree.
import re


class Text(str): pass


def outcome(function, *args):
    try:
        return function(*args)
    except (ValueError, TypeError) as error:
        return type(error)


texts = ["", "a", " \x1c ab,,c \t", "Ab1", "ab", "AB_", "12", "é, é\u2003", "\xa0a,", "a," * 120, "\ud800"]
calls = [(name, ()) for name in "strip lstrip rstrip isalpha isalnum isspace isdigit isdecimal isnumeric islower isupper encode".split()]
for sub in ("", "a", ",", ",,", "é"):
    calls += [(name, (sub,)) for name in "strip lstrip rstrip split partition rpartition".split()]
    calls += [("split", (sub, most)) for most in (-1, 0, 1)] + [("replace", (sub, new)) for new in ("", "x", "éé")]
    for bounds in ((), (1,), (2,), (-1,), (1, 5), (3, 2), (0, -1), (None,)):
        calls += [(name, (sub, *bounds)) for name in "find rfind index rindex count startswith endswith".split()]
    calls += [("startswith", (("z", sub),)), ("endswith", ((sub, 1), 1))]
for text in texts:
    for name, args in calls:
        method = getattr(str, name)
        assert outcome(method, text, *args) == outcome(method, Text(text), *args), (text, name, args)
for template in ("", "%s", "é%d|%s", "%", "%%%s", "%s" + "." * 90):
    for values in ((), "é", 7, True, (-(2**63), "x"), ("x", 1), ("x" * 190,), (1, 2, 3)):
        assert outcome(str.__mod__, template, values) == outcome(str.__mod__, Text(template), values), (template, values)
print("éA ΑΣ".capitalize(), "aΣ".capitalize(), ["it's", 'a"\\\n\x7f'], "{k39}{k0}".format(**{f"k{i}": i for i in range(40)}))

subject = "if é1 " + "x" * 32 + " " + "y" * 70 + "é 42"
for pattern in map(re.compile, (r"\w+", r"\d*", r"(?:a|b|if|x)\b", r"(?<=é)\d", r"$", r"[a-z]*é?", r"(?!x)\w")):
    for method in (pattern.match, pattern.search, pattern.fullmatch):
        for at in (-1, 0, 3, 4, 6, 37, 39, 110, len(subject), 200):
            quick, generic = method(subject, at), method(Text(subject), at)
            assert (quick and (quick.span(), quick.pos, quick.endpos)) == (generic and (generic.span(), generic.pos, generic.endpos))
    print([match.span() for match in pattern.finditer(subject) if match[0]][:6])
