package syntaxtree

import (
	"math"
	"math/big"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/syntax"
)

// A script's tree may say some things in ways that the parser never does. This file puts them the parser's way.

// normalise rewrites an expression that was just made for a field of owner.
func (d *decoder) normalise(e syntax.Expr, owner *form, field *field) (syntax.Expr, error) {
	switch n := e.(type) {
	case *syntax.Constant:
		e = spelledOut(n.Span, n.Value)
	case *syntax.JoinedStr:
		n.Values = joinText(n.Values)
	case *syntax.TemplateStr:
		n.Values = joinText(n.Values)
	case *syntax.FormattedValue:
		if owner.name != "JoinedStr" {
			e = &syntax.JoinedStr{Span: n.Span, Values: []syntax.Expr{n}}
		}
	case *syntax.Interpolation:
		if owner.name != "TemplateStr" {
			return nil, d.t.ValueError("an Interpolation outside a TemplateStr is not supported")
		}
	}
	_, isJoined := e.(*syntax.JoinedStr)
	_, isInterpolation := e.(*syntax.Interpolation)
	switch {
	case owner.name == "JoinedStr":
		e = piece(e)
	case owner.name == "TemplateStr" && !isInterpolation && !isText(e):
		return nil, d.t.ValueError("a TemplateStr holds only strings and Interpolation nodes")
	case field.name.String() == "format_spec" && !isJoined:
		e = &syntax.JoinedStr{Span: e.Pos(), Values: joinText([]syntax.Expr{piece(e)})}
	}
	return e, nil
}

func isText(e syntax.Expr) bool {
	c, ok := e.(*syntax.Constant)
	if ok {
		_, ok = c.Value.(string)
	}
	return ok
}

// piece returns an expression as a part of an f-string.
func piece(e syntax.Expr) syntax.Expr {
	if _, ok := e.(*syntax.FormattedValue); ok || isText(e) {
		return e
	}
	return &syntax.FormattedValue{Span: e.Pos(), Value: e}
}

// joinText merges adjacent strings, and drops empty ones.
func joinText(pieces []syntax.Expr) (joined []syntax.Expr) {
	for i := 0; i < len(pieces); {
		first := pieces[i]
		if !isText(first) {
			joined = append(joined, first)
			i++
			continue
		}
		var text strings.Builder
		for ; i < len(pieces) && isText(pieces[i]); i++ {
			text.WriteString(pieces[i].(*syntax.Constant).Value.(string))
		}
		if text.Len() > 0 {
			joined = append(joined, &syntax.Constant{Span: first.Pos(), Value: text.String()})
		}
	}
	return joined
}

// spelledOut returns the expression for a constant, in which a tuple is a display and a sign is an operator.
func spelledOut(at syntax.Span, value any) syntax.Expr {
	var magnitude any
	switch v := value.(type) {
	case bytecode.Tuple:
		tuple := &syntax.Tuple{Span: at}
		for _, item := range v {
			tuple.Elts = append(tuple.Elts, spelledOut(at, item))
		}
		return tuple
	case bytecode.FrozenSet:
		value = compiled(v)
	case int64:
		if v < 0 {
			magnitude = narrowed(new(big.Int).Neg(big.NewInt(v)))
		}
	case *big.Int:
		if v.Sign() < 0 {
			magnitude = new(big.Int).Neg(v)
		}
	case float64:
		if math.Signbit(v) {
			magnitude = -v
		}
	}
	if magnitude != nil {
		return &syntax.UnaryOp{Span: at, Op: syntax.USub, Operand: &syntax.Constant{Span: at, Value: magnitude}}
	}
	return &syntax.Constant{Span: at, Value: value}
}

func narrowed(n *big.Int) any {
	if n.IsInt64() {
		return n.Int64()
	}
	return n
}

// compiled turns a constant into the bytecode's form of it, in place. No expression gives a frozenset, so
// one goes through the compiler like that.
func compiled(value any) bytecode.Const {
	var items []bytecode.Const
	switch v := value.(type) {
	case syntax.None:
		return nil
	case syntax.Ellipsis:
		return bytecode.Ellipsis{}
	case syntax.Bytes:
		return bytecode.Bytes(v)
	case bytecode.Tuple:
		items = v
	case bytecode.FrozenSet:
		items = v
	}
	for i, item := range items {
		items[i] = compiled(item)
	}
	return value
}

// constant returns the Go value of a Constant, for spelledOut.
func (d *decoder) constant(v Value) (any, error) {
	if err := d.grow(int(object.OwnSize(v))); err != nil {
		return nil, err
	}
	switch v.Kind() {
	case object.KindNone:
		return syntax.None{}, nil
	case object.KindBool:
		return v == object.True, nil
	case object.KindInt:
		return v.Int(), nil
	case object.KindBigInt:
		return new(big.Int).Set(v.Big()), nil
	case object.KindFloat:
		return v.Float(), nil
	case object.KindStr:
		return strings.Clone(v.Str().String()), nil
	case object.KindBytes:
		return syntax.Bytes(strings.Clone(v.Bytes().S)), nil
	case object.KindTuple:
		items, err := d.constants(v)
		return bytecode.Tuple(items), err
	case object.KindFrozenSet:
		items, err := d.constants(v)
		return bytecode.FrozenSet(items), err
	}
	if v.Type() == object.ComplexType {
		return v.Complex(), nil
	} else if v == object.Ellipsis {
		return syntax.Ellipsis{}, nil
	}
	return nil, d.t.TypeError("got an invalid type in Constant: %s", v.TypeName())
}

// maxConstantDepth is how deep the brackets of source may nest.
const maxConstantDepth = 200

func (d *decoder) constants(container Value) (items []bytecode.Const, err error) {
	if d.constantDepth == maxConstantDepth {
		return nil, d.t.Raise(object.RecursionError, "maximum recursion depth exceeded during compilation")
	}
	d.constantDepth++
	defer func() { d.constantDepth-- }()
	err = ops.Each(d.t, container, func(v Value) error {
		item, err := d.constant(v)
		items = append(items, item)
		return err
	})
	return items, err
}
