# The bytes of each protocol are CPython's, and load back as equal values.
import collections, datetime, decimal, fractions, io, pickle, uuid, array, time

zone = datetime.timezone(datetime.timedelta(hours=1), "CET")
values = [
    None, True, [0, 255, 256, 65536, -1, 2**31, -(2**63), 10**30, -(10**30)], 1.5, "é\n\\\U0001f600\ud800", b"\xff\0",
    bytearray(b"ab"), (), (1, 2, 3, 4), {"a": [1]}, {1, 2}, frozenset([3]), 1 + 2j, range(3), int, len,
    datetime.date(2020, 1, 2), datetime.time(1, 2, 3, 4), decimal.Decimal("1.50"), fractions.Fraction(1, 3),
    uuid.UUID(int=5), collections.OrderedDict(a=1), collections.deque([1], 2),
]
for value in values:
    pickles = [pickle.dumps(value, protocol) for protocol in range(6)]
    assert all(pickle.loads(p) == value for p in pickles), value
    print(pickles[0], pickles[2], pickles[5])
for value in datetime.datetime(2020, 1, 2, 3, tzinfo=zone, fold=1), array.array("l", [1, -2]), time.struct_time(range(9)):
    print([repr(pickle.loads(pickle.dumps(value, protocol))) for protocol in (0, 5)])
text = iter("aéc")
next(text)
print(list(pickle.loads(pickle.dumps(text))))

loop = ([],)
loop[0].append(loop)
for protocol in 0, 1, 4:
    twin = pickle.loads(pickle.dumps(loop, protocol))
    print(twin[0][0] is twin, end=" ")

# Several pickles in one file, with long data between frames, read with and without a look ahead.
large = [b"x" * 70_000, list(range(1001))]
data = pickle.dumps(large) + pickle.dumps("two", 0) + pickle.dumps(3, 2) + b"rest"
for file in io.BytesIO(data), io.BufferedReader(io.BytesIO(data)):
    print(len(data), pickle.load(file) == large, pickle.load(file), pickle.load(file), file.read())

# Python 2's str, names and instances.
print(pickle.loads(b"(S'a\\xe9'\nc__builtin__\nxrange\ncexceptions\nKeyError\nt.", encoding="bytes")[1:])
print(pickle.loads(b"cdatetime\ndate\n(U\x04\x07\xe4\x01\x02tR.", encoding="latin1"))

for bad in b"", b"K", b"\xff", b"0.", b"t.", b"h\1.", b"\x80\x09", b"(K\1d.", b"Pid\n.":
    try:
        pickle.loads(bad)
    except Exception as error:
        print(type(error).__name__, error)
