// Package randprog writes seeded random programs for differential tests.
package randprog

import (
	_ "embed"
	"math/rand/v2"
	"sync"
)

// A Family is a kind of program.
type Family string

const (
	// Closures are programs of ints, dense in closures and generators. They test the compiler.
	Closures Family = "closures"
	// Values are hot loops over every kind of value, during which types, classes, globals and builtins
	// change. They test the quick paths, are written from testdata/values.grammar, and are always portable.
	Values Family = "values"
	// Lifetimes store, alias and drop generators and objects with __del__, and print when each is finalised.
	Lifetimes Family = "lifetimes"
)

// Options vary the programs, and what they print.
type Options struct {
	Family      Family
	Portable    bool // leave out what CPython is known to get wrong, and generators that refuse to close
	Introspects bool // call locals()
	Messages    bool // print each error's message and context
	Tracebacks  bool // print each error's frames and lines
}

var (
	//go:embed testdata/closures.py
	closuresPrelude string
	//go:embed testdata/values.py
	valuesPrelude string
	//go:embed testdata/values.grammar
	valuesRules string
	//go:embed testdata/lifetimes.py
	lifetimesPrelude string
	//go:embed testdata/lifetimes.grammar
	lifetimesRules string

	lifetimesGrammar = sync.OnceValue(func() grammar { return parseGrammar(lifetimesRules) })
	valuesGrammar    = sync.OnceValue(func() grammar { return parseGrammar(valuesRules) })
)

const noteMessages = `
def note(error, note=note):
    note(error)
    trace.append((str(error), error.__context__.__class__.__name__))
`

const noteTracebacks = `
def note(error, note=note):
    note(error)
    entry = error.__traceback__
    while entry:
        trace.append((entry.tb_frame.f_code.co_name, entry.tb_lineno))
        entry = entry.tb_next
`

// Prelude returns what must run before a program, in the same globals.
func (o Options) Prelude() string {
	text := closuresPrelude
	switch o.Family {
	case Values:
		text = valuesPrelude
	case Lifetimes:
		text = lifetimesPrelude
	}
	if o.Messages {
		text += noteMessages
	}
	if o.Tracebacks {
		text += noteTracebacks
	}
	return text
}

// Program returns the program of a seed.
func (o Options) Program(seed uint64) string {
	switch o.Family {
	case Values:
		return valuesGrammar().derive("program", rand.New(rand.NewPCG(seed, 1))) + "\n"
	case Lifetimes:
		return lifetimesGrammar().derive("program", rand.New(rand.NewPCG(seed, 2))) + "\n"
	}
	return o.closureProgram(seed)
}
