import getopt, shlex

words = "-ab1 x --verb --out f -c --level=2 y -- -z".split()
for read, short in (getopt.getopt, "ab:c::"), (getopt.gnu_getopt, "ab:c::"), (getopt.gnu_getopt, "-ab:c::"):
    print(read(words, short, ["verbose", "out=", "level=?"]))
for word in "-q", "-b", "--a", "--all=1":
    try:
        getopt.getopt([word], "b:", ["all", "any"])
    except getopt.GetoptError as error:
        print(error, error.opt)

line = "a && b;c 'd e'f \"g\\\"h\" ~/i-j '' # comment\nk>l"
for options in {}, {"posix": True}, {"posix": True, "punctuation_chars": True}:
    lexer = shlex.shlex(line, **options)
    print(list(lexer), lexer.lineno)
lexer = shlex.shlex("one include two three", "main")
lexer.source, lexer.sourcehook = "include", lambda name: (name, "inner words")
lexer.push_token("zero")
print([(token, lexer.error_leader()) for token in lexer])
