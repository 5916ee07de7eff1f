"""Line-oriented command interpreters."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Cmd"]

PROMPT = "(Cmd) "
IDENTCHARS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"


class Cmd:
    """Reads lines, and gives each to the method do_WORD for its first word."""

    prompt, identchars, ruler, lastcmd = PROMPT, IDENTCHARS, "=", ""
    intro: Any = None
    use_rawinput: Any = 1
    doc_leader = ""
    doc_header = "Documented commands (type help <topic>):"
    misc_header = "Miscellaneous help topics:"
    undoc_header = "Undocumented commands:"
    nohelp = "*** No help on %s"

    def __init__(self, completekey: str | None = "tab", stdin: Any = None, stdout: Any = None) -> None:
        self.completekey = completekey
        self.stdin = sys.stdin if stdin is None else stdin
        self.stdout = sys.stdout if stdout is None else stdout
        self.cmdqueue: list[str] = []

    def __say(self, text: object = "") -> None:
        self.stdout.write(f"{text}\n")

    def __next_line(self) -> str:
        if self.cmdqueue:
            return self.cmdqueue.pop(0)
        if self.use_rawinput:
            try:
                return input(self.prompt)
            except EOFError:
                return "EOF"
        self.stdout.write(self.prompt)
        self.stdout.flush()
        return (self.stdin.readline() or "EOF").rstrip("\r\n")

    def cmdloop(self, intro: Any = None) -> None:
        """Run commands until one gives a true result."""
        self.preloop()
        if intro is not None:
            self.intro = intro
        if self.intro:
            self.__say(self.intro)
        while True:
            line = self.precmd(self.__next_line())
            if self.postcmd(self.onecmd(line), line):
                break
        self.postloop()

    def preloop(self) -> None:
        """Called before the first command."""

    def postloop(self) -> None:
        """Called after the last command."""

    def precmd(self, line: str) -> str:
        return line

    def postcmd(self, stop: Any, line: str) -> Any:
        return stop

    def parseline(self, line: str) -> tuple[Any, Any, str]:
        """Return the command, its argument and the whole line. The first two are None if there is no command."""
        line = line.strip()
        if line.startswith("?"):
            line = "help " + line[1:]
        elif line.startswith("!") and hasattr(self, "do_shell"):
            line = "shell " + line[1:]
        elif line[:1] in ("", "!"):
            return None, None, line
        rest = line.lstrip(self.identchars)
        return line[: len(line) - len(rest)], rest.strip(), line

    def onecmd(self, line: str) -> Any:
        command, argument, line = self.parseline(line)
        if not line:
            return self.emptyline()
        if command is not None:
            self.lastcmd = "" if line == "EOF" else line
        action = getattr(self, "do_" + command, None) if command else None
        return self.default(line) if action is None else action(argument)

    def emptyline(self) -> Any:
        return self.onecmd(self.lastcmd) if self.lastcmd else None

    def default(self, line: str) -> Any:
        self.__say(f"*** Unknown syntax: {line}")

    def get_names(self) -> list[str]:
        return dir(type(self))

    def __words(self, prefix: str, start: str = "") -> list[str]:
        return sorted({name.removeprefix(prefix) for name in self.get_names() if name.startswith(prefix + start)})

    def completedefault(self, *ignored: Any) -> list[str]:
        return []

    def completenames(self, text: str, *ignored: Any) -> list[str]:
        return self.__words("do_", text)

    def complete_help(self, *args: Any) -> list[str]:
        return sorted({*self.completenames(*args), *self.__words("help_", args[0])})

    def do_help(self, arg: str) -> Any:
        """List available commands with "help" or detailed help with "help cmd"."""
        if not arg:
            self.__list_help()
        elif hasattr(self, "help_" + arg):
            getattr(self, "help_" + arg)()
        elif hasattr(self, "do_" + arg) and (text := getattr(self, "do_" + arg).__doc__):
            from inspect import cleandoc

            self.__say(cleandoc(text))
        else:
            self.__say(self.nohelp % (arg,))

    def __list_help(self) -> None:
        commands, topics = self.__words("do_"), self.__words("help_")
        explained = [word for word in commands if word in topics or getattr(self, "do_" + word).__doc__]
        self.__say(self.doc_leader)
        self.print_topics(self.doc_header, explained, 15, 80)
        self.print_topics(self.misc_header, [word for word in topics if word not in commands], 15, 80)
        self.print_topics(self.undoc_header, [word for word in commands if word not in explained], 15, 80)

    def print_topics(self, header: str, cmds: list[str], cmdlen: int, maxcol: int) -> None:
        if cmds:
            self.__say(header)
            if self.ruler:
                self.__say(self.ruler * len(header))
            self.columnize(cmds, maxcol - 1)
            self.__say()

    def columnize(self, list: Any, displaywidth: int = 80) -> None:
        """Write strings down columns, in as few rows as fit."""
        if not list:
            return self.__say("<empty>")
        if wrong := [str(i) for i, item in enumerate(list) if not isinstance(item, str)]:
            raise TypeError(f"list[i] not a string for i in {', '.join(wrong)}")
        for height in range(1, len(list) + 1):
            widths = [max(map(len, list[top : top + height])) for top in range(0, len(list), height)]
            if sum(widths) + 2 * (len(widths) - 1) <= displaywidth:
                break
        if len(widths) == 1:
            widths = [0]
        for row in range(height):
            self.__say("  ".join(map(str.ljust, list[row::height], widths)))
