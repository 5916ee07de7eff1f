import io
import xml.etree.ElementTree as ET

TEXT = '<shop xmlns:p="urn:p"><item n="1">é<p:tag/>tail</item><item n="2"><name>b</name></item><!--c--></shop>'
for encoding in ("utf-8", "utf-8-sig", "utf-16", "iso-8859-15"):
    declared = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>\r\n'
    print(ET.tostring(ET.parse(io.BytesIO((declared + TEXT).encode(encoding))).getroot()))

root = ET.fromstring(TEXT)
for path in ("item", ".//{*}tag/..", "item[@n='2']/name", "item[last()]", "*[name='b']", ".//p:tag", "item[@n!='1']"):
    print(path, [(found.tag, found.attrib) for found in root.findall(path, {"p": "urn:p"})])
print(root.findtext("item"), [*root.itertext()], root.find("none"))
print([(event, getattr(item, "tag", item)) for event, item in ET.iterparse(io.StringIO(TEXT), ("start-ns", "end"))])

ET.SubElement(root, "br", {"q": '"\n<'})
ET.indent(root)
ET.dump(root)
print(ET.tostring(root[2], method="html"), ET.tostring(root[0], "latin-1"))
print(ET.canonicalize('<a z="1" xmlns:u="urn:u" xmlns:p="urn:p" b="&#9;"><p:b/> <![CDATA[<]]></a>'))

pull = ET.XMLPullParser()
pull.feed("<a><b/></c>")
try:
    for event, element in pull.read_events():
        print(event, element.tag)
except ET.ParseError as error:
    print(error, error.code, error.position)
try:
    ET.fromstring("<!DOCTYPE a [<!ENTITY out SYSTEM 'other.xml'>]><a>&out;</a>")
except ET.ParseError as error:
    print(error)
