# A finite-domain constraint solver: sets, small classes, properties and backtracking.
class Variable:
    def __init__(self, name, values):
        self.name = name
        self.domain = set(values)
        self.watchers = []

    @property
    def solved(self):
        return len(self.domain) == 1

    @property
    def value(self):
        return next(iter(self.domain))


class Constraint:
    def __init__(self, a, b):
        self.a, self.b = a, b
        a.watchers.append(self)
        b.watchers.append(self)

    def other(self, variable):
        return self.b if variable is self.a else self.a

    def supported(self, source, target):
        return {y for y in target.domain if any(self.allows(x, y) for x in source.domain)}


class Different(Constraint):
    def supported(self, source, target):
        return target.domain - source.domain if source.solved else target.domain


class Apart(Constraint):
    def __init__(self, a, b, gap):
        Constraint.__init__(self, a, b)
        self.gap = gap

    def allows(self, x, y):
        return abs(x - y) != self.gap


def propagate(start, trail):
    pending = [start]
    while pending:
        source = pending.pop(0)
        for constraint in source.watchers:
            target = constraint.other(source)
            domain = constraint.supported(source, target)
            if len(domain) < len(target.domain):
                if not domain:
                    return False
                trail.append((target, target.domain))
                target.domain = domain
                if target not in pending:
                    pending.append(target)
    return True


def solutions(variables):
    unsolved = [v for v in variables if not v.solved]
    if not unsolved:
        yield tuple(v.value for v in variables)
        return
    variable = min(unsolved, key=lambda v: len(v.domain))
    for value in sorted(variable.domain):
        trail = [(variable, variable.domain)]
        variable.domain = {value}
        if propagate(variable, trail):
            yield from solutions(variables)
        for changed, domain in reversed(trail):
            changed.domain = domain


def main():
    size = 10
    variables = [Variable(f"v{i}", range(size)) for i in range(size)]
    for i, a in enumerate(variables):
        for j in range(i + 1, size):
            Different(a, variables[j])
            Apart(a, variables[j], j - i)
    found = list(solutions(variables))
    print(len(found), min(found))


main()
