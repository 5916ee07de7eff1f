# fileinput and filecmp.
import filecmp, fileinput, os, pathlib


def show(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))


for name, text in {"l/same": "1\n2\n", "r/same": "1\n2\n", "l/differs": "a", "r/differs": "bb", "l/only": "", "l/d/x": "", "r/d/y": "", "l/odd": "", "r/odd/z": ""}.items():
    os.makedirs(os.path.dirname(name), exist_ok=True)
    pathlib.Path(name).write_text(text)
filecmp.dircmp("l", "r", shallow=False).report_full_closure()
print(filecmp.cmpfiles("l", "r", ["same", "differs", "only"]))
with fileinput.input(["l/same", "l/only", "l/differs"]) as lines:
    print([(line, fileinput.filename(), lines.lineno(), fileinput.filelineno(), lines.isfirstline()) for line in lines])
for line in fileinput.input(["l/same", "r/differs"], inplace=True, backup=".old"):
    print("> " + line, end="")
fileinput.close()
show(lambda: [open(name).read() for name in ("l/same", "l/same.old", "r/differs")])
show(fileinput.lineno)
