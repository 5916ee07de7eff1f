package capture

import (
	"fmt"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// resolveDecorators finds what the module closures says about f, and checks @no_capture.
// Behind any other decorator, a def's name is not known to hold the function.
func (a *analysis) resolveDecorators(f *plan.Function) {
	if call, ok := f.Site.Parent.(*syntax.Call); ok && f.Site.Call() == nil {
		f.Copied = a.Imported(call.Func, f.Site.Scope) == "closures.by_value"
	}
	if f.Scope.Kind != scope.Function {
		return
	}
	def, site := f.Scope.Node.(*syntax.FunctionDef), f.Site
	if f.Scope.TypeParams != nil {
		site = f.Maker.Site
	}
	for _, d := range def.Decorators {
		switch a.Imported(d, site.Scope) {
		case "closures.no_capture":
			a.Promises[d] = plan.NoCapture
		case "closures.no_escape":
			a.Promises[d] = plan.NoEscape
		case "closures.by_value":
			f.Copied = true
			fallthrough
		default:
			f.Holder, f.Decorated = nil, true
		}
		f.Promises |= a.Promises[d]
	}
	if f.Promises&plan.NoCapture != 0 {
		a.checkNoCapture(f)
	}
}

func forgetDecorated(bindings []plan.Binding) {
	for i, b := range bindings {
		if b.Function != nil && b.Function.Decorated {
			bindings[i].Function = nil
		}
	}
}

func (a *analysis) checkNoCapture(f *plan.Function) {
	for _, v := range f.Captures {
		if v.Owner.Arguments() == nil && v.Scope.Kind != scope.Comprehension {
			continue // __class__ and type parameters are not a function's variables
		}
		a.Broken = append(a.Broken, plan.BrokenPromise{
			Promise: plan.NoCapture, Function: f, At: firstMention(v, f),
			Message: fmt.Sprintf("'%s' is declared @no_capture but uses '%s', a variable of '%s'", f.Scope.Name, v.Name, v.Owner.Scope.Name),
		})
	}
}

func firstMention(v *plan.Variable, f *plan.Function) syntax.Span {
	for _, use := range v.Uses {
		if use.In.Inside(f) {
			return use.Node.Pos()
		}
	}
	for _, b := range v.Bindings {
		if b.In.Inside(f) {
			return b.Node.Pos()
		}
	}
	return f.Site.Node.Pos()
}
