package syntaxtree

import (
	"errors"
	"math"
	"reflect"
	"strings"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/syntax"
)

// A decoder makes the parser's nodes. A node that a script's tree has in several places is made once for each,
// so size counts what is made, and not what is read.
type decoder struct {
	*classes
	t     *Thread
	meter meter.Meter
	size  int // about the bytes of source that would give the nodes so far

	constantDepth int
}

// FromPython returns the tree that objects of the ast module describe, if syntax.Validate accepts it. It
// returns nil if root is no node. The nodes are charged to m.
func FromPython(t *Thread, root Value, mode syntax.Mode, m meter.Meter) (*syntax.Module, error) {
	if t.Modules.GetName(t, "_ast").IsNothing() && object.State[classes](t).all == nil {
		return nil, nil
	}
	c, err := loadClasses(t)
	if err != nil {
		return nil, err
	}
	f := c.formOf(root)
	if f == nil {
		return nil, nil
	} else if f.name != rootNames[mode] {
		return nil, t.TypeError("expected %s node, got %s", rootNames[mode], root.TypeName())
	}
	d := decoder{classes: c, t: t, meter: m}
	tree, body := &syntax.Module{Mode: mode, Built: true}, field{name: t.Intern("body"), kind: "stmt", list: true}
	if mode == syntax.Eval {
		only := new(syntax.ExprStmt)
		body.kind, body.list = "expr", false
		if err = d.field(root, f, &body, reflect.ValueOf(&only.Value).Elem()); err == nil {
			only.Span, tree.Body = only.Value.Pos(), []syntax.Stmt{only}
		}
	} else {
		err = d.field(root, f, &body, reflect.ValueOf(&tree.Body).Elem())
	}
	if err != nil {
		return nil, err
	}
	if tree.Span, tree.Size = (syntax.Span{Line: 1, EndLine: 1}), d.size; len(tree.Body) > 0 {
		tree.Span = tree.To(tree.Body[len(tree.Body)-1].Pos())
	}
	if err := syntax.Validate(tree); errors.Is(err, syntax.ErrTooDeep) {
		return nil, t.Raise(object.RecursionError, "maximum recursion depth exceeded during compilation")
	} else if err != nil {
		return nil, t.ValueError("%v", err)
	}
	return tree, nil
}

// grow accounts for a node, or an item of a list, that holds so many bytes of text.
func (d *decoder) grow(text int) error {
	const sourceBytes, nodeBytes = 4, 128
	if d.size += sourceBytes + text; d.size > 2*syntax.MaxSourceSize {
		return d.t.ValueError("the tree is too large to compile")
	}
	if err := d.meter.Spend(1 + text>>4); err != nil {
		return err
	}
	return d.meter.Reserve(nodeBytes + text)
}

// field reads one field of a node into its place.
func (d *decoder) field(node Value, f *form, field *field, into reflect.Value) error {
	t := d.t
	v, err := ops.LookupAttr(t, node, field.name)
	switch {
	case err != nil, v.IsNothing() && (field.list || field.optional):
		return err
	case v.IsNothing():
		return t.TypeError(`required field "%s" missing from %s`, field.name, f.name)
	case !field.list && v.IsNone() && !field.optional && field.kind != "constant":
		return t.ValueError("field '%s' is required for %s", field.name, f.name)
	}
	defer t.Release(t.Hold(v))
	if !field.list {
		return d.item(v, f, field, into)
	}
	list, ok := object.As[object.List](v)
	if !ok {
		return t.TypeError(`%s field "%s" must be a list, not a %s`, f.name, field.name, v.TypeName())
	}
	size := len(list.Items)
	if err := d.meter.Reserve(size * object.ValueSize); err != nil || size == 0 {
		return err
	}
	into.Set(reflect.MakeSlice(into.Type(), size, size))
	for i := range size {
		item := list.Items[i]
		if item.IsNone() && !field.optional {
			return t.ValueError("None disallowed in %s list", strings.NewReplacer("expr", "expression", "stmt", "statement").Replace(field.kind))
		}
		if err := d.item(item, f, field, into.Index(i)); err != nil {
			return err
		}
		if len(list.Items) != size {
			return t.Raise(object.RuntimeError, `%s field "%s" changed size during iteration`, f.name, field.name)
		}
	}
	return nil
}

func (d *decoder) item(v Value, owner *form, field *field, into reflect.Value) error {
	t := d.t
	switch {
	case v.IsNone() && field.optional:
		return d.grow(0)
	case into.Kind() == reflect.String:
		return d.text(v, field, into)
	case field.kind == "constant":
		value, err := d.constant(v)
		if err == nil {
			into.Set(reflect.ValueOf(value))
		}
		return err
	case field.kind == "int":
		return d.number(v, into)
	}
	f := d.formOf(v)
	if f == nil || f.kind != field.kind {
		return t.TypeError("expected some sort of %s, but got %s", field.kind, ops.Describe(t, v))
	}
	if into.Kind() == reflect.Uint8 {
		into.SetUint(uint64(f.ordinal))
		return d.grow(0)
	}
	made, err := d.node(v, f)
	if err != nil {
		return err
	}
	if e, ok := made.(syntax.Expr); ok {
		if made, err = d.normalise(e, owner, field); err != nil {
			return err
		}
	}
	if !reflect.TypeOf(made).AssignableTo(into.Type()) { // a *Name was needed
		return t.TypeError("%s %s isn't a Name", owner.name, field.name)
	}
	into.Set(reflect.ValueOf(made))
	return nil
}

