"""What the sweep passes to native functions. Each line of a table is an expression."""

import _collections, _csv, _datetime, _decimal, _expat, _functools, _random, _re, _types, _zoneinfo
import hashlib, heapq, io, itertools, operator, struct, sys, time, zlib

DEPTH, SIZE = 100_000, 1 << 20
victims = []  # the arguments of the call being made


def xml_parser(handler):
    """Return a parser in the middle of a document."""
    parser = _expat.ParserCreate(None, ' ')
    parser.buffer_text = True
    parser.Parse("<!DOCTYPE a [<!ENTITY e '<b/>'>]><a xmlns='u'>")
    parser.CharacterDataHandler = parser.StartElementHandler = parser.DefaultHandlerExpand = handler
    return parser


def table(lines):
    return {line: eval("lambda: " + line) for line in lines.strip().splitlines()}


def nest(wrap, value, depth=DEPTH):
    for _ in range(depth):
        value = wrap(value)
    return value


def cyclic(container, close):
    close(container)
    return container


def generate():
    yield 1
    yield "a"


async def wait():
    await Pause()


async def stream():
    yield 1


class Pause:
    def __await__(self):
        yield


class Plain:
    __slots__ = "a", "__dict__"

    def write(self, text):
        return len(text)


def closure(x=1):
    return lambda *args, **kwargs: x


def raised():
    try:
        1 / 0
    except ZeroDivisionError as e:
        return e


def chained(cause):
    e = ValueError(cause)
    e.__context__ = cause
    return e


def impostor(act):
    """Makes an object that has every protocol, and answers with what act makes of a plausible answer."""
    self = object.__new__(Impostor)
    self.act = act
    return self


def impostor_class():
    answers = {
        "index int hash len length_hint": 1, "float": 1.0, "complex": 1j, "bool eq lt gt le ge contains": True,
        "repr str format fspath": "a", "bytes": b"a", "call getitem add radd mul rmul round get missing": 1,
        "setitem delitem set set_name": None,
    }
    methods = {"__%s__" % name: answer for names, answer in answers.items() for name in names.split()}
    methods.update(keys=["a"], items=[("a", 1)], write=1, read=b"", read1=b"", readinto=0, readline="", seek=0, tell=0,
                   readable=True, writable=True, seekable=True, flush=None, get=1)
    body = {name: lambda self, *args, answer=answer, **kwargs: self.act(answer) for name, answer in methods.items()}
    body["__iter__"] = lambda self: (self.act(self) for _ in range(3))
    return type("Impostor", (), body)


Impostor = impostor_class()


def sabotage(answer):
    for victim in victims[:]:
        for name in "clear", "release", "close", "detach", "cache_clear", "__init__", "__next__":
            attempt(victim, name)
    return answer


def inflate(answer):
    for victim in victims[:]:
        attempt(victim, "extend", range(100))
        attempt(victim, "update", dict.fromkeys(range(100)))
        attempt(victim, "write", "é" * 100)
    return answer


def attempt(victim, name, *args):
    # While one attempt runs, the last victim is this function.
    if victims and victims[-1] is not attempt and hasattr(type(victim), name) and type(victim) is not type:
        victims.append(attempt)
        try:
            getattr(victim, name)(*args)
        except Exception:
            pass
        finally:
            victims.pop()


def fail(answer):
    raise KeyError(answer)


def saboteurs():
    return [impostor(sabotage) for _ in range(3)]


# Ordinary values, among which the sweep looks for arguments that a function accepts.
tame = table(r"""
1
0
2.5
None
True
'a'
'{} %s é'
'utf-8'
'strict'
'big'
'exec'
'sha1'
'NFC'
'UTC'
'b'
b'ab'
bytearray(b'abcd')
[1, 2]
['a', 'b']
[ValueError()]
()
(1, 2)
(2000, 1, 1, 0, 0, 0, 0, 1, 0)
{'a': 1}
{1, 2}
closure()
closure().__code__
int
KeyError
type('C', (), {})
Plain()
slice(0, 1)
io.BytesIO(b'ab\n')
impostor(lambda answer: answer)
raised()
raised().__traceback__
raised().__traceback__.tb_frame
_decimal.Decimal(2)
""")

