import cmd
import io


class Shell(cmd.Cmd):
    intro, use_rawinput = "Hello", False

    def do_add(self, numbers):
        """Add numbers.

        Any number of them."""
        print(sum(map(int, numbers.split())))

    def do_shell(self, line):
        print("shell", line)

    def help_rules(self):
        print("none")

    def do_EOF(self, line):
        return True


shell = Shell(stdin=io.StringIO("add 1 2\n\n?\nhelp add\n?rules\nhelp odd\n!ls -l\nodd 1\n+\n"))
shell.cmdqueue.append("add 5")
shell.cmdloop()
print(shell.parseline(" add,1 "), shell.completenames("a"), sorted(shell.complete_help("")))
for width in 4, 20, 80:
    shell.columnize([str(7**n) for n in range(7)], width)
