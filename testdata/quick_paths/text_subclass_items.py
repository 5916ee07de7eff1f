# A subclass of str is subscripted and counted directly, until its class says otherwise.
class Text(str):
    pass


def look(s):
    return s[0], s[-1], s[1:3], s[:], type(s[:]).__name__, type(s[0]).__name__, len(s), s[::2]


for text in ("plain", "naïve" * 30):
    for _ in range(3):
        seen = look(Text(text))
    print(seen == look(text), seen[4:7])
try:
    Text("a")[1]
except IndexError as e:
    print(e)
Text.__len__ = lambda self: 99
print(look(Text("plain")))
Text.__getitem__ = lambda self, key: "own"
print(look(Text("plain")))
