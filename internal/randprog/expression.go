package randprog

import (
	"fmt"
	"slices"
)

// function picks a closure in scope that may be used at least as widely as r.
func (w *writer) function(k kind, r reach) (function, bool) {
	fit := slices.DeleteFunc(slices.Clone(w.functions), func(f function) bool { return f.kind != k || f.reach < r })
	if len(fit) == 0 {
		return function{}, false
	}
	return fit[w.IntN(len(fit))], true
}

// use returns an int computed with f.
func (w *writer) use(f function, depth int) string {
	switch {
	case f.kind != plain:
		return fmt.Sprintf("drive(%s(%s), %s)", f.name, w.number(depth), w.number(0))
	case f.reach == escaping && w.oneIn(2):
		return "keep(" + f.name + ")"
	case f.reach >= lent && w.oneIn(2):
		return w.lend(f.name, depth)
	}
	return f.name + w.pick("(", "(", "(", "(x=") + w.number(depth) + ")"
}

func (w *writer) lend(function string, depth int) string {
	return fmt.Sprintf(w.pick(
		"apply(%s, %s)", "relay(%[2]s, function=%[1]s)", "min((3, %[2]s), key=%[1]s)", "sorted([2, %[2]s], key=%[1]s)[0]",
		"max((n for n in (1, 2)), key=%s, default=%s)",
	), function, w.number(depth))
}

// inner writes an expression of a lambda or comprehension that binds name.
func (w *writer) inner(name string, walrus bool, write func() string) string {
	saved := w.scope
	if w.kind == class {
		w.readable = w.outer
	}
	w.readable = append(slices.Clone(w.readable), name, name)
	w.noWalrus, w.noSuspension = w.noWalrus || !walrus || w.kind == class, true
	defer func() { w.scope = saved }()
	return write()
}

func (w *writer) lambda(depth int) string {
	return w.inner("x", false, func() string { return "lambda x: tick() or " + w.number(depth) })
}

func (w *writer) iterable() string {
	saved := w.noWalrus
	w.noWalrus = true
	defer func() { w.noWalrus = saved }()
	if f, ok := w.function(generator, called); ok && w.oneIn(3) {
		return f.name + "(1)"
	}
	return w.pick("range(3)", "(1, 4)", "range("+w.number(0)+" % 3)", "[2, "+w.number(1)+"]")
}

// comprehension returns the inside of one, with the element that element writes.
func (w *writer) comprehension(depth int, element func() string) string {
	name, iterable := w.fresh("i"), w.iterable()
	shadows := w.oneIn(8) && !w.Portable
	if shadows {
		name = w.target()
	}
	return w.inner(name, !shadows, func() string {
		text := element() + " for " + name + " in " + iterable
		if w.oneIn(5) {
			text += " for " + w.fresh("i") + " in " + w.iterable()
		}
		if w.oneIn(3) {
			text += " if " + w.condition(depth)
		}
		return text
	})
}

func (w *writer) condition(depth int) string {
	switch w.IntN(6) {
	case 0:
		return w.number(depth) + " < " + w.number(0) + " <= " + w.number(depth)
	case 1:
		return w.number(depth) + w.pick(" and ", " or ", " and not ") + w.number(depth)
	case 2:
		return w.number(depth) + " > " + w.number(depth)
	}
	return w.number(depth) + " % 2"
}

// number returns an expression whose value is an int.
func (w *writer) number(depth int) string {
	if depth <= 0 {
		if len(w.readable) == 0 || w.oneIn(5) {
			return fmt.Sprint(w.IntN(9))
		}
		return w.variable(w.readable)
	}
	depth--
	operand := func() string { return w.number(depth) }
	switch n := w.IntN(36); {
	case w.leaf && n >= 18 && n <= 24 || w.tame && (n == 21 || n == 24):
		return "len(log([" + w.comprehension(depth, operand) + "]))"
	case n < 7:
		return "(" + operand() + w.pick(" + ", " - ", " + ", " or ", " and ") + operand() + ")"
	case n < 15 && len(w.functions) > 0:
		return w.use(w.functions[w.IntN(len(w.functions))], depth)
	case n < 17 && !w.noWalrus:
		return "(" + w.target() + " := " + operand() + ")"
	case n == 17:
		return "(" + operand() + " if " + w.condition(depth) + " else " + operand() + ")"
	case n < 21:
		return fmt.Sprintf(w.pick(
			"sum(%s)", "sum(%s)", "sum((%s), 1)", "+any(%s)", "+all(%s)", "min((%s), default=0)", "max((%s), default=0)",
			"len(set(%s))", "len(log(tuple(%s)))", "len(log(sorted(%s)))", "len(log([%s]))", "len(log([%s]))",
		), w.comprehension(depth, operand))
	case n == 21:
		return "len([" + w.comprehension(depth, func() string { return "keep(" + w.lambda(depth) + ")" }) + "])"
	case n < 24:
		return w.lend(w.lambda(depth), depth)
	case n == 24:
		return "keep(" + w.lambda(depth) + ")"
	case n == 25:
		return w.pick("call_kept(", "(0 + operand + ") + operand() + ")"
	case n == 26 && w.oneIn(2):
		return "fail(" + operand() + ")"
	case n < 32 && !w.noSuspension && (w.kind == generator || w.kind == coroutine):
		return w.suspension(operand())
	}
	return w.number(0)
}

func (w *writer) suspension(value string) string {
	f, delegates := w.function(w.kind, called)
	switch delegates = delegates && w.oneIn(2); {
	case w.kind == generator && delegates:
		return "((yield from " + f.name + "(" + value + ")) or 0)"
	case w.kind == generator:
		return "((yield " + value + ") or 0)"
	case delegates:
		return "(await " + f.name + "(" + value + "))"
	}
	return "(await Pause(" + value + "))"
}
