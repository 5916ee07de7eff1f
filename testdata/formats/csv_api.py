import csv
import io


def attempt(f, *args, **kwargs):
    try:
        print(ascii(f(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, ascii(str(e)), *getattr(e, "__notes__", ()))


def read(lines, **options):
    return list(csv.reader(lines, **options))


def write(row, **options):
    file = io.StringIO()
    csv.writer(file, **options).writerow(row)
    return file.getvalue()


attempt(read, ['a,"b ""c""\r\n', 'd",é\r\n', "\n", ',"x"y,', '"open'])
attempt(read, ["a\\;b; c\\\n", "d"], delimiter=";", escapechar="\\", skipinitialspace=True)
for quoting in range(6):
    attempt(read, [',"",1'], quoting=quoting)
    attempt(write, [1, None, "", 'a"é', "b,c"], quoting=quoting, escapechar="\\")
attempt(read, ['"a"b'], strict=True)
attempt(read, ['"a'], strict=True)
attempt(read, ["a\rb"])
attempt(read, [b"a"])
attempt(read, ["a" * 131073])
attempt(write, [""])
attempt(write, ["a,b"], quoting=csv.QUOTE_NONE)
attempt(write, ["a", "b→c"], delimiter="→", dialect="unix")
for options in {"delimiter": "ab"}, {"quotechar": ","}, {"dialect": "x"}, {"quoting": 9}, {"other": 1}:
    attempt(read, [], **options)
rows = csv.DictReader(io.StringIO("a,b\n1\n\n1,2,3\n"), restkey="more")
print(list(rows), rows.fieldnames, rows.line_num)
file = io.StringIO()
out = csv.DictWriter(file, ["a", "b"])
out.writeheader()
out.writerows([{"b": 1.5}])
attempt(file.getvalue)
attempt(out.writerow, {"c": 1})
for sample in "name;price\nab;1,5\ncde;2\n", "'a b'| 'it''s'\n1| 2\n", "x\ty\r\n1\t2\r\n":
    dialect = csv.Sniffer().sniff(sample)
    print(repr(dialect.delimiter), dialect.quotechar, dialect.doublequote, csv.Sniffer().has_header(sample))
