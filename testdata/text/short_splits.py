# split, replace, case and % of short text, on both sides of the sizes at which they change method.
import zlib

total = 0
for unit in ",", "a,", ",é", "ab,,Z`{@[", "x":
    for size in 0, 1, 2, 23, 24, 25, 47, 48, 49:
        text = (unit * 50)[:size]
        made = [text.split(","), text.split(",", 0), text.split(",", 2), text.upper(), text.lower()]
        made += [text.replace(",", new) for new in ("", ";", "é", ";;")] + [text.strip(","), f" {text}\t".strip()]
        total = zlib.crc32(repr((made, [len(part) for part in made], [len(part) for part in made[0]])).encode(), total)
print(total)
for layout in "%5s|", "%-5s|", "%05s|", "%5d|", "%-5d|", "%05d|", "%005d|", "%-05d|", "%0d|", "%1s|", "%150s|", "%999d|":
    made = [layout % value for value in (7, -7, 1234567) + ("é", "abcdefg") * layout.endswith("s|")]
    print(layout, [text if len(text) < 20 else len(text) for text in made])
