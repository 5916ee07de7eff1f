"""The attributes of sys that are made on first use."""

from _types import SimpleNamespace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType
    from typing import Any


def _record(name: str, /, **fields: object) -> Any:
    """Return a tuple whose items are also attributes."""

    def field(index: int) -> property:
        return property(lambda self: self[index])

    text = f"sys.{name}({', '.join(f'{key}={value!r}' for key, value in fields.items())})"
    members: dict[str, object] = {key: field(index) for index, key in enumerate(fields)}
    members.update(__module__="sys", __slots__=(), __repr__=lambda self: text)
    return type(name, (tuple,), members)(fields.values())


version_info = _record("version_info", major=3, minor=14, micro=0, releaselevel="final", serial=0)
float_info = _record(
    "float_info",
    max=1.7976931348623157e308,
    max_exp=1024,
    max_10_exp=308,
    min=2.2250738585072014e-308,
    min_exp=-1021,
    min_10_exp=-307,
    dig=15,
    mant_dig=53,
    epsilon=2.220446049250313e-16,
    radix=2,
    rounds=1,
)
int_info = _record(
    "int_info", bits_per_digit=30, sizeof_digit=4, default_max_str_digits=4300, str_digits_check_threshold=640
)
hash_info = _record(
    "hash_info",
    width=64,
    modulus=2**61 - 1,
    inf=314159,
    nan=0,
    imag=1000003,
    algorithm="coil",
    hash_bits=32,
    seed_bits=0,
    cutoff=0,
)
flags = _record("flags", debug=0, inspect=0, interactive=0, optimize=0, verbose=0, quiet=0, dev_mode=False, utf8_mode=1)
implementation = SimpleNamespace(name="coil", cache_tag=None, version=version_info, hexversion=0x030E00F0)


def excepthook(kind: type[BaseException], error: BaseException, traceback: TracebackType | None, /) -> None:
    """Print an exception and its traceback to sys.stderr."""
    from traceback import print_exception

    print_exception(kind, error, traceback)


__excepthook__ = excepthook
