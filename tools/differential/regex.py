"""Prints what re does with seeded random patterns, one line a case: regex.py [COUNT [SEED]]."""

import re
import sys
import warnings

COUNT = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
state = int(sys.argv[2]) if len(sys.argv) > 2 else 1

LETTERS = "aaabbbccAB1 _-\n"
FOREIGN = "éÉßſKİıσς٣\xa0😀\ud800"
CLASSES = r". . \d \D \w \W \s \S [ab] [^a] [a-c] [^\W\d] [\s\d] [A-Z] [^\n] []a] [a-] [h-t] \x61 \141 \- \n".split()
ANCHORS = r"^ $ \b \B \A \Z \z".split()
QUANTIFIERS = "* * + + ? ? {2} {1,2} {,2} {2,} {0} {0,1}".split()
OPENERS = "( ( ( ( (?: (?: (?> (?= (?! (?i: (?-i: (?s: (?a: (?m:".split()
JUNK = list("()[]{}*+?|\\^$-,:<>=!#P019xuNgiL ") + ["(?", "(?P", "(?(", "\\g<"]
TEMPLATES = ["-", "", r"<\g<0>>", r"\1", r"[\2\1]", r"\g<n1>", r"\n\-\0"]


def below(n: int) -> int:
    global state
    state = (state * 1103515245 + 12345) % 2**31
    return (state >> 8) % n


def pick(choices: "str | list[str]") -> str:
    return choices[below(len(choices))]


class Generator:
    """Makes one case."""

    def __init__(self) -> None:
        self.letters = LETTERS + FOREIGN if below(3) == 0 else LETTERS
        self.opened = 0
        self.closed: list[str] = []

    def choice(self, depth: int) -> str:
        return "|".join(self.sequence(depth) for _ in range(1 if below(3) else 2 + below(2)))

    def sequence(self, depth: int) -> str:
        return "".join(self.piece(depth) for _ in range(1 + below(3) if below(12) else 0))

    def piece(self, depth: int) -> str:
        if below(12) == 0:
            return pick(ANCHORS)
        return self.atom(depth) + (pick(QUANTIFIERS) + pick(["", "", "", "?", "?", "+"]) if below(5) < 2 else "")

    def atom(self, depth: int) -> str:
        kind = below(20)
        if kind < 6 and depth:
            return self.group(depth - 1)
        if kind == 6 and self.closed:
            return "\\" + pick(self.closed)
        if kind == 7 and self.closed and depth:
            return f"(?({pick(self.closed)}){self.sequence(depth - 1)}|{self.sequence(depth - 1)})"
        if kind == 8:
            return pick(["(?<=", "(?<!"]) + pick(CLASSES) + pick(["", "", "a", "|b", "(?=a)"]) + ")"
        return pick(CLASSES) if kind < 14 else pick(self.letters)

    def group(self, depth: int) -> str:
        opener = pick(OPENERS)
        if opener != "(":
            return opener + self.choice(depth) + ")"
        self.opened += 1
        number = str(self.opened)
        text = (f"(?P<n{number}>" if below(4) == 0 else "(") + self.choice(depth) + ")"
        self.closed.append(number)
        return text

    def subject(self) -> str:
        return "".join(pick(self.letters) for _ in range(below(10)))


def damage(text: str) -> str:
    for _ in range(1 + below(2)):
        at = below(len(text) + 1)
        text = text[:at] + pick(JUNK) + text[at + below(2) :]
    return text


def describe(found: "re.Match[str] | None") -> object:
    return found and (found.regs, found.lastindex, found.lastgroup)


def case() -> None:
    generator = Generator()
    pattern, subject, template = generator.choice(2), generator.subject(), pick(TEMPLATES)
    if below(6) == 0:
        pattern = damage(pattern)
    if below(6) == 0:
        template = damage(template)
    flags = sum(flag for flag in (2, 8, 16, 64, 256) if below(6) == 0)
    start, cut = below(3), below(2)
    if below(8) == 0:
        pattern, subject, template = (s.encode("utf-8", "surrogatepass") for s in (pattern, subject, template))
    results: list[object] = [pattern, flags, subject, template]
    try:
        compiled = re.compile(pattern, flags)
        results += [describe(method(subject)) for method in (compiled.search, compiled.match, compiled.fullmatch)]
        results.append([describe(found) for found in compiled.finditer(subject, start, max(start, len(subject) - cut))])
        results += [compiled.findall(subject), compiled.split(subject)]
        results.append(compiled.subn(template, subject))
    except (re.PatternError, IndexError, ValueError) as fault:
        results.append(f"{type(fault).__name__}: {fault}")
    print(ascii(results))


warnings.simplefilter("ignore")
for _ in range(COUNT):
    case()
