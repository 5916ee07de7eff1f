import io
import xml.dom
import xml.sax
from xml.dom import minidom, pulldom
from xml.sax import saxutils

TEXT = '<!DOCTYPE a [<!ATTLIST b id ID #IMPLIED>]><a xmlns:p="urn:p"><b id="x" p:k="&lt;">t<![CDATA[<]]></b><!--c--></a>'
document = minidom.parseString(TEXT)
b = document.getElementsByTagName("b")[0]
print(b.attributes.items(), b.getAttributeNS("urn:p", "k"), b.childNodes, b.firstChild.wholeText)
b.parentNode.insertBefore(b.cloneNode(True), b).setAttribute("id", "y")
b.appendChild(document.createElementNS("urn:p", "p:c"))
print(document.toprettyxml("  "), document.documentElement.toxml("ascii"))
for misuse in (lambda: document.appendChild(document.createElement("second")), lambda: b.removeChild(b)):
    try:
        misuse()
    except xml.dom.DOMException as error:
        print(type(error).__name__, error.code)

stream = pulldom.parseString(TEXT)
for event, node in stream:
    if event == pulldom.START_ELEMENT and node.tagName == "b":
        stream.expandNode(node)
        print(node.toxml())

out, reader = io.BytesIO(), xml.sax.make_parser()
reader.setFeature(xml.sax.handler.feature_namespaces, True)
passing = saxutils.XMLFilterBase(reader)
passing.setContentHandler(saxutils.XMLGenerator(out, "utf-8", short_empty_elements=True))
passing.parse(io.StringIO(TEXT))
print(out.getvalue(), saxutils.quoteattr("\"'\n"))
try:
    xml.sax.parseString("<a>\n</b>", xml.sax.ContentHandler())
except xml.sax.SAXParseException as error:
    print(error)
