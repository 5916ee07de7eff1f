package codegen

import (
	"slices"

	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/syntax"
)

// maxRun bounds the registers that a display takes; a longer one is built item by item.
const maxRun = 32

// display evaluates a tuple, list, set, dict, f-string or t-string.
func (u *unit) display(e syntax.Expr, dst int32) {
	switch e := e.(type) {
	case *syntax.Tuple:
		u.tuple(e, e.Elts, dst)
	case *syntax.List:
		u.collection(e, listOps, e.Elts, dst)
	case *syntax.Set:
		u.collection(e, setOps, e.Elts, dst)
	case *syntax.Dict:
		u.dict(e, dst)
	case *syntax.JoinedStr:
		u.joined(e, e.Values, dst)
	case *syntax.FormattedValue:
		u.formatted(e, dst)
	case *syntax.TemplateStr:
		u.build(e, bc.Instr{Op: bc.Intrinsic, X: uint8(bc.BuildTemplate)}, e.Values, dst)
	case *syntax.Interpolation:
		var conversion bc.Const
		if e.Conversion != 0 {
			conversion = string(rune(e.Conversion))
		}
		var spec syntax.Expr = hold(e, u.constant(""))
		if e.FormatSpec != nil {
			spec = e.FormatSpec
		}
		u.tuple(e, []syntax.Expr{e.Value, hold(e, u.constant(e.Text)), hold(e, u.constant(conversion)), spec}, dst)
	}
}

// build emits an instruction that makes dst from a run of values.
func (u *unit) build(at syntax.Node, in bc.Instr, values []syntax.Expr, dst int32) {
	defer u.release(u.top)
	in.A, in.C = dst, int32(len(values))
	if len(values) == 1 {
		in.B = u.register(at, u.first(dst, values[0]))
	} else if len(values) > 1 {
		in.B = u.base(dst)
		u.eval(values[0], in.B)
		for _, value := range values[1:] {
			u.push(value)
		}
	}
	u.emit(at, in)
}

func isStarred(e syntax.Expr) bool {
	_, ok := e.(*syntax.Starred)
	return ok
}

// plainRun counts the leading items that one instruction can take.
func plainRun(items []syntax.Expr) int {
	items = items[:min(len(items), maxRun)]
	if i := slices.IndexFunc(items, isStarred); i >= 0 {
		return i
	}
	return len(items)
}

func (u *unit) tuple(at syntax.Node, items []syntax.Expr, dst int32) {
	if plainRun(items) == len(items) {
		u.build(at, bc.Instr{Op: bc.BuildTuple}, items, dst)
		return
	}
	defer u.release(u.top)
	list := u.base(dst)
	u.collection(at, listOps, items, list)
	u.intrinsic(at, bc.ListToTuple, dst, list)
}

type collectionOps struct {
	build, add bc.Op
	extend     bc.IntrinsicID
}

var (
	listOps = collectionOps{bc.BuildList, bc.ListAppend, bc.ListExtend}
	setOps  = collectionOps{bc.BuildSet, bc.SetAdd, bc.SetUpdate}
)

func (u *unit) collection(at syntax.Node, ops collectionOps, items []syntax.Expr, dst int32) {
	const minConstantList, minConstantSet = 9, 3 // a set of constants has the order of its frozenset, as in CPython
	if ops == setOps && len(items) >= minConstantSet || len(items) >= minConstantList {
		if all, ok := foldAll(items, maxFoldDepth); ok {
			var k bc.Const = all
			if ops == setOps {
				k = bc.FrozenSet(all)
			}
			items = []syntax.Expr{&syntax.Starred{Value: hold(at, u.constant(k))}}
		}
	}
	n := plainRun(items)
	if n == len(items) {
		u.build(at, bc.Instr{Op: ops.build}, items, dst)
		return
	}
	defer u.release(u.top)
	result := u.base(dst)
	u.build(at, bc.Instr{Op: ops.build}, items[:n], result)
	for _, item := range items[n:] {
		if star, ok := item.(*syntax.Starred); ok {
			u.intrinsic(at, ops.extend, discard, result, u.push(star.Value))
		} else {
			u.emit(at, bc.Instr{Op: ops.add, A: result, B: u.operand(item)})
		}
		u.release(result + 1)
	}
	u.move(at, dst, result)
}

// container is operand for what is only searched or iterated, so a list or set may be a constant.
func (u *unit) container(e syntax.Expr) int32 {
	switch e := e.(type) {
	case *syntax.List:
		if all, ok := foldAll(e.Elts, maxFoldDepth); ok {
			return u.constant(all)
		}
	case *syntax.Set:
		if all, ok := foldAll(e.Elts, maxFoldDepth); ok {
			return u.constant(bc.FrozenSet(all))
		}
	}
	return u.operand(e)
}

func (u *unit) dict(e *syntax.Dict, dst int32) {
	var pairs []syntax.Expr
	n := 0
	for ; n < len(e.Keys) && e.Keys[n] != nil && len(pairs) < maxRun; n++ {
		pairs = append(pairs, e.Keys[n], e.Values[n])
	}
	if n == len(e.Keys) {
		u.build(e, bc.Instr{Op: bc.BuildDict}, pairs, dst)
		return
	}
	defer u.release(u.top)
	result := u.base(dst)
	u.build(e, bc.Instr{Op: bc.BuildDict}, pairs, result)
	for ; n < len(e.Keys); n++ {
		if e.Keys[n] == nil {
			u.intrinsic(e, bc.DictUpdate, discard, result, u.push(e.Values[n]))
		} else {
			key := u.operand(e.Keys[n], e.Values[n])
			u.emit(e, bc.Instr{Op: bc.DictSet, A: result, B: key, C: u.operand(e.Values[n])})
		}
		u.release(result + 1)
	}
	u.move(e, dst, result)
}

func (u *unit) joined(at syntax.Node, parts []syntax.Expr, dst int32) {
	switch {
	case len(parts) == 0:
		u.move(at, dst, u.constant(""))
	case len(parts) == 1:
		u.eval(parts[0], dst)
	case len(parts) > maxRun: // join runs first, so that the registers needed stay few
		var runs []syntax.Expr
		for run := range slices.Chunk(parts, maxRun) {
			runs = append(runs, &syntax.JoinedStr{Span: at.Pos(), Values: run})
		}
		u.joined(at, runs, dst)
	default:
		u.build(at, bc.Instr{Op: bc.Concat}, parts, dst)
	}
}

func (u *unit) formatted(e *syntax.FormattedValue, dst int32) {
	var spec syntax.Expr
	if e.FormatSpec != nil {
		if spec = e.FormatSpec; len(e.FormatSpec.Values) == 1 {
			spec = e.FormatSpec.Values[0]
		}
	}
	value, conversion := u.first(dst, e.Value, spec), e.Conversion
	if conversion != 0 && !bindsNothing(spec, 0) { // the conversion comes before the spec's fields
		converted := u.temp()
		u.emit(e, bc.Instr{Op: bc.Format, X: conversion, A: converted, B: value, C: u.none()})
		value, conversion = converted, 0
	}
	u.emit(e, bc.Instr{Op: bc.Format, X: conversion, A: dst, B: value, C: u.operand(spec)})
}
