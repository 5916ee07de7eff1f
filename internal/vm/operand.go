package vm

import (
	"math"
	"unsafe"

	"github.com/coil/coil/internal/object"
)

// This file has the small tests and accessors that Go inlines into run.

// capture points at the field with that offset in the running closure.
func capture(r registers, offset int32) *Value {
	return (*Value)(unsafe.Add(*(*unsafe.Pointer)(unsafe.Add(r, -object.ValueSize)), offset))
}

// setWord stores a number. A register mostly holds one of that kind already, and then it needs no
// write barrier.
func setWord(to *Value, v Value) {
	if *to.Word() = uint64(v.Int()); to.Pointer() != v.Pointer() {
		*to = v
	}
}

// isSequence reports whether v is a tuple or a list, which have the same fields.
func isSequence(v *Value) bool { return v.Kind()-object.KindTuple <= object.KindList-object.KindTuple }

func hasShape(v *Value, shape *object.Shape) bool {
	return v.Kind() == object.KindInstance && v.Instance().Shape == shape
}

// appendInPlace appends to l if that needs no allocation.
func appendInPlace(l *object.List, v Value) bool {
	n := len(l.Items)
	if n >= cap(l.Items) {
		return false
	}
	l.Items = l.Items[:n+1]
	l.Items[n] = v
	return true
}

func bothInts(x, y *Value) bool { return x.IsInt() && y.IsInt() }

func bothFloats(x, y *Value) bool { return x.IsFloat() && y.IsFloat() }

// isIntegral reports whether v is None, a bool or an int, and so is true just if its word is not 0.
func isIntegral(v *Value) bool { return v.Kind()-object.KindNone <= object.KindInt-object.KindNone }

// exactFloat returns a float, or an int that converts without rounding. For anything else it is a NaN.
func exactFloat(v *Value) float64 {
	if v.IsFloat() {
		return v.Float()
	}
	if v.IsInt() && uint64(v.Int()+1<<53) <= 1<<54 {
		return float64(v.Int())
	}
	return notANumber
}

var notANumber = math.NaN()

// order returns 0, 1 or 2 as x is less than, equal to or greater than y.
func order(x, y int64) int64 { return (object.Bool(x > y).Int() + object.Bool(x >= y).Int()) & 3 }

func shiftFits(x, by int64) bool { return uint64(by) < 64 && x<<by>>by == x }

// divisible reports whether unsigned division of x by y gives Python's results.
func divisible(x, y *Value) bool { return bothInts(x, y) && x.Int() >= 0 && y.Int() > 0 }

// quotient and remainder divide in 32 bits if they can, which on many processors is much quicker.
func quotient(x, y int64) int64 {
	if (x|y)>>32 == 0 {
		return int64(uint32(x) / uint32(y))
	}
	return int64(uint64(x) / uint64(y))
}

func remainder(x, y int64) int64 {
	if (x|y)>>32 == 0 {
		return int64(uint32(x) % uint32(y))
	}
	return int64(uint64(x) % uint64(y))
}
