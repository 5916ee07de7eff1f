"""Calls to C, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "calls to C", errors="ArgumentError", constants="RTLD_LOCAL=0 RTLD_GLOBAL=256 DEFAULT_MODE=0",
    classes="""Array BigEndianStructure BigEndianUnion CDLL LibraryLoader LittleEndianStructure LittleEndianUnion PyDLL
        Structure Union _CFuncPtr _Pointer _SimpleCData c_bool c_byte c_char c_char_p c_double c_float c_int c_int8
        c_int16 c_int32 c_int64 c_long c_longdouble c_longlong c_short c_size_t c_ssize_t c_time_t c_ubyte c_uint
        c_uint8 c_uint16 c_uint32 c_uint64 c_ulong c_ulonglong c_ushort c_void_p c_wchar c_wchar_p py_object""",
    functions="""ARRAY CFUNCTYPE POINTER PYFUNCTYPE addressof alignment byref cast create_string_buffer
        create_unicode_buffer get_errno memmove memoryview_at memset pointer resize set_errno string_at
        wstring_at""",
)
cdll = pydll = pythonapi = _unoffered.Refuser("ctypes", "cdll", "calls to C")

# Packages ask for these while they are imported. They are those of the struct module.
_SIZES = {
    1: "bool byte char int8 ubyte uint8", 2: "int16 short uint16 ushort", 4: "float int int32 uint uint32 wchar",
    8: "char_p double int64 long longlong size_t ssize_t time_t uint64 ulong ulonglong void_p wchar_p",
}


def sizeof(obj: object) -> int:
    """Return the size in bytes of one of the simple types."""
    for size, names in _SIZES.items():
        if any(obj is globals()[f"c_{name}"] for name in names.split()):
            return size
    return _unoffered.refusal(__name__, "sizeof", "calls to C")()
