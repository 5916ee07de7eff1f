import copy


def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


print(bytes(2), bytes([1, 255]), bytes("é", "latin-1"), bytes.fromhex("0a ff"), b"\x01\x02\x03".hex(":", 2))
print(b"a\x1cb \xa0".split(), b"\xe9a".title(), b"abc".find(98), 97 in b"a", b"abc".translate(None, b"b"))
print(b"a" == bytearray(b"a"), b"a" + bytearray(b"b"), bytearray(b"'").join([b"x", memoryview(b"y")]))
show(lambda: bytes("a"))
show(lambda: bytes([256]))
show(lambda: bytes(-1))
show(lambda: b"a".split("a"))
show(lambda: bytes.fromhex("0g"))

array = bytearray(b"hello")
array += b" world"
array[0] = 72
array[1:3] = array
del array[:2]
del array[::4]
array.insert(-1, 33)
array.extend(range(48, 51))
array *= 2
print(array.pop(), array, copy.deepcopy(array) == array)
queue = bytearray()
for i in range(300):
    queue += bytes([i % 256]) * 3
    del queue[:2]
print(len(queue), queue[0], sum(queue))
show(lambda: hash(array))

store = bytearray(8)
with memoryview(store) as view:
    view[2:4] = b"ab"
    words = view.cast("h")
    words[-1] = -2
    print(store, words.tolist(), view[::-2].tobytes(), view[2:4] == b"ab", words.nbytes)
    show(lambda: view.__setitem__(0, 256))
    show(lambda: view.__setitem__(slice(2), b"x"))
show(lambda: view[0])
show(lambda: memoryview(b"a").__setitem__(0, 1))
