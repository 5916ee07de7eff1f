import argparse
import sys

sys.stderr = sys.stdout
common = argparse.ArgumentParser(add_help=False)
common.add_argument("-v", "--verbose", action="count", default=0, help="say more; repeat it to be told a great deal more")
parser = argparse.ArgumentParser(
    "tool", description="Work on %(prog)s files.", epilog="That is all.", parents=[common], color=False,
    formatter_class=lambda prog: argparse.ArgumentDefaultsHelpFormatter(prog, width=70),
)
parser.add_argument("--version", action="version", version="%(prog)s 1.0")
parser.add_argument("--colour", action=argparse.BooleanOptionalAction)
parser.add_argument("--size", nargs=2, type=int, metavar=("W", "H"), help="in pixels")
formats = parser.add_argument_group("formats", "Choose one.").add_mutually_exclusive_group()
formats.add_argument("--json", action="store_true")
formats.add_argument("--csv", nargs="?", const=",", choices=",;")
commands = parser.add_subparsers(dest="command", required=True, help="what to do")
copy = commands.add_parser("copy", aliases=["cp"], help="copy files")
copy.add_argument("sources", nargs="+")
copy.add_argument("target")
copy.add_argument("-x", action="append", type=float)
copy.set_defaults(kind="transfer")
commands.add_parser("run").add_argument("rest", nargs=argparse.REMAINDER)

for line in (
    "-h", "cp -h", "--version", "-vv --no-col --size 1 2 cp a b c -x-1 -x=2", "--csv=; copy -- -a b", "run ls -l",
    "", "--ver", "--size 1", "--size a b", "--json --csv", "move", "cp a", "cp a b --what",
):
    try:
        print(parser.parse_args(line.split()))
    except SystemExit as stop:
        print("exit", stop.code)
print(copy.parse_known_intermixed_args("a -x 1 b -y".split()))

# A REMAINDER takes options too, and leaves the last operand for the argument after it.
copier = argparse.ArgumentParser()
copier.add_argument("-v", action="store_true")
copier.add_argument("rest", nargs=argparse.REMAINDER)
copier.add_argument("last")
for line in "a -v b c", "a b -v", "-v a -x b -v", "a":
    print(copier.parse_args(line.split()))
