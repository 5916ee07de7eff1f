# Many short matches: a lexer that tries its rules in turn, and a log read line by line.
import re
from collections import Counter

RULES = [
    (kind, re.compile(pattern).match)
    for kind, pattern in [
        ("space", r"\s+"),
        ("comment", r"#[^\n]*"),
        ("string", r'"(?:[^"\\]|\\.)*"'),
        ("float", r"\d+\.\d+(?:e[-+]?\d+)?"),
        ("int", r"0x[0-9a-f]+|\d+"),
        ("keyword", r"(?:if|else|for|in|while|return|let)\b"),
        ("call", r"[A-Za-z_]\w*(?=\()"),
        ("name", r"[A-Za-z_]\w*"),
        ("operator", r"[-+*/<>=!]=?"),
        ("mark", r"[(){}\[\],;.]"),
    ]
]
ENTRY = re.compile(r"(?P<day>\d{4}-\d\d-\d\d) (?P<level>[A-Z]+) (?P<text>.*)")
TOOK = re.compile(r"took (\d+) ms")


def tokens(text):
    at = 0
    while at < len(text):
        for kind, match in RULES:
            if found := match(text, at):
                yield kind, found.group()
                at = found.end()
                break
        else:
            raise SyntaxError(at)


def read_log(lines):
    levels, total = Counter(), 0
    for line in lines:
        if entry := ENTRY.match(line):
            levels[entry["level"]] += 1
            if took := TOOK.search(entry["text"]):
                total += int(took[1])
        elif not re.match(r"\s+at ", line):
            levels["other"] += 1
    return sorted(levels.items()), total


def main():
    source = "".join(
        f'let rate{i} = scale(x[{i}], 0x1f) * 2.5e3; # naïve\nif rate{i} >= {i} {{ return "a\\"b"; }}\n' for i in range(3000)
    )
    print(sorted(Counter(kind for kind, _ in tokens(source)).items()))
    forms = ["2024-03-%02d INFO request took 35 ms", "2024-03-%02d WARN slow disk", "    at frame %d", "-- mark %d --"]
    print(read_log([forms[i * i % 7 % 4] % (i % 28 + 1) for i in range(70000)]))


main()
