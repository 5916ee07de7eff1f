# Mocks record calls through their whole tree, obey specs, and patches are undone.
import asyncio
import math
from unittest.mock import ANY, DEFAULT, AsyncMock, MagicMock, Mock, PropertyMock, call, create_autospec, mock_open, patch, seal


def show(action):
    try:
        print(action())
    except (AssertionError, AttributeError, TypeError, StopIteration) as error:
        print(type(error).__name__, error)


m = MagicMock(name="db")
m.cursor("a").fetch(2, lazy=True)
with m.lock:
    print(len(m), [*iter(m)], int(m), 1 in m)
print(m.mock_calls, m.method_calls, m.cursor.call_args.args)
m.assert_has_calls(call.cursor(ANY).fetch(2, lazy=True).call_list())
show(lambda: m.cursor.assert_called_with("b"))
show(m.cursor.assert_not_called)
show(lambda: m.assret_called)
m.reset_mock()
print(m.mock_calls, m.cursor.called)

steps = Mock(side_effect=[1, DEFAULT, TypeError("third")], return_value=2)
for _ in range(4):
    show(steps)
print(Mock(wraps=math).floor(2.5), isinstance(Mock(spec=dict), dict))
show(lambda: len(MagicMock(spec=[])))


class Store:
    size = 3

    def get(self, key, default=None):
        return "real"

    async def load(self, path):
        pass


store = create_autospec(Store)()
store.get(key=1)
store.get.assert_called_once_with(1)
show(store.get)
show(lambda: store.put)
store.load.return_value = "loaded"
print(asyncio.run(store.load("p")), store.load.await_args, isinstance(store.load, AsyncMock))
seal(steps)
show(lambda: steps.more)

with patch.object(Store, "get", autospec=True, return_value="fake") as get:
    print(Store().get(1), get.call_count, get.call_args[0][1:])
with patch.object(Store, "size", new_callable=PropertyMock, return_value=9), patch.dict(vars(math), tau=0):
    print(Store().size, math.tau)
print(Store().get(1), Store.size, math.tau > 6)


@patch.object(math, "sin", return_value=1)
@patch.multiple(math, cos=DEFAULT, pi=3)
def decorated(sin, cos):
    return math.sin(0), cos is math.cos, math.pi


print(decorated(), math.sin(0))
opener = mock_open(read_data="a\nb\n")
with opener("f") as file:
    print(file.readline(), list(file), opener("f").read())
