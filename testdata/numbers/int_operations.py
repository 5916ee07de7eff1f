class Small(int):
    pass


class Index:
    def __index__(self):
        return 7


MIN = -(2**63)


def attempt(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as error:
        print(source, "!!", type(error).__name__, error)


for line in r"""
MIN // -1, MIN % -1, -MIN, abs(MIN), ~MIN, MIN - 1, MIN * MIN, divmod(MIN, -1), MIN.bit_length()
divmod(-7, 2), divmod(7, -2), divmod(-10**30, 7), divmod(10**30, -7), divmod(5, -10**30)
10**30 % 97, 10**30 & 0xFFFF, -10**30 & 0xFFFF, 10**30 | -5, 10**30 ^ 1, -10**30 >> 200, 1 >> 10**30, 0 << 10**30
10**400 / 10**399, 1 / 10**400, (2**53 + 1) / 1, 0 / -10**30, 3 / 2**1075
2**-2, (-2)**63, 3**40, 0**0, (-1)**(10**30 + 1), pow(3, -1, 7), pow(2, 100, -7), pow(-3, 5, 10**20)
round(25, -1), round(35, -1), round(-25, -1), round(10**30 + 5, -1), round(5, -30), round(True), round(7, 2)
hash(-1), hash(2**61), hash(-2**64), hash(10**30) == hash(1e30), hash(2**100) == hash(2.0**100)
2**53 + 1 > 2.0**53, 10**400 < float("inf"), 10**30 == 1e30, 2**100 == 2.0**100, 10**30 > float("nan")
int(" -1_000 "), int("0b101", 0), int("zz", 36), int(b"12"), int("٤٢"), int(-2.9), int(1e20), int(Index())
type(Small(3) + 1), type(+Small(3)), Small("ff", 16), Small(10**30) - 1, type(Small.from_bytes(b"a"))
(-129).to_bytes(2, "little", signed=True), (0).to_bytes(0), int.from_bytes([255, 0], signed=True), (255).bit_count()
True & False, True | 2, True ^ True, -True, True + True, f"{True}", f"{True:3}"
hex(-(2**64)), f"{10**20:,}", f"{-255:#010x}", f"{255:_b}", f"{65:c}", f"{5:.1f}"
10**400 / 1
float(10**400)
1 // 0
0**-1
1 << -1
1 << 10**30
pow(2, -1, 4)
pow(2, 1, 0)
int("010", 0)
int("1", 1)
int(1, 2)
int([])
int("1" * 4301)
str(10**4300)
(128).to_bytes(signed=True)
(-1).to_bytes()
int.from_bytes(3)
f"{1:.2d}"
""".strip().splitlines():
    attempt(line)
