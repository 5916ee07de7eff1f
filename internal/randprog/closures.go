package randprog

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A writer makes one program of the family Closures. Every value in it is an int or a function of one
// int, and every call spends fuel, so it ends; but it may well read a variable that is unbound.
type writer struct {
	*rand.Rand
	text  strings.Builder
	depth int // of indentation
	names int
	room  int // compound statements and closures that may still be written
	// tame makes no closure escape, which would otherwise put most variables in cells.
	tame bool
	Options
	scope
}

// A scope is what the code being written may use.
type scope struct {
	kind      kind
	nesting   int
	readable  []string // ints
	writable  []string
	outer     []string // ints of enclosing functions
	functions []function
	own       int // functions[own:] are bound in this scope

	inLoop, noWalrus, noSuspension bool
	leaf                           bool // it makes no closure, so it may be inlined
}

type kind int

const (
	plain kind = iota
	generator
	coroutine
	class
)

// A function is a name for a closure. Its reach limits how it is used, so that every placement is common.
type function struct {
	name  string
	kind  kind
	reach reach
}

type reach int

const (
	called reach = iota
	lent
	escaping
)

// borrowers are part of each program, since the compiler lends only to functions of the same file.
const borrowers = `def apply(function, value): return function(value)
def relay(value, function): return apply(function, value) + function(1)
original = {"apply": apply, "min": min, "sum": sum}
`

// closureProgram returns the program of a seed in the family Closures. It prints one line.
func (o Options) closureProgram(seed uint64) string {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 0)), Options: o, room: 10}
	w.tame = w.oneIn(2)
	w.def("main", plain, "x")
	return borrowers + w.text.String() + w.pick("", "rebind(1)\n") + "run(main)\n"
}

func (w *writer) oneIn(n int) bool { return w.IntN(n) == 0 }

func (w *writer) pick(from ...string) string { return from[w.IntN(len(from))] }

func (w *writer) fresh(prefix string) string {
	w.names++
	return fmt.Sprint(prefix, w.names)
}

func (w *writer) line(format string, args ...any) {
	w.text.WriteString(strings.Repeat("    ", w.depth) + fmt.Sprintf(format, args...) + "\n")
}

func (w *writer) indented(body func()) {
	w.depth++
	body()
	w.depth--
}

// suite writes an indented block. What it defines is mostly forgotten after it.
func (w *writer) suite() {
	known := len(w.functions)
	w.indented(func() { w.statements(1 + w.IntN(3)) })
	if !w.oneIn(6) {
		w.functions = w.functions[:known]
	}
}

func (w *writer) statements(n int) {
	for range n {
		w.statement()
	}
}

// body writes the inside of a function or class.
func (w *writer) body(k kind, params []string, statements func()) {
	saved := w.scope
	outer := slices.Clone(w.outer)
	if w.kind != class {
		outer = append(outer, w.writable...)
	}
	w.scope = scope{
		kind: k, nesting: w.nesting + 1, outer: outer, readable: slices.Concat(outer, params), writable: params,
		functions: slices.Clone(w.functions), own: len(w.functions), leaf: w.nesting > 0 && !w.oneIn(3),
	}
	w.indented(func() {
		for range w.IntN(3) {
			if len(outer) == 0 {
				break
			}
			if name := w.variable(outer); !slices.Contains(w.writable, name) {
				w.line("nonlocal %s", name)
				w.writable = append(w.writable, name)
			}
		}
		w.line("tick()")
		for _, name := range w.writable[len(params):] {
			w.line(w.pick("%s += 1", "%s += 1", "log(%s)"), name)
		}
		for range 1 + w.IntN(2) {
			name := w.fresh("v")
			if w.oneIn(20) {
				w.line("if %s: %s = 1", w.number(0), name)
			} else {
				w.line("%s = %d", name, w.IntN(9))
			}
			w.readable, w.writable = append(w.readable, name), append(w.writable, name)
		}
		statements()
	})
	w.scope = saved
}

func (w *writer) def(name string, k kind, params string) {
	w.line("%sdef %s(%s):", map[kind]string{coroutine: "async "}[k], name, params)
	w.body(k, []string{"x"}, func() {
		if k == generator {
			w.line("yield %s", w.number(1))
		}
		switch {
		case w.nesting == 1:
			w.closure()
			w.statements(4 + w.IntN(6))
		case k != plain || w.oneIn(2):
			w.statements(1 + w.IntN(4))
		default:
			w.simple()
		}
		w.line("return %s", w.number(2))
	})
}

func (w *writer) closure() {
	f := function{w.fresh("f"), []kind{plain, plain, plain, plain, generator, coroutine}[w.IntN(6)], reach(w.IntN(4) % 3)}
	if w.tame {
		f.reach = min(f.reach, lent)
	}
	if own := w.functions[w.own:]; len(own) > 0 && w.oneIn(8) {
		f = own[w.IntN(len(own))]
	}
	if w.oneIn(6) && w.kind != class { // it may call itself
		w.functions = append(w.functions, f)
	}
	if f.kind == plain && w.oneIn(4) {
		w.line("%s = %s", f.name, w.lambda(2))
	} else {
		if f.reach == escaping && w.oneIn(3) {
			w.line("@forwarding")
		}
		w.def(f.name, f.kind, w.pick("x", "x", "x=2", "x, *, unused=1", "x="+w.number(0)))
	}
	if w.kind != class {
		w.functions = append(w.functions, f)
	}
	w.line("log(%s + %s)", w.number(0), w.use(f, 1))
	if w.oneIn(3) {
		w.line("log(%s - (0 + operand))", w.number(0))
	}
}

