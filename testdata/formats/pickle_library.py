# The library's objects are pickled under the names and in the shapes that CPython reads.
import inspect, io, os, pickle, re, typing, zoneinfo

text = io.StringIO("a\nb", "\r\n")
text.seek(1)
for value in text, io.BytesIO(b"ab"), os.terminal_size((3, 4)), zoneinfo.ZoneInfo("UTC"):
    print(pickle.dumps(value, 4).replace(b"\x94", b"")[11:])
    twin = pickle.loads(pickle.dumps(value))
    print((twin.getvalue(), twin.tell()) if isinstance(twin, io.IOBase) else twin)
for value in (
    re.compile("a+", re.I), int | None, typing.List[int], typing.Callable[[int], str], typing.Annotated[int, "unit"], typing.Literal[1, 2],
    inspect.signature(lambda a, *, b=1: None), os.stat_result(range(10)),
):
    print(twin := pickle.loads(pickle.dumps(value, 2)), twin == value)
