# iterencode makes its pieces one by one, and errors say where they arose.
import io, json

document = {"a": [1, "x", [], {}, [2.5, None], {3}], 1: {"b": True, (): 0}, None: {(): 0}}
for indent in None, 1:
    encoder = json.JSONEncoder(indent=indent, default=list, skipkeys=True)
    print(list(encoder.iterencode(document)))
print(list(json.JSONEncoder().iterencode("a")), list(json.JSONEncoder(sort_keys=True).iterencode({"b": 1, "a": 2})))
print(next(json.JSONEncoder().iterencode([1, object()])))

class Shouting(json.JSONEncoder):
    def iterencode(self, o, _one_shot=False):
        return (piece.upper() if piece.startswith('"') else piece for piece in super().iterencode(o))
json.dump({"a": ["b"]}, out := io.StringIO(), cls=Shouting)
print(out.getvalue())

for bad in {"k": [object]}, [{(): 1}]:
    for encode in json.dumps, lambda v: list(json.JSONEncoder().iterencode(v)):
        try:
            encode(bad)
        except TypeError as e:
            print(e, e.__notes__)
