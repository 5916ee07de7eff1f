# optparse reads clusters, abbreviations and typed values, and lays out help.
import optparse


class Parser(optparse.OptionParser):
    def error(self, msg):
        raise ValueError(msg)


parser = Parser("%prog [options] file", prog="tool", version="1", description="Does a job.", epilog="Bye.",
                formatter=optparse.IndentedHelpFormatter(width=60))
parser.add_option("-n", "--number", type="int", default="0x10", help="how many of them there should be, at most [%default]")
parser.add_option("-v", action="count")
parser.add_option("--name", action="append", metavar="WHO")
group = parser.add_option_group("Shapes", "For drawing.")
group.add_option("--point", nargs=2, type=float)
group.add_option("-k", choices=["a", "b"], help=optparse.SUPPRESS_HELP)
group.add_option("-c", action="callback", callback=lambda option, name, value, parser: print(name, parser.rargs))
print(parser.format_help())
for line in "-vvn010 x --nam=a --name b --p 1 2 -c -- -v", "", "--n", "-z", "-k c", "-n x", "--point 1", "--version=1":
    try:
        values, rest = parser.parse_args(line.split())
        print(values, rest)
    except ValueError as error:
        print(error)
for names, settings in (["-v"], {}), (["x"], {}), (["-q"], {"action": "count", "type": "int"}):
    try:
        parser.add_option(*names, **settings)
    except optparse.OptionError as error:
        print(error)
