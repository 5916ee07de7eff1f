import collections
import enum
import io
import json


def attempt(f, *args, **kwargs):
    try:
        print(ascii(f(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, ascii(str(e)), *getattr(e, "__notes__", ()))


data = {"a": [1, -2.5, 1e22, 2**70, None, True], "é\n": ("😀", {}), 3: [], None: float("inf")}
for options in {}, {"indent": 2}, {"ensure_ascii": False, "separators": (",", ":")}, {"allow_nan": False}:
    attempt(json.dumps, data, **options)
attempt(json.dumps, {"b": 1, "a": {"d": 1, "c": 2}}, sort_keys=True)
attempt(json.dumps, {(1,): 1, "a": 1}, skipkeys=True)
attempt(json.dumps, {"a": [1, {"b": {1}}]})
attempt(json.dumps, [1j], default=lambda o: {"x": o})
Level = enum.IntEnum("Level", "LOW")
ordered = collections.OrderedDict(a=1, b=collections.namedtuple("P", "x")(Level.LOW))
ordered.move_to_end("a")
attempt(json.dumps, ordered)


class Encoder(json.JSONEncoder):
    def default(self, o):
        return sorted(o) if isinstance(o, set) else super().default(o)


attempt(json.dumps, {"s": {2, 1}}, cls=Encoder, indent=1)
attempt(json.dumps, object, cls=Encoder)
file = io.StringIO()
json.dump([{1}], file, cls=Encoder)
file.seek(0)
print(json.load(file))
for text in ' {"a": [1, 0.1, -0.0, 1E3, 12345678901234567890], "a\\u00e9": "\\ud83d\\ude00\\ud800"} ', b"[NaN]", "[1]".encode("utf-16"):
    attempt(json.loads, text)
for text in "", "[1,]", '{"é":\n 1 2}', '"\\x"', '"a\n"', '"a', "01", "\ufeff1", 1:
    attempt(json.loads, text)
attempt(json.loads, '{"a": {"b": 1.5}}', object_pairs_hook=tuple, parse_float=str)
attempt(json.loads, '["\n", {"a": 1}]', strict=False, object_hook=lambda d: json.loads("[7]"))
attempt(json.JSONDecoder().raw_decode, 'é ["é"] tail', 2)
try:
    json.loads("[" * 1_000_000)
except RecursionError:
    print("too deep")
