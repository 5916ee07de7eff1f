import asyncio
import contextlib
import csv
import gzip
import io
import itertools
import json
import os
import tempfile
import zipfile


def parse(lines):
    for line in lines:
        yield line.split()


def parse_now(lines):
    return [line.split() for line in lines]


def name_of(file):
    yield file.name


class Connection:
    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.closed = True

    def rows(self):
        yield self.fetch()


class Config:
    def __init__(self, file):
        self.file, self.text = file, file.read()


@contextlib.contextmanager
def opened(path):
    with open(path) as file:
        yield file


def mapped(path):
    with path.open() as file:
        return map(str.strip, file)  # want: outlives-with


def rows(path):
    with gzip.open(path) as file:
        return csv.DictReader(file)  # want: outlives-with


def parsed(path):
    with opened(path) as file:
        return parse(file)  # want: outlives-with


def in_a_tuple(path):
    with open(path) as file:
        return next(file), itertools.islice(file, 3)  # want: outlives-with


def used_afterwards(path):
    with open(path) as file:
        lines = (line.strip() for line in file)  # want: outlives-with
    for line in lines:
        print(line)


def returned_afterwards(text):
    with io.StringIO(text) as file:
        lines = enumerate(file)  # want: outlives-with
    return (line for _, line in lines)


def collected(paths):
    readers = []
    for path in paths:
        with open(path) as file:
            readers.append(line for line in file)  # want: outlives-with
    return list(itertools.chain(*readers))


def closures(path):
    with open(path) as file:
        return lambda: file.read()  # want: outlives-with


def inner_generator(path):
    with open(path) as file:
        def lines():
            for line in file:  # want: outlives-with
                yield line
        return lines()


def chunks(path):
    with open(path, "rb") as file:
        return iter(lambda: file.read(10), b"")  # want: outlives-with


def bound_method(path):
    with open(path) as file:
        return file.readline  # want: outlives-with


def members(path):
    with zipfile.ZipFile(path) as archive:
        return (archive.read(name) for name in archive.namelist())  # want: outlives-with


def entries(path):
    with os.scandir(path) as found:
        return (entry.name for entry in found)  # want: outlives-with


def own_class(keys):
    with Connection() as connection:
        return (connection.fetch(key) for key in keys)  # want: outlives-with


def own_generator():
    with Connection() as connection:
        return connection.rows()  # want: outlives-with


def by_a_cursor(database):
    with contextlib.closing(database) as connection:
        cursor = connection.cursor()
        return (row[0] for row in cursor.execute("select 1"))  # want: outlives-with


def by_a_stack(path):
    with contextlib.ExitStack() as stack:
        file = stack.enter_context(open(path))
        return (line for line in file)  # want: outlives-with


def handed_over(path):
    with contextlib.ExitStack() as stack:
        file = stack.enter_context(open(path))
        return (line for line in file), stack.pop_all()


def opened_before(path):
    file = open(path)
    with file:
        return filter(None, file)  # want: outlives-with


async def load(file):
    return file.read()


async def not_awaited(path):
    with open(path) as file:
        return load(file)  # want: outlives-with


class Source:
    def __init__(self, path):
        with open(path) as file:
            self.rows = csv.reader(file)  # want: outlives-with

    def import_all(self, path):
        with open(path) as file:
            self.rows = csv.reader(file)
            self.process()


def read_in_time(path, out):
    with open(path) as file:
        lines = (line.strip() for line in file)
        out.extend(lines)
        out.append(sum(1 for _ in file))
        rows = csv.reader(file)
        rows = list(rows)
        lazy = (line for line in file.readlines())
        text = file.read()
        write = lambda x: file.write(x)
        write("")
    return rows, lazy, (word for word in text.split())


def eager(path):
    with open(path) as file:
        if path:
            return parse_now(file), json.load(file), Config(file), sorted(parse(file)), iter(file.readlines())
        return dict(enumerate(file))


def still_open_while_suspended(path):
    with open(path) as file:
        yield (line for line in file)
        yield from parse(file)


def only_its_name():
    with tempfile.NamedTemporaryFile(delete=False) as file:
        return file, lambda: file.name, name_of(file)


def not_closed(lock, database, items):
    with lock, database as connection:
        return (connection.get(item) for item in items)


def opened_again(path):
    with open(path) as file:
        lines = iter(file)
        print(next(lines))
    with open(path) as file:
        lines = iter(file)
        print(next(lines))


async def awaited(path):
    with open(path) as file:
        task = asyncio.create_task(load(file))
        await task
        return await load(file)


def made_after(path):
    with open(path) as file:
        header = file.readline()
    return header, (line for line in file)  # want: outlives-with


def used_after(path, rows):
    with open(path, "w") as file:
        writer = csv.writer(file)
    writer.writerows(rows)  # want: outlives-with
    file.write("end")  # want: outlives-with


def harmless_after(path, reopen):
    with open(path) as file:
        print(file.read(1))
    print(file.name, file.closed)
    try:
        file.read(1)
    except ValueError:
        pass
    if reopen:
        file = open(path)
    return file.read(1)
