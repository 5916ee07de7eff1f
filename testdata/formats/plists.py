import plistlib
from datetime import UTC, datetime

shared = [1, "é😀"]
value = {
    "numbers": [0, 255, 256, -1, 1 << 40, (1 << 64) - 1, 1.5, 1.0, True, False], "text": "<a & b>" * 3, "empty": [{}, []],
    "data": [b"", bytes(range(70))], "when": datetime(2020, 1, 2, 3, 4, 5), "twice": (shared, shared),
}
print(plistlib.dumps(value).decode())
print(plistlib.dumps(value, fmt=plistlib.FMT_BINARY).hex())
for form in plistlib.FMT_XML, plistlib.FMT_BINARY:
    back = plistlib.loads(plistlib.dumps(value, fmt=form, sort_keys=False), aware_datetime=True)
    print(back["numbers"], back["when"].tzinfo is UTC, back["twice"][0] is back["twice"][1], back["data"] == value["data"])
    for wrong in {1: 2}, 1 << 64, {1}:
        try:
            plistlib.dumps(wrong, fmt=form)
        except (TypeError, OverflowError) as error:
            print(repr(error))

loop = [plistlib.UID(300), None]
loop.append(loop)
print(plistlib.loads(binary := plistlib.dumps(loop, fmt=plistlib.FMT_BINARY)))
print(plistlib.loads('<?xml version="1.0" encoding="UTF-16"?><plist><integer>0x1F</integer></plist>'.encode("utf-16")))
for wrong in (
    b"", binary[:-1], binary[:9] + binary[-32:], b"<plist><dict><key>a</key></dict></plist>",
    b"<plist><dict><true/></dict></plist>", b'<?xml version="1.0"?><!DOCTYPE p [<!ENTITY a "b">]><plist/>',
):
    try:
        plistlib.loads(wrong)
    except ValueError as error:
        print(repr(error))
