"""The codec uu."""

from binascii import a2b_uu, b2a_uu


def encode(data: bytes) -> bytes:
    return b"".join(
        [b"begin 666 <data>\n", *[b2a_uu(data[at : at + 45]) for at in range(0, len(data), 45)], b" \nend\n"]
    )


def decode(data: bytes) -> bytes:
    _, begin, rest = (b"\n" + data).partition(b"\nbegin")
    if not begin:
        raise ValueError('Missing "begin" line in input data')
    body, end, _ = rest.partition(b"\nend\n")
    if not end:
        raise ValueError("Truncated input data")
    return b"".join(map(a2b_uu, body.split(b"\n")[1:]))
