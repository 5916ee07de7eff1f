package vm

import (
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file makes a named tuple without running its __new__, or building the tuple that it would copy.

// newRecord returns cls(*args) for a subclass of tuple whose __new__ only passes its arguments, in a tuple, to
// tuple.__new__. For any other call it returns nothing.
func (vm *VM) newRecord(cls *object.Type, args []Value) Value {
	create := cls.Special(object.NewSelf)
	if cls.Type() != object.TypeType || cls.Flags&(object.Abstract|object.Finalizes) != 0 || vm.Monitor != nil ||
		create.Type() != object.StaticMethodType || !ops.IsNative(cls.Special(object.Init), object.ObjectType) {
		return nothing
	}
	method, _ := object.As[object.StaticMethod](create)
	if !isFunction(method.Func) {
		return nothing
	}
	p := protoOf(method.Func.Function())
	if int(p.arity) != 1+len(args) { // so it is linked, too
		return nothing
	}
	if p.packing == unstudied {
		if p.packing = kept; packsArguments(p.Code) {
			p.packing = joined
		}
	}
	if p.packing != joined || p.Globals.GetStr(p.names[p.Code.Instrs[0].B]) != object.TupleType.Special(object.NewSelf) {
		return nothing
	}
	vm.Fuel-- // for the call of tuple.__new__
	return vm.RecordOf(cls, args).Value()
}

// packsArguments reports whether code is that of "lambda cls, a, b: f(cls, (a, b))", for a global f and some fields.
func packsArguments(code *bytecode.Code) bool {
	n := int32(code.Positional)
	if n < 2 || len(code.Instrs) != int(n)+4 || code.Flags&bytecode.Resumable != 0 {
		return false
	}
	load, moves, rest := code.Instrs[0], code.Instrs[1:n+1], code.Instrs[n+1:]
	base := load.A
	for i, move := range moves {
		if move.Op != bytecode.Move || move.A != base+1+int32(i) || move.B != int32(i) {
			return false
		}
	}
	build, call, end := rest[0], rest[1], rest[2]
	return load.Op == bytecode.LoadGlobal && base >= n &&
		build.Op == bytecode.BuildTuple && slices.Equal([]int32{build.A, build.B, build.C}, []int32{base + 2, base + 2, n - 1}) &&
		call.Op == bytecode.Call && slices.Equal([]int32{call.B, call.C, call.D}, []int32{base, 2, bytecode.None}) &&
		end.Op == bytecode.Return && end.A == call.A
}
