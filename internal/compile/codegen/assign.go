package codegen

import (
	"slices"

	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

func items(e syntax.Expr) (list []syntax.Expr, ok bool) {
	switch e := e.(type) {
	case *syntax.Tuple:
		return e.Elts, true
	case *syntax.List:
		return e.Elts, true
	}
	return nil, false
}

func (u *unit) assignment(targets []syntax.Expr, value syntax.Expr) {
	if len(targets) > 1 {
		shared := u.push(value)
		for _, target := range targets {
			u.assign(target, shared)
		}
		return
	}
	if lambda, ok := value.(*syntax.Lambda); ok && u.MadeBy(lambda).Placement == plan.Inlined {
		return
	}
	if reg, ok := u.registerOf(targets[0]); ok {
		u.eval(value, reg)
		return
	}
	if left, ok := items(targets[0]); ok {
		if right, ok := items(value); ok && len(left) == len(right) && plainRun(left) == len(left) && plainRun(right) == len(right) {
			u.parallel(left, right)
		} else {
			u.assign(targets[0], u.operand(value))
		}
		return
	}
	object, key := parts(targets[0])
	u.assign(targets[0], u.operand(value, object, key))
}

// parts returns what is evaluated to reach an attribute or item.
func parts(target syntax.Expr) (object, key syntax.Expr) {
	switch t := target.(type) {
	case *syntax.Attribute:
		return t.Value, nil
	case *syntax.Subscript:
		return t.Value, t.Slice
	}
	return nil, nil
}

// parallel is a, b = x, y with no tuple.
func (u *unit) parallel(targets, values []syntax.Expr) {
	operands := make([]int32, len(values))
	for i, value := range values {
		if reg, ok := u.assignsEarly(targets, i, values[i+1:]); ok {
			u.eval(value, reg)
			operands[i] = reg
		} else if k, ok := fold(value, maxFoldDepth); ok {
			operands[i] = u.constant(k)
		} else {
			operands[i] = u.push(value)
		}
	}
	for i, target := range targets {
		u.assign(target, operands[i])
	}
}

// assignsEarly returns the register of target i if nothing can tell that it is written before the
// later values are evaluated and the earlier targets assigned.
func (u *unit) assignsEarly(targets []syntax.Expr, i int, later []syntax.Expr) (int32, bool) {
	reg, ok := u.registerOf(targets[i])
	for j, other := range targets {
		if otherReg, isRegister := u.registerOf(other); !isRegister || j != i && otherReg == reg {
			return 0, false
		}
	}
	if !ok || len(later) == 0 {
		return reg, ok
	}
	name := targets[i].(*syntax.Name)
	if u.guarded > 0 || u.fn.KeepsLocals || u.placeOf(name.ID).Captured || u.FunctionOf[u.scope.Frame].ReadsFrame {
		return 0, false
	}
	for _, value := range later {
		syntax.Inspect(value, func(n syntax.Node) bool {
			if other, isName := n.(*syntax.Name); isName && u.scope.Mangle(other.ID) == u.scope.Mangle(name.ID) {
				ok = false
			}
			return ok
		})
	}
	return reg, ok
}

// assign binds a target to an operand.
func (u *unit) assign(target syntax.Expr, value int32) {
	defer u.release(u.top)
	switch t := target.(type) {
	case *syntax.Name:
		u.store(t, t.ID, value)
	case *syntax.Attribute:
		u.emit(attributeSpan(t, t.Span), bc.Instr{Op: bc.StoreAttr, A: u.operand(t.Value), B: value, C: u.attribute(t)})
	case *syntax.Subscript:
		u.emit(t, bc.Instr{Op: bc.StoreItem, A: u.operand(t.Value, t.Slice), B: u.operand(t.Slice), C: value})
	case *syntax.Starred:
		u.assign(t.Value, value)
	default:
		list, _ := items(t)
		u.unpack(t, list, value)
	}
}

func (u *unit) unpack(at syntax.Node, targets []syntax.Expr, value int32) {
	in := bc.Instr{Op: bc.Unpack, B: value, C: int32(len(targets))}
	if star := slices.IndexFunc(targets, isStarred); star >= 0 {
		in.Op, in.D = bc.UnpackStar, int32(star)
	}
	if first, ok := u.consecutiveTargets(targets); ok {
		in.A = first
		u.emit(at, in)
		return
	}
	in.A = u.temps(len(targets))
	u.emit(at, in)
	for i, target := range targets {
		u.assign(target, in.A+int32(i))
	}
}

func (u *unit) consecutiveTargets(targets []syntax.Expr) (first int32, ok bool) {
	for i, target := range targets {
		if star, isStar := target.(*syntax.Starred); isStar {
			target = star.Value
		}
		reg, ok := u.registerOf(target)
		if i == 0 {
			first = reg
		}
		if !ok || reg != first+int32(i) {
			return 0, false
		}
	}
	return first, true
}

func (u *unit) augmented(s *syntax.AugAssign) {
	update := func(dst, old int32) {
		u.emit(s, bc.Instr{Op: bc.InPlace, X: operator(s.Op), A: dst, B: old, C: u.operand(s.Value)})
	}
	switch t := s.Target.(type) {
	case *syntax.Name:
		old := u.operand(t, s.Value)
		if reg, ok := u.registerOf(t); ok {
			update(reg, old)
		} else {
			update(old, old)
			u.store(t, t.ID, old)
		}
	case *syntax.Attribute:
		at, object, value := attributeSpan(t, t.Span), u.operand(t.Value, anyCode), u.temp()
		u.emit(at, bc.Instr{Op: bc.LoadAttr, A: value, B: object, C: u.attribute(t)})
		update(value, value)
		u.emit(at, bc.Instr{Op: bc.StoreAttr, A: object, B: value, C: u.attribute(t)})
	case *syntax.Subscript:
		object, key, value := u.operand(t.Value, anyCode), u.operand(t.Slice, anyCode), u.temp()
		u.emit(t, bc.Instr{Op: bc.LoadItem, A: value, B: object, C: key})
		update(value, value)
		u.emit(t, bc.Instr{Op: bc.StoreItem, A: object, B: key, C: value})
	}
}

func (u *unit) deleteTarget(target syntax.Expr) {
	defer u.release(u.top)
	switch t := target.(type) {
	case *syntax.Name:
		u.delete(t, t.ID)
	case *syntax.Attribute:
		u.emit(attributeSpan(t, t.Span), bc.Instr{Op: bc.DeleteAttr, A: u.operand(t.Value), C: u.attribute(t)})
	case *syntax.Subscript:
		u.emit(t, bc.Instr{Op: bc.DeleteItem, A: u.operand(t.Value, t.Slice), B: u.operand(t.Slice)})
	default:
		list, _ := items(t)
		for _, item := range list {
			u.deleteTarget(item)
		}
	}
}
