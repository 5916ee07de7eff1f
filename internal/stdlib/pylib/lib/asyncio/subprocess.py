"""Child processes, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "child processes",
    classes="Process SubprocessStreamProtocol", constants="PIPE=-1 STDOUT=-2 DEVNULL=-3",
    functions="create_subprocess_exec create_subprocess_shell",
)
