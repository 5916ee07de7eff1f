import _collections_abc
import asyncio.coroutines
import dataclasses
import dis
import email._parseaddr
import enum
import io
import xml.sax
from asyncio.base_events import _run_until_complete_cb
from importlib.util import _find_spec_from_path
from xml.dom.expatbuilder import ExpatBuilder, Namespaces
from xml.dom.xmlbuilder import Options

print(_collections_abc.Mapping, _collections_abc.dict_keys, _collections_abc._check_methods(list, "__hash__"))
print(dis.opname[dis.opmap["LOAD_GLOBAL"]], email._parseaddr.parsedate_tz("1 Jan 2020 00:00 +0100")[-1])
print(dataclasses._FIELD.name, _find_spec_from_path("json").name)


class Meta(enum.EnumType):
    def __new__(cls, name, bases, members, **options):
        for key in members._member_names:
            dict.__setitem__(members, key, members[key] * 2)
        return super().__new__(cls, name, bases, members, **options)


class Doubled(enum.Enum, metaclass=Meta):
    A = 2


class Builder(Namespaces, ExpatBuilder):
    def reset(self):
        super().reset()
        self._initNamespaces()


print(list(Doubled), Builder(Options()).parseString('<a xmlns="u"/>').documentElement.namespaceURI)
parser = xml.sax.make_parser()
parser.setFeature(xml.sax.handler.feature_external_ges, True)
parser.parse(io.StringIO("<a/>"))


class Receiver(asyncio.Protocol):
    pass


async def main():
    print([callback is _run_until_complete_cb for callback, _ in asyncio.current_task()._callbacks])
    task = asyncio.create_task(asyncio.Event().wait())
    await asyncio.sleep(0)
    print(task._must_cancel, task._fut_waiter.done(), asyncio._get_running_loop() is task.get_loop())


asyncio.run(main())