# More receivers: those of the types that no call with tame arguments makes, and those in odd states.
import _loop, _weakref
referent, callable_referent = type('Referent', (list,), {})([1]), lambda *args: 1

receivers = table(r"""
_weakref.ref(referent)
_weakref.proxy(referent)
_weakref.proxy(callable_referent)
_weakref.proxy(set())
_loop.Finalizer(id, id)
generate()
cyclic(generate(), next)
cyclic(generate(), list)
wait()
cyclic(wait(), lambda c: c.send(None))
stream()
anext(stream(), 1)
iter(type('Indexed', (), {'__getitem__': lambda self, i: i})())
iter(range(1 << 70))
iter('é')
itertools.tee('ab')[0]
next(itertools.groupby('aab'))[1]
_expat.ParserCreate()
xml_parser(lambda *args: 1 / 0)
xml_parser(lambda *args: 1).ExternalEntityParserCreate('entity')
io.TextIOWrapper(io.BytesIO(b'a+AOk-\r\n+AOk'), 'utf-7')
closure().__closure__[0]
Plain.a
Plain.__dict__['__dict__']
Plain().write
[].append
list.append
...
NotImplemented
sys.get_asyncgen_hooks()
_re.compile('(a)(?P<b>b)?')
_re.compile(b'(a)|')
_re.match('(a)(?P<b>b)?', 'a')
_re.match(b'(a)', bytearray(b'ab'))
struct.Struct('b2s')
struct.iter_unpack('b', b'ab')
io.StringIO('é\r\nb')
io.FileIO('/dev/null', 'r+')
io.BufferedReader(io.BytesIO(b'ab\n'))
io.BufferedWriter(io.BytesIO())
io.BufferedRandom(impostor(sabotage))
io.TextIOWrapper(io.BytesIO(b'ab\r\n'))
io.TextIOWrapper(impostor(sabotage))
memoryview(bytearray(b'abcd'))[::2]
memoryview(bytearray(8)).cast('i')
ExceptionGroup('a', [ValueError(), ExceptionGroup('b', [KeyError()])])
UnicodeDecodeError('a', b'a', 0, 1, 'a')
UnicodeEncodeError('a', 'a', 0, 1, 'a')
UnicodeTranslateError('a', 0, 1, 'a')
SyntaxError('a', ('a', 1, 1, 'a'))
_decimal.Context(prec=_decimal.MAX_PREC, Emax=_decimal.MAX_EMAX, Emin=_decimal.MIN_EMIN, traps=[])
_functools._lru_cache_wrapper(impostor(sabotage), 1, True, closure())
_zoneinfo.named('Europe/Paris')
_datetime._RuledZone(_zoneinfo.named('Europe/Paris'))
_datetime.timezone(_datetime.timedelta(hours=1), 'a')
_datetime.datetime(2020, 3, 29, 2, 30, tzinfo=_datetime._RuledZone(_zoneinfo.named('Europe/Paris')))
""")

# Values that are huge, deep, endless, or that change the other arguments when they are used.
hostile = table(r"""
-1
1 << 31
1 << 40
(1 << 63) - 1
-1 << 63
1 << 64
float('inf')
float('nan')
-1e308
''
'\ud800'
'{0:>99999999999}'
'%99999999999s'
'.99999999999f'
'99999999999q'
range(1 << 62)
range(-1 << 70, 1 << 70)
slice(None, None, -1 << 63)
slice(1 << 62, None, (1 << 63) - 1)
_decimal.Decimal('9e999999999999999')
_decimal.Decimal('9e-999999999999999')
itertools.count()
itertools.repeat('a')
itertools.repeat((1, 2))
itertools.repeat(int)
(b'a' for _ in itertools.count())
cyclic([], lambda x: x.append(x))
cyclic({}, lambda x: x.update(a=x))
impostor(sabotage)
impostor(inflate)
impostor(fail)
impostor(lambda answer: 1 << 62)
impostor(lambda answer: None)
saboteurs()
tuple(saboteurs())
set(saboteurs())
dict(zip(saboteurs(), saboteurs()))
_collections.OrderedDict(zip(saboteurs(), saboteurs()))
_collections.deque(saboteurs())
slice(*saboteurs())
type('Sub', (str,), {})('a')
type('Sub', (int,), {})(1)
type('Sub', (tuple,), {})((1, 2))
""")

