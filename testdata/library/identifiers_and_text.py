import graphlib
import html
import uuid
from http import HTTPMethod, HTTPStatus

named = uuid.uuid5(uuid.NAMESPACE_DNS, "example.org")
print(repr(named), named.fields, named.bytes_le, named.version, named.variant, uuid.uuid3(uuid.NAMESPACE_URL, b"x").urn)
print(uuid.UUID("{" + named.hex + "}") == named, named > uuid.NIL, uuid.uuid8(1, 2, 3))
print([make().version for make in (uuid.uuid1, uuid.uuid4, uuid.uuid6, uuid.uuid7)], uuid.uuid7() < uuid.uuid7())

print(html.escape("<a href='x'>\"&"), html.escape("'<", quote=False))
print(ascii(html.unescape("&lt;&amp;lt; &copy2 &notit; &nosuch; &#9x &#x41;&#128;&#1;&#0;&#xD800;&#99999999999; &# &é &")))

status = HTTPStatus(404)
print(repr(status), status, status.phrase, status.is_client_error, HTTPStatus.OK == 200, repr(HTTPMethod("GET")))

sorter = graphlib.TopologicalSorter({"app": ["lib", "config"], "lib": ["core"]})
sorter.prepare()
while sorter:
    print(batch := sorter.get_ready())
    sorter.done(*batch)
try:
    list(graphlib.TopologicalSorter({1: [2], 2: [3], 3: [1, 4]}).static_order())
except graphlib.CycleError as error:
    print(error)