func (w *writer) statement() {
	n := w.IntN(26) - 2
	if w.depth > 6 || w.room <= 0 || n > 15 {
		w.simple()
		return
	}
	if w.oneIn(2) && w.kind != class { // a variable with few bindings, which may be copied
		defer func(readable, writable []string) { w.readable, w.writable = readable, writable }(w.readable, w.writable)
		name := w.fresh("v")
		w.line("%s = %s", name, w.number(0))
		w.readable, w.writable = append(slices.Clip(w.readable), name), append(slices.Clip(w.writable), name)
	}
	switch w.room--; {
	case n < 6 && w.nesting < 4 && !w.leaf:
		w.closure()
	case n < 8:
		w.line("if %s:", w.condition(2))
		if w.suite(); w.oneIn(2) {
			w.line("else:")
			w.suite()
		}
	case n < 11:
		w.loop()
	case n < 13:
		w.try()
	case n == 13:
		w.line("with Manager(%s)%s:", w.number(1), w.pick("", " as "+w.target()))
		w.suite()
	case n == 14 && w.nesting < 3 && !w.leaf && !w.tame:
		w.line("class %s:", w.fresh("C"))
		w.body(class, nil, func() { w.statements(2) })
	case n == 15:
		w.line("match %s, %s:", w.number(1), w.number(1))
		w.indented(func() {
			w.line("case [0 | 1, %s] if %s:", w.target(), w.condition(1))
			w.suite()
			w.line("case [%s, *_]:", w.target())
			w.suite()
		})
	default:
		w.simple()
	}
}

// variable picks a name, the newest most often, so that uses meet.
func (w *writer) variable(names []string) string {
	if w.oneIn(3) {
		return names[len(names)-1]
	}
	return w.pick(names...)
}

func (w *writer) target() string { return w.variable(w.writable) }

func (w *writer) loop() {
	if f, ok := w.function(generator, called); ok && w.oneIn(2) {
		w.line("for %s in %s(%s):", w.target(), f.name, w.number(1))
	} else if w.oneIn(4) {
		w.line("while tick() or fuel %% 4 and %s:", w.condition(1))
	} else {
		w.line("for %s in %s:", w.target(), w.pick("range(3)", "(1, 2)", "range("+w.number(0)+" % 3)"))
	}
	outer := w.inLoop
	w.inLoop = true
	w.suite()
	if w.inLoop = outer; w.oneIn(5) {
		w.line("else:")
		w.suite()
	}
}

func (w *writer) try() {
	w.line("try:")
	w.suite()
	if w.oneIn(2) {
		w.indented(func() { w.line("fail(%s)", w.pick("4", w.number(0))) })
	}
	handled := !w.oneIn(3)
	if handled {
		name := w.pick("error", "error", w.fresh("error"))
		w.line("except %s as %s:", w.pick("Exception", "Exception", "ValueError", "NameError"), name)
		w.indented(func() { w.line(w.pick("note(%s)", "note(%s)", "apply(lambda x: note(%s) or 0, 0)"), name) })
		if w.suite(); w.oneIn(4) {
			w.line("else:")
			w.suite()
		}
	}
	if !handled || w.oneIn(3) {
		outer := w.noSuspension
		w.noSuspension = outer || w.Portable
		w.line("finally:")
		w.suite()
		w.noSuspension = outer
	}
}

func (w *writer) simple() {
	switch n := w.IntN(40); {
	case n < 8:
		w.line("%s = %s", w.target(), w.number(2))
	case n < 14:
		w.line("%s += %s", w.target(), w.number(2))
	case n < 17:
		w.line("%s, %s = %s, %s", w.target(), w.target(), w.number(1), w.number(2))
	case n == 17:
		w.line("if %s: del %s", w.condition(1), w.target())
	case n < 21 && w.inLoop:
		w.line("if %s: %s", w.condition(1), w.pick("break", "continue"))
	case n < 23 && w.kind != class:
		w.line("if %s: return %s", w.condition(1), w.number(2))
	case n == 23:
		w.line("rebind(%s)", w.number(0))
	case n == 24 && w.oneIn(3) && w.kind != class && w.Introspects:
		w.line("log(locals().get(%q))", w.target())
	case n < 27 && !w.leaf:
		w.line("log([%s])", w.comprehension(0, func() string { return w.lend(w.lambda(0), 0) }))
	case n < 29 && !w.leaf:
		w.line("%s", w.lend(w.lambda(0), 0))
	case n < 32:
		w.line("%s", w.number(2))
	default:
		w.line("log(%s)", w.number(3))
	}
}
