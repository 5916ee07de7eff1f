# Classes take part in pickling through their methods, and programs through Pickler, Unpickler and copyreg.
import copyreg, io, pickle


class Plain:
    class Inner:
        pass


class Slotted:
    __slots__ = ("a", "__b", "__dict__")

    def __init__(self):
        self.a, self.__b, self.c = 1, 2, 3


class Keyworded(int):
    def __new__(cls, *, n):
        return super().__new__(cls, n)

    def __getnewargs_ex__(self):
        return (), {"n": int(self)}


class Items(list):
    pass


plain = Plain()
plain.me = plain
items = Items([1, 2])
items.note = "n"
for protocol in range(6):
    twin, inner, listed = pickle.loads(pickle.dumps((plain, Plain.Inner(), items), protocol))
    print(twin.me is twin, type(inner).__qualname__, listed, vars(listed), items.__reduce_ex__(protocol)[0].__name__)
    try:
        print(pickle.loads(pickle.dumps(Slotted(), protocol)).__getstate__(), pickle.loads(pickle.dumps(Keyworded(n=4), protocol)))
    except TypeError as error:
        print(error)
print(copyreg._slotnames(Slotted))


class Writer(pickle.Pickler):
    dispatch_table = {Items: lambda value: (len, (list(value),))}

    def persistent_id(self, obj):
        return "the plain one" if obj is plain else None

    def reducer_override(self, obj):
        return (str, ("overridden",)) if obj is Slotted else NotImplemented


class Reader(pickle.Unpickler):
    def persistent_load(self, pid):
        return pid.upper()

    def find_class(self, module, name):
        if module != "builtins":
            raise pickle.UnpicklingError(f"{module}.{name} is forbidden")
        return super().find_class(module, name)


file = io.BytesIO()
writer = Writer(file)
shared = [plain, Slotted, items]
writer.dump(shared), writer.dump(shared), writer.dump(Plain)
file.seek(0)
reader = Reader(file)
print(first := reader.load(), reader.load() is first)
try:
    reader.load()
except pickle.UnpicklingError as error:
    print(error)

copyreg.add_extension(__name__, "Plain", 240)
print(data := pickle.dumps(Plain, 2), pickle.loads(data))

buffers, memory = [], bytearray(b"abc")
data = pickle.dumps(pickle.PickleBuffer(memory), buffer_callback=buffers.append)
pickle.loads(data, buffers=buffers).raw()[0] = 65
print(data, memory, pickle.loads(pickle.dumps(pickle.PickleBuffer(b"in band"))))

try:
    pickle.dumps({"key": [(n for n in ())]})
except TypeError as error:
    print(error, error.__notes__)
