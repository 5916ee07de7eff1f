package scope

import (
	"strings"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/syntax"
)

// Analyze resolves the names of a module. Its error is a *syntax.Error, or the meter's.
func Analyze(mod *syntax.Module, opts Options) (info *Info, err error) {
	a := &analyzer{mod: mod, opts: opts, info: &Info{
		FutureAnnotations: opts.FutureAnnotations,
		DropAnnotations:   opts.DropAnnotations,
		scopes:            map[syntax.Node]*Scope{},
		lazy:              map[syntax.Expr]*Scope{},
	}}
	if opts.Meter == nil {
		a.opts.Meter = meter.None{}
	}
	if opts.Arena == nil {
		a.opts.Arena = new(Arena)
	}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			info, err = nil, r.err
		default:
			panic(r)
		}
	}()
	a.futureImports()
	a.info.Module = a.newScope(Module, mod, "<module>")
	a.body(a.info.Module, func() { a.statements(mod.Body) })
	if a.readerAliases != nil && opts.Late { // a def's meaning no longer follows from its own text
		opts.Late = false
		return Analyze(mod, opts)
	}
	a.findAliasedReaders()
	a.resolve(a.info.Module)
	if a.misplaced != nil {
		return nil, a.misplaced
	}
	return a.info, nil
}

// An analyzer walks the tree once, in the order of evaluation, noting what each Scope does with
// each name; resolve then gives the names their meaning. It leaves by panic at the first error.
type analyzer struct {
	mod  *syntax.Module
	opts Options
	info *Info
	context

	futures   int           // how many statements at the top may be __future__ imports
	misplaced *syntax.Error // the first error that yields to those about names, as in CPython
	symbols   int           // how many have been made
	outermost *Scope        // the def around this point that is in no other, if Options.Late is set
	skimming  bool          // inside a Late def

	readerAliases map[string]bool // see noteAlias
}

// A context says where the walk is.
type context struct {
	scope       *Scope
	inIterable  bool   // of a comprehension; inner scopes inherit it
	inLoop      bool   // with no except* in between
	inStar      bool   // within an except* handler
	conditional bool   // within a compound statement
	place       string // in a TypeVariable scope, what it evaluates

	valueReturn *syntax.Return // the function's first
}

type failure struct{ err error }

func (a *analyzer) fail(at syntax.Node, format string, args ...any) {
	panic(failure{a.mod.Errorf(at.Pos(), format, args...)})
}

// misplace reports a construct in the wrong place, unless the names have an error too.
func (a *analyzer) misplace(at syntax.Node, format string, args ...any) {
	if a.misplaced == nil {
		a.misplaced = a.mod.Errorf(at.Pos(), format, args...)
	}
}

func (a *analyzer) charge(err error) {
	if err != nil {
		panic(failure{err})
	}
}

// newScope adds a child to the current Scope.
func (a *analyzer) newScope(kind Kind, n syntax.Node, name string) *Scope {
	s := a.detachedScope(kind, n, name)
	if s.Parent != nil {
		s.Parent.Children = a.opts.Arena.scopeLists.Append(s.Parent.Children, s)
	}
	return s
}

// detachedScope makes a Scope that its parent does not list, for code that is checked but never run.
func (a *analyzer) detachedScope(kind Kind, n syntax.Node, name string) *Scope {
	const scopeBytes = 800
	a.charge(a.opts.Meter.Reserve(scopeBytes))
	s := a.opts.Arena.scopes.New()
	s.Kind, s.Node, s.Name, s.Parent, s.Frame = kind, n, name, a.scope, s
	if a.scope != nil {
		s.private, s.mangled = a.scope.private, a.scope.mangled
	}
	switch {
	case kind == Comprehension:
		s.Frame = a.scope.Frame
	case kind >= TypeParams && a.scope.Kind == Class:
		s.class = a.scope
	case kind >= TypeParams:
		s.class = a.scope.class
	}
	if kind > TypeParams {
		a.mention(s, ".format", parameter)
	}
	return s
}

