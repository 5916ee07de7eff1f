"""Compiling source as a prompt does, which must tell what is unfinished from what is wrong."""

import __future__

from _ast import PyCF_ONLY_AST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["CommandCompiler", "Compile", "compile_command"]

PyCF_DONT_IMPLY_DEDENT = 0x200
PyCF_ALLOW_INCOMPLETE_INPUT = 0x4000


def _is_unfinished(source: str, filename: str, symbol: str, flags: int) -> bool:
    typed = source + "\n" if source.endswith("\n") else source  # its last line is empty
    try:
        tree = compile(typed, filename, symbol, flags | PyCF_ONLY_AST | PyCF_ALLOW_INCOMPLETE_INPUT, True)
    except SyntaxError as error:
        return error.msg == "incomplete input"
    # At a prompt, a compound statement goes on until an empty line.
    compound = symbol == "single" and any({"body", "cases"} & {*statement._fields} for statement in tree.body)
    return compound and not source.endswith("\n")


def _compile_command(compiler: Any, source: str, filename: str, symbol: str, flags: int) -> Any:
    if symbol != "eval" and all(line.strip()[:1] in ("", "#") for line in source.split("\n")):
        source = "pass"
    if _is_unfinished(source, filename, symbol, flags):
        return None
    return compiler(source, filename, symbol, flags=flags, incomplete_input=False)


def compile_command(source: str, filename: str = "<input>", symbol: str = "single", flags: int = 0) -> Any:
    """Return the code of a complete command, or None if it needs more lines."""
    return _compile_command(Compile(), source, filename, symbol, flags)


class Compile:
    """Like compile, but a __future__ import stays in force for later calls."""

    def __init__(self) -> None:
        self.flags = PyCF_DONT_IMPLY_DEDENT | PyCF_ALLOW_INCOMPLETE_INPUT

    def __call__(self, source: Any, filename: str, symbol: str, flags: int = 0, **kwargs: Any) -> Any:
        flags |= self.flags
        if not kwargs.get("incomplete_input", True):
            flags &= ~(PyCF_DONT_IMPLY_DEDENT | PyCF_ALLOW_INCOMPLETE_INPUT)
        code = compile(source, filename, symbol, flags, True)
        self.flags |= getattr(code, "co_flags", 0) & __future__.annotations.compiler_flag
        return code


class CommandCompiler:
    """Like compile_command, but a __future__ import stays in force for later calls."""

    def __init__(self) -> None:
        self.compiler = Compile()

    def __call__(self, source: str, filename: str = "<input>", symbol: str = "single") -> Any:
        return _compile_command(self.compiler, source, filename, symbol, 0)
