import code
import codeop
import io
import linecache
import token
import tokenize
from pathlib import Path

for source in [
    "if x:\r\n\ty **= 0x_f + 1.e3j  # note\r\n\r\nz", "s = rb'''a\n\\'''' \\\n 'é'\n# last", "(1,\n 2)) $ <> 0777",
    "f'a{{{x!r:>{w}}\\N{DASH}b' t\"\"\"{y=}\n\"\"\"", "'open", "'''open\n", "(\n", "1_", "if x:\n  a\n b\n", "f'}'",
]:
    try:
        tokens = list(tokenize.generate_tokens(io.StringIO(source, "").readline))
    except (tokenize.TokenError, SyntaxError) as error:
        print(type(error).__name__, error.args[0])
        continue
    print(ascii([(token.tok_name[t.exact_type], t.string, *t.start, *t.end) for t in tokens]))
    print(tokenize.untokenize(tokens) == source, ascii(tokenize.untokenize(t[:2] for t in tokens)))

lines = iter(["x = 1\n", "'never reached"])
print(next(tokenize.generate_tokens(lines.__next__)), list(lines))
for data in b"\xef\xbb\xbfx\n", b"#!python\n# coding: Latin_1\n'\xe9'", b"x\n# coding: ascii\n", b"# coding: no\n", b"\xff":
    try:
        print(tokenize.detect_encoding(io.BytesIO(data).readline))
    except SyntaxError as error:
        print(error)

Path("saved.py").write_bytes(b"# coding: latin-1\r\nword = '\xe9'")
print(ascii(linecache.getlines("saved.py")), repr(linecache.getline("saved.py", 3)))
Path("saved.py").write_text("changed\n")
linecache.checkcache()
with tokenize.open("saved.py") as file:
    print(linecache.getlines("saved.py") == list(file))

for source in "", "x = 1", "if x:", "if x: pass", "if x: pass\n", "try:\n a\n", "(1,", "'''", "x \\", "def f(:", "1 +":
    try:
        print(repr(source), type(codeop.compile_command(source)).__name__)
    except SyntaxError:
        print(repr(source), "SyntaxError")


class Console(code.InteractiveConsole):
    typed = iter(["def f(x: absent):", "    return 1 / x", "", "f(4)", "f(0)", "1 +"])

    def raw_input(self, prompt):
        for line in self.typed:
            print(prompt + line)
            return line
        raise EOFError

    def write(self, data):
        print(data.splitlines()[-1])


Console().interact("hello")