// within walks code that is evaluated in s.
func (a *analyzer) within(s *Scope, walk func()) {
	outer := a.context
	a.context = context{scope: s, inIterable: outer.inIterable}
	walk()
	a.context = outer
}

// body is within for the Scope that Info.Of gives for its node.
func (a *analyzer) body(s *Scope, walk func()) {
	if !a.skimming || s.Late {
		a.info.scopes[s.Node] = s
	}
	a.within(s, walk)
}

// mention notes a use of a mangled name. It returns nil if it skims that.
func (a *analyzer) mention(s *Scope, name string, u usage) *symbol {
	if a.skims(name, u) {
		return nil
	}
	sym := s.symbols.find(name)
	if sym == nil {
		const batch, symbolBytes = 32, 160
		if a.symbols++; a.symbols%batch == 1 {
			a.charge(a.opts.Meter.Spend(batch))
			a.charge(a.opts.Meter.Reserve(batch * symbolBytes))
		}
		sym = s.symbols.add(a.opts.Arena, name)
	}
	sym.uses |= u
	return sym
}

// mangle charges for the copy of the class's name, whose length the source chooses.
func (a *analyzer) mangle(name string) string {
	mangled := a.scope.Mangle(name)
	if len(mangled) > len(name) {
		a.charge(a.opts.Meter.Spend(len(mangled) / 16))
		a.charge(a.opts.Meter.Reserve(len(mangled)))
	}
	return mangled
}

// bind notes that the current Scope binds a name.
func (a *analyzer) bind(at syntax.Node, name string, u usage) {
	a.checkAssignable(at, name)
	a.mention(a.scope, a.mangle(name), u)
}

func (a *analyzer) checkAssignable(at syntax.Node, name string) {
	if name == "__debug__" {
		a.fail(at, "cannot assign to __debug__")
	}
}

// declare handles a global or nonlocal statement.
func (a *analyzer) declare(at syntax.Node, names []string, u usage, keyword string) {
	for _, name := range names {
		sym := a.mention(a.scope, a.mangle(name), u)
		switch {
		case sym.has(parameter):
			a.fail(at, "name '%s' is parameter and %s", name, keyword)
		case sym.has(read):
			a.fail(at, "name '%s' is used prior to %s declaration", name, keyword)
		case sym.has(annotated):
			a.fail(at, "annotated name '%s' can't be %s", name, keyword)
		case sym.has(assigned):
			a.fail(at, "name '%s' is assigned to before %s declaration", name, keyword)
		}
		if sym.declared.Line == 0 {
			sym.declared = at.Pos()
		}
		if u == declaredGlobal {
			a.mention(a.info.Module, sym.Name, forcedGlobal)
		}
	}
}

// futureImports reads the __future__ imports that open the module.
func (a *analyzer) futureImports() {
	if _, ok := syntax.Docstring(a.mod.Body); ok {
		a.futures++
	}
	for ; a.futures < len(a.mod.Body); a.futures++ {
		s, ok := a.mod.Body[a.futures].(*syntax.ImportFrom)
		if !ok || !isFuture(s) {
			return
		}
		for _, feature := range s.Names {
			switch feature.Name {
			case "annotations":
				a.info.FutureAnnotations = true
			case "nested_scopes", "generators", "division", "absolute_import", "with_statement",
				"print_function", "unicode_literals", "generator_stop":
			case "braces":
				a.fail(feature, "not a chance")
			case "barry_as_FLUFL":
				a.fail(feature, "future feature barry_as_FLUFL is not supported")
			default:
				a.fail(feature, "future feature %s is not defined", feature.Name)
			}
		}
	}
}

func isFuture(s *syntax.ImportFrom) bool { return s.Level == 0 && s.Module == "__future__" }

// privateName returns what a class's name contributes to mangling.
func privateName(class string) string { return strings.TrimLeft(class, "_") }
