import collections
import csv
import itertools
import json
import pytest  # coil: ignore
import re
from typing import Iterable, Iterator


def numbers():
    yield 1


def evens():
    return (n for n in numbers() if n % 2 == 0)


def listed():
    return list(numbers())


def total(items):
    return sum(items)


def head(items):
    for item in items:
        return item


def mean(items):
    return sum(items) / len(list(items))


def careful_mean(items):
    items = list(items)
    return sum(items) / len(list(items))


class Tree:
    def walk(self):
        yield self

    def twice(self):
        nodes = self.walk()
        print(*nodes)
        return [node for node in nodes]  # want: exhausted-generator


squares = map(abs, range(3))
print(list(squares))
print(list(squares))  # want: exhausted-generator


def each_source(a, b, text, given: Iterator[int]):
    pairs, found, more = zip(a, b), re.finditer("a", text), evens()
    print(dict(pairs), sorted(found), max(more), set(given))
    print(dict(pairs))  # want: exhausted-generator
    for match in found:  # want: exhausted-generator
        print(match)
    print(min(more))  # want: exhausted-generator
    print(1 in given)  # want: exhausted-generator


def each_consumer():
    a, b, c, d, e = numbers(), numbers(), numbers(), numbers(), numbers()
    for i, n in enumerate(a):
        print(n)
    print(sum(n for n in b), total(c), ", ".join(map(str, d)))
    x, y = e
    print(next(a))  # want: exhausted-generator
    print(any(b))  # want: exhausted-generator
    print(total(c))  # want: exhausted-generator
    yield from d  # want: exhausted-generator
    return list(zip(e, x))  # want: exhausted-generator


def two_views():
    source = numbers()
    small = (n for n in source if n < 2)
    large = filter(lambda n: n >= 2, source)
    print(list(small))
    print(list(large))  # want: exhausted-generator


def one_view(flag):
    source = numbers()
    small = (n for n in source if n < 2)
    large = filter(lambda n: n >= 2, source)
    return list(small) if flag else list(large)


def when_verbose(verbose):
    values = numbers()
    if verbose:
        print(len(list(values)))
    for value in values:  # want: exhausted-generator
        print(value)


def in_loops(rows):
    a, b, c, d, e = numbers(), numbers(), numbers(), numbers(), numbers()
    print([(row, n) for row in rows for n in a])  # want: exhausted-generator
    print([row for row in rows if row in b])  # want: exhausted-generator
    print(list((row, n) for row in rows for n in e))  # want: exhausted-generator
    while rows:
        print(rows.pop() / sum(c))  # want: exhausted-generator
        if rows:
            for n in d:  # want: exhausted-generator
                print(n)


def files(path):
    with open(path) as file:
        count = sum(1 for _ in file)
        for line in file:  # want: exhausted-generator
            print(line, count)
    with open(path) as table:
        rows = csv.reader(table)
        print(list(rows))
        print(list(rows))  # want: exhausted-generator


def passed(rows):
    print(mean(row for row in rows))  # want: exhausted-generator
    print(mean(numbers()))  # want: exhausted-generator
    print(mean(rows), mean(listed()), careful_mean(numbers()))


async def ticks():
    yield 1


async def twice_async():
    values = ticks()
    async for value in values:
        print(value)
    return [value async for value in values]  # want: exhausted-generator


def not_iterators(rows, given: Iterable[int]):
    a, b, c = listed(), range(3), rows.items()
    return list(a), list(a), list(b), list(b), list(c), list(c), list(given), list(given)


def made_again(rows):
    values = numbers()
    print(list(values))
    values = numbers()
    print(list(values))
    values = numbers()
    values = list(values)
    print(sum(values), sum(values))
    for _ in rows:
        inner = numbers()
        print(list(inner))


def sometimes_a_list(twice):
    values = numbers()
    if twice:
        values = list(values)
    print(sum(values))
    if twice:
        print(sum(values))


def one_or_the_other(flag):
    a, b, c, d = numbers(), numbers(), numbers(), numbers()
    if flag:
        print(list(a))
    else:
        print(set(a))
    print(list(b) if flag else set(b))
    if flag:
        print(list(c))
    if not flag:
        print(list(c))
    if flag:
        return list(d)
    return set(d)


def takes_them_first(whole, skip):
    a, b = numbers(), numbers()
    if whole:
        yield list(a)
    if skip:
        collections.deque(b, 0)
    yield from a
    yield from b


def in_parts(size):
    a, b, c, d, e = numbers(), numbers(), numbers(), numbers(), numbers()
    while chunk := list(itertools.islice(a, size)):
        print(chunk)
    print(list(zip(b, range(3))), list(itertools.takewhile(bool, b)), head(b), list(b))
    print(sum(c, next(c)))
    for first in d:
        for rest in d:
            print(first, rest)
    for _ in range(size):
        for n in e:
            if n:
                break


def resumes_after_an_error():
    values = numbers()
    while True:
        try:
            for value in values:
                print(1 / value)
            break
        except ZeroDivisionError:
            continue


def the_rest_of_the_arguments(arguments, rest):
    words = iter(arguments)
    for word in words:
        if word == "--":
            rest.extend(words)


def is_subsequence(short, long):
    letters = iter(long)
    return all(letter in letters for letter in short)


def rewound(path):
    with open(path) as file:
        rows = csv.reader(file)
        print(list(rows))
        file.seek(0)
        print(list(rows), list(file))


def follows(path):
    with open(path) as file:
        while True:
            for line in file:
                print(line)


def test_is_used_up(case):
    values = numbers()
    collections.deque(values, 0)
    assert list(values) == []
    assert not list(values)
    assert next(values, None) is None
    case.assertEqual(list(values), [])
    with pytest.raises(StopIteration):
        next(values)


def reads_whole(path):
    with open(path) as file:
        print(len(file.readlines()))
        for line in file:  # want: exhausted-generator
            print(line)
    with open(path) as text:
        print(text.read())
        return json.load(text)  # want: exhausted-generator


def reads_part(path):
    with open(path) as file:
        print(file.read(4), file.read())
    with open(path) as text:
        print(text.read())
        text.seek(0)
        return json.load(text)


def counts_and_returns():
    values = numbers()
    print(len(list(values)))
    return values  # want: exhausted-generator


def returns_one_way(eager):
    values = numbers()
    if eager:
        return list(values)
    return values


def groups(rows):
    for key, group in itertools.groupby(rows):
        print(key, len(list(group)), list(group))  # want: exhausted-generator
    return [list(run) for _, run in itertools.groupby(rows)]


def searches_first(rows):
    values, rest = map(int, rows), iter(rows)
    if all(n > 0 for n in values):
        return sum(values)  # want: exhausted-generator
    if "--" in rest:
        return list(rest)
