"""Child processes, which coil does not offer. The records and errors are real, so that tests can fake a run."""

import _lazy
import _unoffered

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class SubprocessError(Exception):
    pass


class _RunError(SubprocessError):
    cmd: Any
    stdout = property(lambda self: self.output, lambda self, value: setattr(self, "output", value))


class CalledProcessError(_RunError):
    def __init__(self, returncode: int, cmd: Any, output: Any = None, stderr: Any = None) -> None:
        self.returncode, self.cmd, self.output, self.stderr = returncode, cmd, output, stderr

    def __str__(self) -> str:
        if not self.returncode or self.returncode > 0:
            return f"Command '{self.cmd}' returned non-zero exit status {self.returncode}."
        from signal import Signals

        number = -self.returncode
        cause = repr(Signals(number)) if number in Signals else f"unknown signal {number}"
        return f"Command '{self.cmd}' died with {cause}."


class TimeoutExpired(_RunError):
    def __init__(self, cmd: Any, timeout: float, output: Any = None, stderr: Any = None) -> None:
        self.cmd, self.timeout, self.output, self.stderr = cmd, timeout, output, stderr

    def __str__(self) -> str:
        return f"Command '{self.cmd}' timed out after {self.timeout} seconds"


class CompletedProcess:
    def __init__(self, args: Any, returncode: int, stdout: Any = None, stderr: Any = None) -> None:
        self.args, self.returncode, self.stdout, self.stderr = args, returncode, stdout, stderr

    def __repr__(self) -> str:
        streams = [f", {name}={vars(self)[name]!r}" for name in ("stdout", "stderr") if vars(self)[name] is not None]
        return f"{type(self).__name__}(args={self.args!r}, returncode={self.returncode!r}{''.join(streams)})"

    def check_returncode(self) -> None:
        if self.returncode:
            raise CalledProcessError(self.returncode, self.args, self.stdout, self.stderr)

    __class_getitem__ = _lazy.class_getitem


_unoffered.declare(
    globals(), "child processes", classes="Popen", constants="PIPE=-1 STDOUT=-2 DEVNULL=-3",
    functions="call check_call check_output getoutput getstatusoutput list2cmdline run",
)
