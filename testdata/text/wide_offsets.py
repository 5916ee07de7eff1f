# Indexes into long text that is not ASCII, asked for in any order, and the indexes of matches in it.
import re

for filler in "x", "é", "x€😀 ":
    characters = list("naïve " + filler * 150 + " word" * 40 + "ü")
    text = "".join(characters)
    size = len(characters)
    order = [*range(size), *range(size - 1, -1, -7), *(i * 89 % size for i in range(size))]
    assert all(text[i] == characters[i] and text[i : i + 9] == "".join(characters[i : i + 9]) for i in order)
    some = re.compile(".{1,5}")
    assert all(some.match(text, i).span() == (i, min(i + 5, size)) for i in order)
    matches = list(re.finditer(r"\w+", text))
    print(size, [(m.start(), m.end()) for m in matches[::-17]], re.search("$", text).end())
    text += "é" * 70
    print(text[size - 1 : size + 2], re.search("üé+", text).span())
