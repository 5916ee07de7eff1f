"""Child processes, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "child processes",
    errors="ProcessError AuthenticationError:ProcessError BufferTooShort:ProcessError TimeoutError:ProcessError",
    classes="""Array Barrier BoundedSemaphore Condition Event JoinableQueue Lock Manager Pipe Pool Process Queue RLock
        RawArray RawValue Semaphore SimpleQueue Value""",
    functions="""active_children cpu_count current_process freeze_support get_all_start_methods get_context get_logger
        get_start_method log_to_stderr parent_process set_executable set_forkserver_preload set_start_method""",
)
