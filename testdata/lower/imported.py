# A generator of another module is closed when a lowered loop over it is left.
from rows import rows


def relay(name):
    for row in rows(name):
        yield row


for _ in rows("direct"):
    break
for _ in relay("relayed"):
    break
print("done")
