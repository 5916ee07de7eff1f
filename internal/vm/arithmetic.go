package vm

import (
	"math"

	"github.com/coil/coil/internal/algo/fmath"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// mixed is +, -, * or / of a float and anything else, which is quick for an int.
func (vm *VM) mixed(pc *instr, a, b *Value) *instr {
	x, y := exactFloat(a), exactFloat(b)
	switch bytecode.Operator(pc.variant) {
	case bytecode.Add:
		x += y
	case bytecode.Sub:
		x -= y
	case bytecode.Mul:
		x *= y
	default:
		x /= y
	}
	if !fmath.IsFinite(x) {
		return vm.binary(pc, *a, *b)
	}
	setWord(at(vm.frame.regs, pc.a), object.Float(x))
	return pc.next()
}

func (vm *VM) binary(pc *instr, a, b Value) *instr {
	op, f := bytecode.Operator(pc.variant), vm.frame
	if a.Kind() == object.KindOther && a.Type() != object.ComplexType {
		f.pc = pc
		return vm.nativeBinary(pc, a, b)
	}
	if a.Kind() <= object.KindFloat && a.Kind() != object.KindOther {
		if v := ops.SmallArithmetic(op, a, b); !v.IsNothing() {
			*at(f.regs, pc.a) = v
			return pc.next()
		}
	}
	f.pc = pc
	if op == bytecode.Add && a.Kind() == object.KindStr && b.Kind() == object.KindStr {
		v, err := vm.Concat(a.Str(), b.Str())
		return vm.put(pc, v, err)
	}
	if a.Type() == object.IntType && b.Type() == object.IntType {
		if next := vm.bigChain(pc, a, b); next != nil {
			return next
		}
	}
	if isExactSet(a) && isExactSet(b) {
		return vm.combineSets(pc, a, b)
	}
	if a.Kind() != object.KindInstance {
		if v := vm.quickBinary(pc, a, b); !v.IsNothing() {
			*at(f.regs, pc.a) = v
			return pc.next()
		}
	}
	if cls := a.Type(); a.Kind() == object.KindInstance && (b.Type() == cls || b.Type().Flags&object.Heap == 0) &&
		(pc.src.Op == bytecode.Binary || cls.Special(object.InPlace(op)).IsNothing()) {
		if method := cls.Special(object.Forward(op)); isFunction(method) {
			return vm.enterWith(method.Function(), a, b, destination{result: pc.a, exit: toOperator})
		}
	}
	return vm.nativeBinary(pc, a, b)
}

// nativeBinary executes an operator that has no quick form, going straight to a native method if it can.
func (vm *VM) nativeBinary(pc *instr, a, b Value) *instr {
	if err := vm.Spend(1); err != nil {
		return vm.fail(err)
	}
	if native := nativeOperator(pc, a, b); native != nil && vm.EnterQuickly() {
		v, err := native(&vm.Thread, a, b)
		if vm.Leave(); v == object.NotImplemented && err == nil {
			return vm.operatorDeclined(pc)
		}
		return vm.put(pc, v, err)
	}
	return vm.anyBinary(pc, a, b)
}

func (vm *VM) anyBinary(pc *instr, a, b Value) *instr {
	op := bytecode.Operator(pc.variant)
	if pc.src.Op == bytecode.InPlace {
		v, err := ops.InPlace(&vm.Thread, op, a, b)
		return vm.put(pc, v, err)
	}
	v, err := ops.Binary(&vm.Thread, op, a, b)
	return vm.put(pc, v, err)
}

// nativeOperator returns the Go function that is sure to be asked first about a op b, for types such as Decimal, or nil.
func nativeOperator(pc *instr, a, b Value) func(t *object.Thread, a, b Value) (Value, error) {
	op, left, right := bytecode.Operator(pc.variant), a.Type(), b.Type()
	if a.Kind() != object.KindOther || (left.Flags|right.Flags)&object.Heap != 0 || right != left && right.Base != object.ObjectType ||
		pc.src.Op == bytecode.InPlace && !left.Special(object.InPlace(op)).IsNothing() {
		return nil
	}
	if method := left.Special(object.Forward(op)); !method.IsNothing() && method.Kind() == object.KindNativeMethod {
		return method.Builtin().Binary
	}
	return nil
}

// quickBinary returns a op b for the boxed operands that are most common, or nothing.
func (vm *VM) quickBinary(pc *instr, a, b Value) Value {
	op := bytecode.Operator(pc.variant)
	if a.Type() == object.ComplexType && b.Type() == object.ComplexType {
		return ops.ComplexArithmetic(&vm.Thread, op, a, b)
	}
	if op == bytecode.Mul && a.Kind() == object.KindList && b.IsInt() && pc.src.Op == bytecode.Binary {
		return vm.repeatOne(a.List().Items, b.Int())
	}
	if op != bytecode.Add || !isSequence(&a) || a.Kind() != b.Kind() {
		return nothing
	}
	switch x, y := a.List().Items, b.List().Items; {
	case len(x)+len(y) > maxQuickSlice, a.Kind() == object.KindList && pc.src.Op == bytecode.InPlace:
		return nothing
	case a.Kind() == object.KindTuple && len(x) == 0:
		return b
	case a.Kind() == object.KindTuple && len(y) == 0:
		return a
	default:
		return vm.joinItems(a.Kind(), x, y)
	}
}

// repeatOne returns a short list such as [None] * n, or nothing.
func (vm *VM) repeatOne(items []Value, times int64) Value {
	if len(items) != 1 || uint64(times) > maxQuickSlice {
		return nothing
	}
	l := vm.NewList(int(times))
	for i := range l.Items {
		l.Items[i] = items[0]
	}
	return l.Value()
}

// enterWith pushes a frame for a special method that takes one argument.
func (vm *VM) enterWith(method *object.Function, self, arg Value, to destination) *instr {
	if err := vm.Spend(1); err != nil {
		return vm.fail(err)
	}
	if r := vm.pushPlain(method, 2, to); r != nil {
		*at(r, 0), *at(r, object.ValueSize) = self, arg
		return vm.frame.proto.start
	}
	return vm.entered(vm.enter(method, self, []Value{arg}, nil, to))
}

func isFunction(v Value) bool { return !v.IsNothing() && v.Kind() == object.KindFunction }

// operatorDeclined goes on after the left operand's method returned NotImplemented.
func (vm *VM) operatorDeclined(pc *instr) *instr {
	f := vm.frame
	v, err := ops.AfterForward(&vm.Thread, bytecode.Operator(pc.variant), pc.src.Op == bytecode.InPlace, f.in(pc.src.B), f.in(pc.src.C))
	return vm.put(pc, v, err)
}

func (vm *VM) power(pc *instr, r registers) *instr {
	a, b := pc.operand(r, pc.b), pc.operand(r, pc.c)
	if x, y := exactFloat(a), exactFloat(b); x == x && y == y && !bothInts(a, b) {
		if result := fmath.Pow(x, y); fmath.IsFinite(result) {
			setWord(at(r, pc.a), object.Float(result))
			return pc.next()
		}
	}
	return vm.binary(pc, *a, *b)
}

// negate is unary minus or inversion.
func (vm *VM) negate(pc *instr, r registers) *instr {
	switch v, minus := *at(r, pc.b), bytecode.UnaryOperator(pc.variant) == bytecode.Neg; {
	case v.IsFloat() && minus:
		setWord(at(r, pc.a), object.Float(-v.Float()))
	case v.IsInt() && !minus:
		setWord(at(r, pc.a), object.Int64(^v.Int()))
	case v.IsInt() && v.Int() != math.MinInt64:
		setWord(at(r, pc.a), object.Int64(-v.Int()))
	default:
		vm.frame.pc = pc
		result, err := ops.Unary(&vm.Thread, bytecode.UnaryOperator(pc.variant), v)
		return vm.put(pc, result, err)
	}
	return pc.next()
}

func (vm *VM) sumStep(pc *instr, total *Value, v Value) *instr {
	vm.frame.pc = pc
	sum := ops.Sum{Total: *total, Lost: *after(total, 1)}
	err := sum.Add(&vm.Thread, v)
	*total, *after(total, 1) = sum.Total, sum.Lost
	return vm.done(pc, err)
}

func (vm *VM) sumEnd(pc *instr, r registers) *instr {
	if total := *at(r, pc.b); total.IsInt() {
		return vm.put(pc, total, nil)
	}
	return vm.generic(pc)
}
