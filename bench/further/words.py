# Word frequency and a report: split, partition, regular expressions, % formatting and csv.
import csv
import io
import re
from collections import Counter

SYLLABLES = ["ka", "lo", "mi", "ren", "tu", "sha", "vé", "or", "ni", "pe", "da"]


def make_lines(count):
    seed = 7
    for number in range(count):
        words = []
        for _ in range(9):
            seed = (seed * 48271) % 2147483647
            words.append(SYLLABLES[seed % 11] + SYLLABLES[seed // 11 % 11] + ("," if seed % 7 == 0 else ""))
        yield "%s %05d: %s." % ("note" if number % 3 else "memo", number, " ".join(words).capitalize())


def main():
    counts, initials, numbers = Counter(), {}, 0
    out = io.StringIO()
    writer = csv.writer(out)
    for line in make_lines(32000):
        head, _, body = line.partition(": ")
        numbers += int(re.search(r"\d+", head).group())
        words = [word.strip(",.") for word in body.lower().split()]
        counts.update(words)
        for match in re.finditer(r"\b(\w)\w*,", body):
            initials.setdefault(match.group(1), []).append(match.start())
        writer.writerow([head, len(words), re.sub(r"[aeiou]", "", words[0]), "{:>8}|{}".format(words[1], words[-1][::-1])])
    for word, count in sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:3]:
        print("%-10s %6d" % (word, count))
    print(numbers, len(initials), len(out.getvalue()))


main()
