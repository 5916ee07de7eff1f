package syntaxtree

import (
	"math/big"
	"reflect"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/syntax"
)

// An encoder makes Python's objects. It keeps the first error, and makes nothing after it.
type encoder struct {
	*classes
	t     *Thread
	lines []string // of the source, if any literal may have the prefix u
	err   error
}

// ToPython returns a tree as the objects of the ast module.
func ToPython(t *Thread, tree *syntax.Module) (Value, error) {
	c, err := loadClasses(t)
	if err != nil {
		return object.Nothing, err
	}
	e := encoder{classes: c, t: t}
	if strings.Contains(tree.Source, "u'") || strings.Contains(tree.Source, `u"`) {
		if err := t.Reserve(object.ValueSize * strings.Count(tree.Source, "\n")); err != nil {
			return object.Nothing, err
		}
		e.lines = strings.Split(tree.Source, "\n")
	}
	root := e.instance(grammar().named[rootNames[tree.Mode]])
	defer t.Release(t.Hold(root))
	if tree.Mode == syntax.Eval {
		object.StoreOwn(t, root, t.Intern("body"), e.node(reflect.ValueOf(tree.Body[0].(*syntax.ExprStmt).Value)))
	} else {
		object.StoreOwn(t, root, t.Intern("body"), e.list(&field{kind: "stmt"}, reflect.ValueOf(tree.Body)))
	}
	if tree.Mode == syntax.Exec {
		object.StoreOwn(t, root, t.Intern("type_ignores"), t.List())
	}
	return root, e.err
}

func (e *encoder) instance(f *form) Value {
	return object.NewInstance(e.t, e.all[f.index].Class()).Value()
}

// node converts a pointer to a node.
func (e *encoder) node(pointer reflect.Value) Value {
	if e.err == nil {
		e.err = e.t.Enter()
	}
	if e.err != nil {
		return object.None
	}
	defer e.t.Leave()
	t, f := e.t, variant(pointer)
	v := e.instance(f)
	defer t.Release(t.Hold(v))
	for i := range f.fields {
		field, attr := &f.fields[i], object.None
		switch {
		case field.list:
			attr = e.list(field, pointer.Elem().Field(field.index))
		case field.index >= 0:
			attr = e.item(field, pointer.Elem().Field(field.index))
		case f.name == "Constant" && e.hasPrefixU(pointer.Interface().(*syntax.Constant)):
			attr = t.Char('u')
		}
		object.StoreOwn(t, v, field.name, attr)
	}
	if f.located {
		at := pointer.Interface().(syntax.Node).Pos()
		for i, n := range [...]int32{at.Line, at.Col, at.EndLine, at.EndCol} {
			object.StoreOwn(t, v, positionNames[i], object.Int(int(n)))
		}
	}
	return v
}

// variant returns the form of a node, among those that share its Go type.
func variant(pointer reflect.Value) *form {
	forms := grammar().byType[pointer.Type().Elem()]
	other := false
	switch n := pointer.Interface().(type) {
	case *syntax.FunctionDef:
		other = n.Async
	case *syntax.For:
		other = n.Async
	case *syntax.With:
		other = n.Async
	case *syntax.Try:
		other = n.Star
	case *syntax.TypeParam:
		return grammar().named[n.Kind.String()]
	}
	if other {
		return forms[1]
	}
	return forms[0]
}

func (e *encoder) hasPrefixU(c *syntax.Constant) bool {
	if _, isText := c.Value.(string); !isText || int(c.Line) > len(e.lines) {
		return false
	}
	line := e.lines[c.Line-1]
	rest := line[min(int(c.Col), len(line)):]
	// The text of an f-string may look like a prefix and the closing quote, but it ends sooner than a literal can.
	return (strings.HasPrefix(rest, "u'") || strings.HasPrefix(rest, `u"`)) && (c.EndLine > c.Line || c.EndCol-c.Col > 2)
}

func (e *encoder) list(field *field, items reflect.Value) Value {
	if e.err == nil {
		e.err = e.t.ReserveValues(items.Len())
	}
	if e.err != nil {
		return object.None
	}
	list := e.t.NewList(items.Len())
	defer e.t.Release(e.t.Hold(list.Value()))
	for i := range list.Items {
		list.Items[i] = e.item(field, items.Index(i))
	}
	return list.Value()
}

func (e *encoder) item(field *field, v reflect.Value) Value {
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		if v.IsNil() {
			return object.None
		} else if field.kind == "constant" {
			return e.constant(v.Interface())
		} else if v.Kind() == reflect.Interface {
			v = v.Elem()
		}
		return e.node(v)
	case reflect.String:
		if v.Len() == 0 && field.optional {
			return object.None
		}
		return e.t.Substr(v.String())
	case reflect.Bool:
		if v.Bool() {
			return object.Int(1)
		}
		return object.Int(0)
	case reflect.Int:
		return object.Int64(v.Int())
	}
	if field.kind == "int" { // a conversion
		if v.Uint() == 0 {
			return object.Int(-1)
		}
		return object.Int(int(v.Uint()))
	}
	g := grammar()
	index := g.first[field.kind] + int(v.Uint())
	if e.shared[index].IsNothing() {
		e.shared[index] = e.instance(g.forms[index])
	}
	return e.shared[index]
}

func (e *encoder) constant(value any) Value {
	t := e.t
	switch v := value.(type) {
	case bool:
		return object.Bool(v)
	case int64:
		return object.Int64(v)
	case *big.Int:
		return t.CopyBigInt(v)
	case float64:
		return t.FloatOf(object.FloatType, v)
	case complex128:
		return t.Complex(v)
	case string:
		return t.Substr(v)
	case syntax.Bytes:
		return t.CopyBytes(string(v))
	case syntax.Ellipsis:
		return object.Ellipsis
	case bytecode.FrozenSet:
		e.err = t.Raise(object.NotImplementedError, "optimising a tree that holds a frozenset is not supported")
	}
	return object.None
}
