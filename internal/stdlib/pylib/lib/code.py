"""The parts of an interactive prompt."""

import sys
from codeop import CommandCompiler, compile_command
from traceback import format_exception

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["InteractiveConsole", "InteractiveInterpreter", "compile_command", "interact"]


class InteractiveInterpreter:
    """Compiles and runs commands in one namespace, and reports their errors."""

    def __init__(self, locals: dict[str, Any] | None = None) -> None:
        self.locals = {"__name__": "__console__", "__doc__": None} if locals is None else locals
        self.compile = CommandCompiler()

    def runsource(self, source: str, filename: str = "<input>", symbol: str = "single") -> bool:
        """Run a command if it is complete. Tell whether it needs more lines."""
        try:
            code = self.compile(source, filename, symbol)
        except (SyntaxError, ValueError, OverflowError):
            self.showsyntaxerror(filename, source=source)
            return False
        if code is not None:
            self.runcode(code)
        return code is None

    def runcode(self, code: Any) -> None:
        """Run code, and report any exception but SystemExit."""
        try:
            exec(code, self.locals)
        except SystemExit:
            raise
        except BaseException:
            self.showtraceback()

    def showsyntaxerror(self, filename: str | None = None, **kwargs: Any) -> None:
        """Report the syntax error that is being handled."""
        error: Any = sys.exception()
        if filename and isinstance(error, SyntaxError):
            error.filename = filename
        self._report(error.with_traceback(None))

    def showtraceback(self) -> None:
        """Report the exception that is being handled, without the frame that caught it."""
        error: Any = sys.exception()
        self._report(error.with_traceback(error.__traceback__.tb_next))

    def _report(self, error: BaseException) -> None:
        details = sys.last_type, sys.last_value, sys.last_traceback = type(error), error, error.__traceback__
        sys.last_exc = error
        if sys.excepthook is sys.__excepthook__:
            self.write("".join(format_exception(error)))
            return
        try:
            sys.excepthook(*details)
        except SystemExit:
            raise
        except BaseException as failure:
            failure.__context__ = None
            failure.__traceback__ = failure.__traceback__ and failure.__traceback__.tb_next
            print("Error in sys.excepthook:", file=sys.stderr)
            sys.__excepthook__(type(failure), failure, failure.__traceback__)
            print("\nOriginal exception was:", file=sys.stderr)
            sys.__excepthook__(*details)

    def write(self, data: str) -> None:
        """Show the text of an error."""
        sys.stderr.write(data)


class InteractiveConsole(InteractiveInterpreter):
    """An interpreter that prompts for lines. With local_exit, exit() and quit() leave only the console."""

    def __init__(self, locals: Any = None, filename: str = "<console>", *, local_exit: bool = False) -> None:
        super().__init__(locals)
        self.filename, self.local_exit = filename, local_exit
        self.resetbuffer()

    def resetbuffer(self) -> None:
        """Drop the lines of an unfinished command."""
        self.buffer: list[str] = []

    def push(self, line: str, filename: str | None = None, _symbol: str = "single") -> bool:
        """Add a line, and run the command if that completes it. Tell whether it needs more."""
        self.buffer.append(line)
        if not (more := self.runsource("\n".join(self.buffer), filename or self.filename, _symbol)):
            self.resetbuffer()
        return more

    def raw_input(self, prompt: str = "") -> str:
        """Prompt for a line."""
        return input(prompt)

    def interact(self, banner: str | None = None, exitmsg: str | None = None) -> None:
        """Prompt for commands and run them, until the input ends."""
        name = type(self).__name__
        if banner is None:
            banner = f"Python {sys.version} on {sys.platform}\n({name})"
        if exitmsg is None:
            exitmsg = f"now exiting {name}..."
        added = {key: text for key, text in [("ps1", ">>> "), ("ps2", "... ")] if not hasattr(sys, key)}
        vars(sys).update(added)
        if banner:
            self.write(banner + "\n")
        try:
            self._prompt()
        finally:
            for key in added:
                vars(sys).pop(key, None)
            if exitmsg:
                self.write(exitmsg + "\n")

    def _prompt(self) -> None:
        more = False
        while True:
            try:
                more = self.push(self.raw_input(sys.ps2 if more else sys.ps1))  # type: ignore[arg-type]
            except KeyboardInterrupt:
                self.write("\nKeyboardInterrupt\n")
                self.resetbuffer()
                more = False
            except (EOFError, SystemExit) as end:
                if isinstance(end, SystemExit) and not self.local_exit:
                    raise
                self.write("\n")
                return


def interact(
    banner: str | None = None, readfunc: Any = None, local: Any = None, exitmsg: str | None = None,
    local_exit: bool = False,
) -> None:
    """Run a console. readfunc, if given, reads its lines."""
    console = InteractiveConsole(local, local_exit=local_exit)
    if readfunc is not None:
        console.raw_input = readfunc  # type: ignore[method-assign]
    console.interact(banner, exitmsg)
