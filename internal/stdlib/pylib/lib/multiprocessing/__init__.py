"""Child processes, which coil does not offer. The questions about the script's own process have answers."""

import os

import _unoffered


class _MainProcess:
    name, daemon, exitcode = "MainProcess", False, None
    pid = ident = os.getpid()


_main = _MainProcess()
cpu_count = os.cpu_count


def current_process() -> _MainProcess:
    return _main


def parent_process() -> None:
    return None


def active_children() -> list[object]:
    return []


def freeze_support() -> None:
    """Do nothing, as everywhere but in a frozen program on Windows."""


_unoffered.declare(
    globals(), "child processes",
    errors="ProcessError AuthenticationError:ProcessError BufferTooShort:ProcessError TimeoutError:ProcessError",
    classes="""Array Barrier BoundedSemaphore Condition Event JoinableQueue Lock Manager Pipe Pool Process Queue RLock
        RawArray RawValue Semaphore SimpleQueue Value""",
    functions="""get_all_start_methods get_context get_logger get_start_method log_to_stderr
        set_executable set_forkserver_preload set_start_method""",
)
