// Package lower rewrites a module as flat Python: each closure becomes a top-level function and an
// explicit environment, and each generator or coroutine a state record and a step function.
//
// Invariant: the result prints what the original prints. What cannot be kept is refused.
//
// The tree is rewritten in place, each node once. A generated node has no position, which is how
// the rewriting knows to leave it alone.
package lower

import (
	"fmt"
	"slices"

	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/importer"
	"github.com/coil/coil/internal/syntax"
)

// A Refusal names a construct that has no faithful flat form.
type Refusal struct {
	File   string
	Line   int
	Reason string
}

func (r *Refusal) Error() string {
	return fmt.Sprintf("%s:%d: cannot lower %s", r.File, r.Line, r.Reason)
}

// Source lowers decoded text. Its error is a *Refusal or a *syntax.Error.
func Source(file, text string) (string, error) { return lower(file, text, (*listing).whole) }

// WithoutHelpers is Source for a reader: it leaves out the helpers, so the result does not run.
func WithoutHelpers(file, text string) (string, error) {
	return lower(file, text, (*listing).programOnly)
}

func lower(file, text string, format func(*listing) string) (string, error) {
	p, err := compile.Analyze(file, text, compile.Options{})
	if err != nil {
		return "", err
	}
	if firstNested(p.Tree) == nil {
		return text, nil
	}
	l := newLowerer(p)
	l.inspect(p.Tree, nil, p.Scopes.Module)
	lowered := l.module()
	if l.refusal == nil {
		l.checkFlat(lowered.inRunningOrder())
	}
	if l.refusal != nil {
		return "", l.refusal
	}
	return format(lowered), nil
}

// A lowerer holds what is common to the whole module.
type lowerer struct {
	*plan.Plan
	*names
	*layout
	refusal *Refusal      // the earliest in the source
	lifted  []syntax.Stmt // the functions made from the current top-level statement

	resumables bool // the module has a generator or coroutine
	coroutines bool
	cleansUp   bool // closing one of its generators may run code
	marksKinds bool // the helpers have to recognise generator and coroutine functions

	iterableCoroutines map[syntax.Node]bool   // the generator functions under @types.coroutine
	standIns           map[expr]string        // the helpers that replace library functions
	revealed           map[scope.Ref][]string // what revealingImports has found
}

func newLowerer(p *plan.Plan) *lowerer {
	l := &lowerer{Plan: p, names: newNames(p.Tree), layout: newLayout(p.Tree)}
	l.iterableCoroutines, l.standIns, l.revealed = map[syntax.Node]bool{}, map[expr]string{}, map[scope.Ref][]string{}
	for _, f := range p.Functions {
		l.resumables = l.resumables || f.Resumable()
		l.coroutines = l.coroutines || f.Scope.Coroutine
		l.cleansUp = l.cleansUp || f.Scope.Generator && f.Handles
	}
	l.cleansUp = l.cleansUp || l.resumables && (contains(p.Tree, importsOwnModule) || l.watchesLifetimes())
	l.marksKinds = l.cleansUp || slices.ContainsFunc(kindTests, func(word string) bool { return l.taken[word] })
	return l
}

// watchesLifetimes reports whether the module can see when its own objects die.
func (l *lowerer) watchesLifetimes() bool { return l.taken["__del__"] || l.taken["weakref"] }

// importsOwnModule reports whether n imports a module from outside the library. Its generators are unknown.
func importsOwnModule(n syntax.Node) bool {
	isOwn := func(module string) bool { return module != "__future__" && !(importer.Importer{}).Offers(module) }
	switch n := n.(type) {
	case *syntax.Import:
		return slices.ContainsFunc(n.Names, func(a *syntax.Alias) bool { return isOwn(a.Name) })
	case *syntax.ImportFrom:
		return n.Level > 0 || isOwn(n.Module)
	}
	return false
}

// refuse records a refusal. The lowering goes on, and its result is dropped.
func (l *lowerer) refuse(at syntax.Node, format string, args ...any) {
	if line := int(at.Pos().Line); l.refusal == nil || line < l.refusal.Line {
		l.refusal = &Refusal{File: l.Tree.Filename, Line: line, Reason: fmt.Sprintf(format, args...)}
	}
}

func (l *lowerer) module() *listing {
	top := l.newFrame(l.Functions[0], nil)
	body := l.Tree.Body
	var opening, program page
	for ; len(body) > 0 && mustComeFirst(body[0], len(body) == len(l.Tree.Body)); body = body[1:] {
		opening.add(body[0], l.commentsBefore(body[0]), top.statement(body[0]))
	}
	for _, s := range body {
		comments, lowered := l.commentsBefore(s), top.statement(s)
		for _, function := range l.lifted {
			var heading []stmt
			if s == l.Tree.Body[0] { // these comments are about the whole file
				heading, comments = comments, nil
			}
			program.add(function, heading, []syntax.Stmt{function})
		}
		l.lifted = nil
		program.add(s, comments, lowered)
	}
	var setup string
	if l.resumables {
		setup = syntax.Unparse(do(call(l.helper("set_recursion_limit"), call(attr(l.helper("sys"), "getrecursionlimit")))))
	}
	early, late := l.helperTexts()
	before, after := l.splitForHelpers(program.String())
	return &listing{opening.String(), paragraphs(early...), before, paragraphs(append(late, setup)...), after, l.fresh("ready")}
}

func mustComeFirst(s syntax.Stmt, isFirst bool) bool {
	if from, ok := s.(*syntax.ImportFrom); ok {
		return from.Module == "__future__" && from.Level == 0
	}
	_, isDoc := syntax.Docstring([]syntax.Stmt{s})
	return isFirst && isDoc
}

// firstNested finds a construct that flat Python does not have.
func firstNested(root syntax.Node) (found syntax.Node) {
	var visit func(n syntax.Node, inFunction bool)
	visit = func(n syntax.Node, inFunction bool) {
		if found != nil {
			return
		}
		switch n := n.(type) {
		case *syntax.Lambda, *syntax.GeneratorExp, *syntax.Yield, *syntax.YieldFrom, *syntax.Await, *syntax.Nonlocal:
			found = n
		case *syntax.FunctionDef:
			if n.Async || inFunction {
				found = n
			}
			inFunction = true
		}
		syntax.Children(n, func(child syntax.Node) { visit(child, inFunction) })
	}
	visit(root, false)
	return found
}

// checkFlat refuses a result that passes one of the compiler's limits, such as that on nesting.
func (l *lowerer) checkFlat(text string) {
	if err := tryCompiling(text); err != nil {
		l.refuse(l.Tree.Body[0], "this module: its flat form does not compile: %v", err)
	}
}

func tryCompiling(text string) error {
	_, err := compile.Source("lowered", text, compile.Options{})
	return err
}
