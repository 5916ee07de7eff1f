"""CPython's bytecode, which coil does not offer."""

from opcode import EXTENDED_ARG, HAVE_ARGUMENT, cmp_op, opmap, opname  # noqa: F401

import _unoffered

_unoffered.declare(
    globals(), "CPython's bytecode",
    classes="Bytecode Instruction",
    functions="code_info dis disassemble distb findlabels findlinestarts get_instructions show_code stack_effect",
)
