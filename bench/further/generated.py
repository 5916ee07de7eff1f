"""Writes small sources and compiles them, as record classes, template engines and formula cells do."""


def record(name, fields):
    own = ", ".join(f"self.{field}" for field in fields)
    other = own.replace("self.", "other.")
    lines = [f"def __init__(self, {', '.join(fields)}):"]
    lines += [f"    self.{field} = {field}" for field in fields]
    lines += ["def __repr__(self):", f"    return '{name}' + repr(({own},))"]
    for method, operator in ("eq", "=="), ("lt", "<"), ("le", "<="):
        lines += [
            f"def __{method}__(self, other):",
            "    if other.__class__ is not self.__class__:",
            "        return NotImplemented",
            f"    return ({own},) {operator} ({other},)",
        ]
    methods = {}
    exec("\n".join(lines), {}, methods)
    return type(name, (), methods)


def template(text):
    lines = ["def render(rows):", "    for row in rows:"]
    for i, part in enumerate(text.split("|")):
        lines.append(f"        yield str(row.{part})" if i % 2 else f"        yield {part!r}")
    names = {}
    exec(compile("\n".join(lines), "<template>", "exec"), names)
    return names["render"]


total = 0
for n in range(600):
    fields = [f"f{i}" for i in range(2 + n % 6)]
    cls = record(f"Record{n}", fields)
    rows = [cls(*range(k, k + len(fields))) for k in range(3)]
    total += rows[0] == rows[1]
    total += len("".join(template("".join(f"<td>|{field}|" for field in fields))(rows)))
print(total, rows[0])

cells = {"a": 3, "b": 4}
print(sum(eval(f"a * {n} + max(b, {n % 7}) - (a if {n} % 2 else b)", cells) for n in range(8000)))
