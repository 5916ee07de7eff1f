package syntax

import "reflect"

// Strip changes a tree as compile's optimize does. From level 1, asserts do nothing and __debug__ is False;
// from level 2, docstrings go too. An assert keeps its effect on scopes: a yield in it still makes a generator.
func Strip(m *Module, level int) {
	if level <= 0 {
		return
	}
	Inspect(m, func(n Node) bool {
		if s, ok := n.(*Assert); ok {
			s.Test = &BoolOp{s.Test.Pos(), Or, []Expr{&Constant{s.Test.Pos(), true}, s.Test}}
		}
		return true
	})
	FoldDebug(m, level)
}

// FoldDebug replaces __debug__ by its value at a level of optimize and, from level 2, drops docstrings.
func FoldDebug(m *Module, level int) {
	Inspect(m, func(n Node) bool {
		replaceDebug(reflect.ValueOf(n).Elem(), level <= 0)
		var body *[]Stmt
		switch n := n.(type) {
		case *Module:
			if n.Mode == Exec {
				body = &n.Body
			}
		case *ClassDef:
			body = &n.Body
		case *FunctionDef:
			body = &n.Body
			replaceDebug(reflect.ValueOf(n.Args).Elem(), level <= 0)
		case *Lambda:
			replaceDebug(reflect.ValueOf(n.Args).Elem(), level <= 0)
		}
		if body != nil && level >= 2 {
			*body = withoutDocstring(*body)
		}
		return true
	})
}

func withoutDocstring(body []Stmt) []Stmt {
	if _, ok := Docstring(body); !ok {
		return body
	}
	if _, another := Docstring(body[1:]); len(body) > 1 && !another {
		return body[1:]
	}
	body[0] = &Pass{body[0].Pos()}
	return body
}

// replaceDebug replaces __debug__ in the fields of one node.
func replaceDebug(node reflect.Value, value bool) {
	replace := func(e *Expr) {
		if name, ok := (*e).(*Name); ok && name.ID == "__debug__" && name.Ctx == Load {
			*e = &Constant{name.Span, value}
		}
	}
	for i := range node.NumField() {
		switch field := node.Field(i).Addr().Interface().(type) {
		case *Expr:
			replace(field)
		case *[]Expr:
			for i := range *field {
				replace(&(*field)[i])
			}
		}
	}
}
