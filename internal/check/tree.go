package check

import (
	"slices"
	"strings"
	"unicode"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// This file has the questions that a tree answers by itself.

func is[T any](n syntax.Node) bool {
	_, ok := n.(T)
	return ok
}

func isStarred(e syntax.Expr) bool { return is[*syntax.Starred](e) }

func isCall(e syntax.Expr) bool { return is[*syntax.Call](e) }

func isNone(e syntax.Expr) bool {
	c, ok := e.(*syntax.Constant)
	return ok && c.Value == syntax.None{}
}

func indexOf(list []syntax.Expr, n syntax.Node) int {
	return slices.IndexFunc(list, func(e syntax.Expr) bool { return e == n })
}

// has reports whether n or a part of it passes a test.
func has(n syntax.Node, test func(syntax.Node) bool) (found bool) {
	syntax.Inspect(n, func(part syntax.Node) bool {
		found = found || test(part)
		return !found
	})
	return found
}

func lastName(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.ID
	case *syntax.Attribute:
		return e.Attr
	}
	return ""
}

func isCapitalised(name string) bool {
	name = strings.TrimLeft(name, "_")
	return name != "" && unicode.IsUpper([]rune(name)[0])
}

// rootOf returns the name that a chain of attributes, items and calls starts from, or nil.
func rootOf(e syntax.Expr) *syntax.Name {
	for {
		switch part := e.(type) {
		case *syntax.Name:
			return part
		case *syntax.Attribute:
			e = part.Value
		case *syntax.Subscript:
			e = part.Value
		case *syntax.Call:
			e = part.Func
		default:
			return nil
		}
	}
}

// receiverOf returns the object of which e is an attribute, or nil.
func receiverOf(e syntax.Expr) syntax.Expr {
	if method, ok := e.(*syntax.Attribute); ok {
		return method.Value
	}
	return nil
}

func clausesOf(comprehension syntax.Node) []*syntax.Comprehension {
	switch e := comprehension.(type) {
	case *syntax.ListComp:
		return e.Generators
	case *syntax.SetComp:
		return e.Generators
	case *syntax.DictComp:
		return e.Generators
	case *syntax.GeneratorExp:
		return e.Generators
	}
	return nil
}

// bodyOf returns the statements of a module, def or class, and nil for any other function.
func bodyOf(function *plan.Function) []syntax.Stmt {
	switch n := function.Scope.Node.(type) {
	case *syntax.Module:
		return n.Body
	case *syntax.FunctionDef:
		return n.Body
	case *syntax.ClassDef:
		return n.Body
	}
	return nil
}

// withoutDocstring returns the statements that do something.
func withoutDocstring(body []syntax.Stmt) []syntax.Stmt {
	if _, ok := syntax.Docstring(body); ok {
		return body[1:]
	}
	return body
}

// eachStatement visits the statements of a block and of the blocks in it, but not those of its defs and classes.
func eachStatement(body []syntax.Stmt, visit func(syntax.Stmt)) {
	for _, s := range body {
		syntax.Inspect(s, func(n syntax.Node) bool {
			if s, ok := n.(syntax.Stmt); ok {
				visit(s)
			}
			return !is[syntax.Expr](n) && !is[*syntax.FunctionDef](n) && !is[*syntax.ClassDef](n)
		})
	}
}

// resultsOf returns what a def or lambda returns, leaving out None, and whether it returns nothing else.
func resultsOf(function *plan.Function) (results []syntax.Expr, always bool) {
	if lambda, ok := function.Scope.Node.(*syntax.Lambda); ok {
		return []syntax.Expr{lambda.Body}, true
	}
	body := bodyOf(function)
	always = len(body) > 0 && is[*syntax.Return](body[len(body)-1])
	eachStatement(body, func(s syntax.Stmt) {
		if r, ok := s.(*syntax.Return); ok && (r.Value == nil || isNone(r.Value)) {
			always = false
		} else if ok {
			results = append(results, r.Value)
		}
	})
	return results, always
}

// isStub reports whether a def only stands for those that override it.
func isStub(function *plan.Function) bool {
	def, ok := function.Scope.Node.(*syntax.FunctionDef)
	return ok && !slices.ContainsFunc(def.Body, func(s syntax.Stmt) bool {
		e, isExpr := s.(*syntax.ExprStmt)
		return !is[*syntax.Pass](s) && !is[*syntax.Raise](s) && (!isExpr || !is[*syntax.Constant](e.Value))
	})
}

// isEmptyOrConstant reports whether e is a literal that holds nothing else.
func isEmptyOrConstant(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Constant:
		return true
	case *syntax.UnaryOp:
		return is[*syntax.Constant](e.Operand)
	case *syntax.List:
		return len(e.Elts) == 0
	case *syntax.Tuple:
		return len(e.Elts) == 0
	case *syntax.Dict:
		return len(e.Keys) == 0
	case *syntax.Call:
		return len(e.Args)+len(e.Keywords) == 0 && makesContainer.has(lastName(e.Func))
	}
	return false
}

// brief returns the source of an expression for a message.
func brief(n syntax.Node) string {
	const most = 60
	text := []rune(syntax.Unparse(n))
	if len(text) > most {
		return "..." + string(text[len(text)-most:])
	}
	return string(text)
}

func decoratorsOf(n syntax.Node) []syntax.Expr {
	switch n := n.(type) {
	case *syntax.FunctionDef:
		return n.Decorators
	case *syntax.ClassDef:
		return n.Decorators
	}
	return nil
}
