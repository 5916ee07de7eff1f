package lower

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// The helpers are long, and a reader wants the program. So they come last, and the program is cut before the first
// top-level statement that could reach one while it runs: the rest has to wait for them. A function's body does not run when the function is defined.

// earlyHelpers are short, and come before the program, since a def needs them as it is made.
var earlyHelpers = []string{"generator_function", "coroutine_function", "async_generator_function"}

func (n *names) isEarlyHelper(written string) bool {
	return slices.ContainsFunc(earlyHelpers, func(id string) bool { return n.helpers[id] == written })
}

// storingDecorators keep a function without calling it.
var storingDecorators = []string{
	"property", "staticmethod", "classmethod", "abc.abstractmethod", "contextlib.contextmanager", "contextlib.asynccontextmanager",
	"functools.cache", "functools.cached_property", "functools.lru_cache",
}

// A prelude follows the lowered top-level statements that come before the helpers.
type prelude struct {
	*plan.Plan // of the lowered program
	*names
	defines bool            // one of them defined a function, so that any call could reach a helper
	classes map[string]bool // those that they made, from which another can derive without running code
}

// splitForHelpers cuts the text of a lowered program at the last place where the helpers can stand.
func (n *names) splitForHelpers(program string) (before, after string) {
	analysed, err := compile.Analyze("lowered", program, compile.Options{})
	if err != nil {
		return "", program
	}
	p, lines := prelude{Plan: analysed, names: n, classes: map[string]bool{}}, int32(0)
	for _, s := range analysed.Tree.Body {
		if !p.admits(s) {
			break
		}
		lines = s.Pos().EndLine
	}
	if !p.defines { // so little is not worth a cut
		return "", program
	}
	before = strings.Join(strings.SplitAfter(program, "\n")[:lines], "")
	return before, strings.TrimLeft(program[len(before):], "\n")
}

// admits reports whether s can be the next of them.
func (p *prelude) admits(s stmt) bool {
	if !p.defines && !contains(s, is[*syntax.FunctionDef]) {
		return !contains(s, p.isLateHelper)
	}
	inert := p.isInert(s)
	p.defines = p.defines || inert
	return inert
}

func (p *prelude) isLateHelper(n syntax.Node) bool {
	id, ok := n.(*syntax.Name)
	if !ok {
		return false
	}
	for helper, written := range p.helpers {
		if _, defined := helperIndex()[helper]; defined && written == id.ID {
			return !slices.Contains(earlyHelpers, helper)
		}
	}
	return false
}

// isInert reports whether running s calls nothing that the program defines.
func (p *prelude) isInert(s stmt) bool {
	switch s := s.(type) {
	case *syntax.Pass:
		return true
	case *syntax.Import, *syntax.ImportFrom:
		return !importsOwnModule(s) // which may import this one in turn
	case *syntax.ExprStmt:
		return p.isPlainValue(s.Value)
	case *syntax.Assign:
		return every(s.Targets, func(e expr) bool { return is[*syntax.Name](e) }) && isLiteral(s.Value)
	case *syntax.AnnAssign:
		return is[*syntax.Name](s.Target) && isLiteral(s.Value)
	case *syntax.FunctionDef:
		return every(s.Decorators, p.onlyStores) && every(s.Args.Defaults, p.isPlainValue) && every(s.Args.KwDefaults, p.isPlainValue)
	case *syntax.ClassDef:
		inert := len(s.Decorators)+len(s.Keywords) == 0 && every(s.Bases, p.isPlainBase) && every(s.Body, p.isInert)
		p.classes[s.Name] = inert
		return inert
	}
	return false
}

func (p *prelude) isPlainBase(e expr) bool {
	id, ok := e.(*syntax.Name)
	return ok && (p.classes[id.ID] && len(p.Globals[id.ID]) == 1 && !p.taken["__init_subclass__"] || !p.rebound[id.ID] && !p.starred)
}

func (p *prelude) onlyStores(decorator expr) bool {
	if id, ok := decorator.(*syntax.Name); ok && !p.rebound[id.ID] {
		return p.isEarlyHelper(id.ID) || !p.starred && slices.Contains(storingDecorators, id.ID)
	}
	dotted := p.Imported(decorator, p.Scopes.Module)
	return strings.Contains(dotted, ".") && slices.Contains(storingDecorators, dotted)
}

func (p *prelude) isPlainValue(e expr) bool {
	return isLiteral(e) || is[*syntax.Name](e) && !p.isLateHelper(e)
}

// isLiteral reports whether e, if there is one, is made of constants and displays alone.
func isLiteral(e expr) bool {
	return e == nil || !contains(e, func(n syntax.Node) bool {
		switch n.(type) {
		case *syntax.Constant, *syntax.UnaryOp, *syntax.BinOp, *syntax.Tuple, *syntax.List, *syntax.Set, *syntax.Dict:
			return false
		}
		return true
	})
}

func every[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(x T) bool { return !holds(x) })
}
