package sequence

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Exact does arithmetic on ints of any size. After an error, kept in Err, every result is 1.
type Exact struct {
	T   *Thread
	Err error
}

func (x *Exact) apply(op bytecode.Operator, a, b Value) (v Value) {
	if x.Err == nil {
		v, x.Err = ops.Binary(x.T, op, a, b)
	}
	if x.Err != nil {
		return object.Int64(1)
	}
	return v
}

// Add is a + b.
func (x *Exact) Add(a, b Value) Value { return x.apply(bytecode.Add, a, b) }

// Sub is a - b.
func (x *Exact) Sub(a, b Value) Value { return x.apply(bytecode.Sub, a, b) }

// Mul is a * b.
func (x *Exact) Mul(a, b Value) Value { return x.apply(bytecode.Mul, a, b) }

// Div is a // b.
func (x *Exact) Div(a, b Value) Value { return x.apply(bytecode.FloorDiv, a, b) }

// Mod is a % b.
func (x *Exact) Mod(a, b Value) Value { return x.apply(bytecode.Mod, a, b) }

// Less is a < b, for two ints.
func Less(a, b Value) bool {
	if a.IsInt() && b.IsInt() {
		return a.Int() < b.Int()
	}
	x, _ := a.AsBig()
	y, _ := b.AsBig()
	return x.Cmp(y) < 0
}

// Negative is n < 0, for an int.
func Negative(n Value) bool { return Less(n, object.Int64(0)) }
