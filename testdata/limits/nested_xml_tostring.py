# expect: RecursionError
# Reads elements nested twenty thousand deep, and writes them out.
import xml.etree.ElementTree as ET

ET.tostring(ET.fromstring("<a>" * 20_000 + "</a>" * 20_000))
