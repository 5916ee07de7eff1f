import array, colorsys, contextlib, copy, datetime, gc, importlib, itertools, os, platform, queue, random, shlex, tempfile, timeit


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as e:
            print(source, "->", type(e).__name__, e)


for kind in queue.Queue, queue.LifoQueue, queue.PriorityQueue:
    q = kind(3)
    for n in 2, 3, 1:
        q.put(n)
    show("q.full()", "q.put(4, timeout=0.001)", "[q.get() for _ in range(q.qsize())]", "q.get_nowait()", "q.get(timeout=-1)")
show("[q.task_done() for _ in range(4)]", "q.join()", "q.shutdown()", "q.put(1)", "q.get()", "queue.SimpleQueue().get(False)")

random.seed(1)
for _ in range(40):
    line = "".join(random.choices("ab  '\"\\#\né", k=8))
    show(f"shlex.split({line!r}, {random.random() < .5}, {random.random() < .6})")
show("""shlex.join(["", "a b", "it's", "x=1,2", "é"])""")

for name in "hsv", "hls", "yiq":
    there, back = getattr(colorsys, f"rgb_to_{name}"), getattr(colorsys, f"{name}_to_rgb")
    for colour in (.2, .4, .4), (1, .5, 0), (.3, .3, .3), (.1, .2, .9), (.9, .1, .5):
        print([f"{x:z.9f}" for x in there(*colour) + back(*colour)])

a = array.array("h", range(6))
show("a[1], a[-1], a[::2], a[4:2], a + a[:1], 2 * a[:1], len(a), 3 in a", "a[6]", "a.append(1.5)", "a.append(40000)", "a + [1]",
     "a.insert(-1, 9), a.pop(0), a.remove(3), a.reverse(), a", "bytes(a), bytearray(a), a.tobytes(), memoryview(a)[1]",
     "a.__setitem__(slice(0, 2), array.array('h', [7])), a.__delitem__(slice(None, None, 3)), a", "a.index(99)", "a.foo",
     "copy.deepcopy(a) == a, a < a + a, a == list(a), sorted(a)", "array.array('f', [.1]), array.array('d'), array.array('B', b'ab')",
     "array.array('d', ['x'])", "array.array('i', b'abc')", "array.array('z')", "hash(a)")

clock = itertools.count().__next__
calls = []
show("timeit.timeit('calls.append(x)', 'x = 1', clock, 3, globals()), calls", "timeit.repeat(calls.pop, timer=clock, repeat=2, number=1), calls",
     "timeit.Timer(1)", "timeit.Timer(timer=lambda: len(calls) / 100, stmt=lambda: calls.append(0)).autorange()[0]")
show("importlib.import_module('urllib.parse').__name__", "importlib.import_module('.abc', 'collections').Sized", "importlib.import_module('.x')",
     "platform.python_version_tuple()[:2]", "gc.disable(), gc.isenabled(), gc.enable(), type(gc.collect())")
show("datetime.date.min < 1", "sum([datetime.timedelta()])", "datetime.datetime.datetime", "type('Day', (datetime.date,), {})(1, 1, 1).hour")

with tempfile.TemporaryDirectory(prefix="job", dir=".") as folder:
    with tempfile.NamedTemporaryFile("w+", suffix=".txt", dir=folder) as file, contextlib.chdir(folder):
        print("a\nb", file=file)
        file.seek(0)
        print(list(file), os.listdir() == [os.path.basename(file.name)], file.name[-4:], oct(os.stat(file.name).st_mode))
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as kept:
        kept.write(b"x")
    print(file.closed, os.path.exists(file.name), os.path.getsize(kept.name))
print(os.path.exists(folder))
