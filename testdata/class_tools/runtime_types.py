# The types, keyword and __future__ modules.
def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__, error)
    else:
        print("no error")


import __future__
import keyword
import types


class Meta(type):
    def __new__(mcls, name, bases, namespace, **options):
        print(name, options)
        return super().__new__(mcls, name, bases, namespace)


Made = types.new_class("Made", (list[int],), {"metaclass": Meta, "size": 1}, lambda ns: ns.update(x=1))
print(Made.__bases__, types.get_original_bases(Made), Made.x, types.prepare_class("P", (Made,))[0])
fails(lambda: types.get_original_bases(1))


@types.coroutine
def pause():
    return (yield "paused")


async def task():
    return await pause()


running = task()
print(running.send(None))
fails(lambda: running.send("resumed"))
print(keyword.iskeyword("def"), keyword.iskeyword("match"), keyword.softkwlist, len(keyword.kwlist))
print(__future__.annotations, __future__.division.getMandatoryRelease(), sorted(set(types.__all__) - {"CapsuleType"}))