func (d *decoder) text(v Value, field *field, into reflect.Value) error {
	text, ok := v.AsString()
	switch {
	case field.kind == "constant" && !ok:
		return d.t.TypeError("the str of an Interpolation must be of type str")
	case !ok:
		return d.t.TypeError("AST identifier must be of type str")
	case text == "" && field.kind != "constant" && field.name.String() != "module":
		return d.t.ValueError("AST identifier must not be empty")
	case scope.IsReserved(text) && field.kind != "constant" && field.name.String() != "module":
		return d.t.ValueError("AST identifier '%s' is reserved for the compiler", text)
	}
	if err := d.grow(len(text)); err != nil {
		return err
	}
	into.SetString(strings.Clone(text))
	return nil
}

func (d *decoder) integer(v Value) (int32, error) {
	if !v.IsA(object.IntType) {
		return 0, d.t.ValueError("invalid integer value: %s", ops.Describe(d.t, v))
	}
	n, err := ops.Int(d.t, v)
	if err == nil && (n < math.MinInt32 || n > math.MaxInt32) {
		err = d.t.Raise(object.OverflowError, "Python int too large to convert to C int")
	}
	return int32(n), err
}

func (d *decoder) number(v Value, into reflect.Value) error {
	n, err := d.integer(v)
	switch {
	case err != nil:
		return err
	case into.Kind() == reflect.Bool:
		into.SetBool(n != 0)
	case into.Kind() == reflect.Int:
		into.SetInt(int64(n))
	case n == 's' || n == 'r' || n == 'a':
		into.SetUint(uint64(n))
	case n != -1:
		return d.t.ValueError("Unrecognized conversion character %d", n)
	}
	return nil
}

// node returns a pointer to the Go struct for a node.
func (d *decoder) node(v Value, f *form) (any, error) {
	if err := d.t.Enter(); err != nil {
		return nil, err
	}
	defer d.t.Leave()
	defer d.t.Release(d.t.Hold(v))
	if err := d.grow(0); err != nil {
		return nil, err
	}
	made := reflect.New(f.example.Type())
	made.Elem().Set(f.example)
	if f.located {
		at, err := d.span(v, f)
		if err != nil {
			return nil, err
		}
		*made.Elem().Field(0).Addr().Interface().(*syntax.Span) = at
	}
	for i := range f.fields {
		if field := &f.fields[i]; field.index >= 0 {
			if err := d.field(v, f, field, made.Elem().Field(field.index)); err != nil {
				return nil, err
			}
		}
	}
	switch n := made.Interface().(type) { // these have a span only here
	case *syntax.WithItem:
		n.Span = n.Context.Pos()
	case *syntax.MatchCase:
		n.Span = n.Pattern.Pos()
	case *syntax.Comprehension:
		n.Span = n.Iter.Pos()
	}
	return made.Interface(), nil
}

func (d *decoder) span(node Value, f *form) (at syntax.Span, err error) {
	var numbers [4]int32
	for i, name := range positionNames {
		v, err := ops.LookupAttr(d.t, node, name)
		switch {
		case err != nil:
		case i >= 2 && v.Absent(): // it ends where it starts
			numbers[i] = numbers[i-2]
		case v.IsNothing():
			err = d.t.TypeError(`required field "%s" missing from %s`, name, f.kind)
		default:
			numbers[i], err = d.integer(v)
		}
		if err != nil {
			return at, err
		}
	}
	switch line, col, endLine, endCol := numbers[0], numbers[1], numbers[2], numbers[3]; {
	case line > endLine:
		return at, d.t.ValueError("AST node line range (%d, %d) is not valid", line, endLine)
	case line < 0 && endLine != line || col < 0 && col != endCol:
		return at, d.t.ValueError("AST node column range (%d, %d) for line range (%d, %d) is not valid", col, endCol, line, endLine)
	case line == endLine && col > endCol:
		return at, d.t.ValueError("line %d, column %d-%d is not a valid range", line, col, endCol)
	}
	// No source has a position past this, and tools may take time or memory in proportion to one.
	clamp := func(n int32) int32 { return max(0, min(n, syntax.MaxSourceSize)) }
	return syntax.Span{Line: clamp(numbers[0]), Col: clamp(numbers[1]), EndLine: clamp(numbers[2]), EndCol: clamp(numbers[3])}, nil
}