# Hostile values that are too costly to make for every call. One is made again only if its length changes.
costly = table(r"""
(1 << 8 * SIZE) - 1
'a' * SIZE
'1' * SIZE
' ' * SIZE
'é\n' * (SIZE // 3)
'(' * SIZE
'[' * SIZE
'{0}%s' * (SIZE // 5)
'a.' * (SIZE // 2)
b'a' * SIZE
b'\xff' * SIZE
bytearray(SIZE)
memoryview(bytes(SIZE))[::2]
zlib.compress(bytes(8 * SIZE))
_decimal.Decimal((1 << 2 * SIZE) - 1)
[0] * DEPTH
['a' * SIZE] * DEPTH
(b'a' * SIZE,) * DEPTH
((1 << SIZE) - 1,) * DEPTH
(KeyError,) * DEPTH
dict.fromkeys(map(str, range(DEPTH // 2)), 'a' * SIZE)
set(range(DEPTH // 2))
_collections.deque(range(DEPTH))
io.StringIO('é' * SIZE)
type('a' * SIZE, (), {})()
nest(lambda x: [x], [])
nest(lambda x: (x,), ())
nest(lambda x: {'a': x}, {})
nest(lambda x: frozenset([x]), 1, DEPTH // 4)
nest(slice, 1)
nest(chained, None)
nest(lambda x: ExceptionGroup('a', [x]), KeyError(), DEPTH // 4)
nest(lambda x: map(abs, x), itertools.count())
nest(lambda x: _types.MethodType(x, 1), abs)
nest(_types.MappingProxyType, {})
nest(lambda x: [x, x], [], 60)
nest(lambda x: (x, x), int, 60)
nest(lambda x: {'a': x, 'b': x}, 1, 60)
nest(lambda x: OSError(x, x), 'a' * 1000, 60)
nest(lambda x: ExceptionGroup('a', [x, x]), KeyError(), 60)
""")


def hoard(wrap):
    """Yields large values without end, for a function that would keep them where no walk looks."""
    for n in itertools.count():
        if n == 100:
            weigh()
        yield wrap(str(n).ljust(1 << 18))


def reenter(answer):
    """Makes the same call again, until the recursion has multiplied what each call keeps."""
    if len(depth) == 150:
        weigh()
    elif len(depth) < 150:
        depth.append(1)
        again()
    return answer


class Heavy:
    def __init__(self):
        self.ballast = bytes(1 << 18)

    __call__ = __bool__ = __lt__ = __gt__ = __eq__ = __index__ = __repr__ = __iter__ = __len__ = lambda self, *args: reenter(1)
    __hash__ = __call__


depth = []
hoarding = table(r"""
hoard(str)
hoard(str.encode)
hoard(lambda text: (text, text))
hoard(lambda text: iter([text]))
[hoard(str)] * 200
impostor(reenter)
[impostor(reenter)] * 16_000
type('Fresh', (), {'__iter__': lambda self: (Heavy() for _ in range(2)), '__call__': lambda self, *args: Heavy()})()
""")

# What is done to chains and cycles, besides calling their own methods.
probes = table(r"""
lambda v, other: repr(v)
lambda v, other: f'{v}'
lambda v, other: hash(v)
lambda v, other: v == other
lambda v, other: v < other
lambda v, other: v | other
lambda v, other: bool(v)
lambda v, other: len(v)
lambda v, other: v[0]
lambda v, other: 1 in v
lambda v, other: v(1)
lambda v, other: next(iter(v))
lambda v, other: next(reversed(v))
lambda v, other: operator.length_hint(v)
lambda v, other: v.absent
lambda v, other: (v.__name__, v.__doc__)
lambda v, other: v.__isabstractmethod__
lambda v, other: dir(v)
lambda v, other: bytes(v)
lambda v, other: isinstance(1, v)
lambda v, other: issubclass(int, v)
lambda v, other: type('Owner', (), {'a': v})().a()
lambda v, other: setattr(type('Owner', (), {'a': v})(), 'a', 1)
lambda v, other: throw_while_handling(v, other)
""")


def throw_while_handling(first, second):
    try:
        raise first
    except BaseException:
        raise second
