package graph

import (
	"math"
	"math/big"
	"testing"
)

var edges = []int64{0, 1, -1, 2, -2, 3037000499, 3037000500, -3037000500, 1 << 31, 1 << 32, -1 << 32, 1 << 62, math.MaxInt64, math.MinInt64}

func TestOverflow(t *testing.T) {
	for op, exact := range map[Op]func(z, x, y *big.Int) *big.Int{Add: (*big.Int).Add, Sub: (*big.Int).Sub, Mul: (*big.Int).Mul} {
		for _, a := range edges {
			for _, b := range edges {
				want := exact(new(big.Int), big.NewInt(a), big.NewInt(b))
				if got, overflows := op.Evaluate(a, b); overflows == want.IsInt64() || !overflows && got != want.Int64() {
					t.Errorf("op %d of %d and %d gave %d, %v", op, a, b, got, overflows)
				}
			}
		}
	}
}

func TestSwapped(t *testing.T) {
	for c := range FloatEqual {
		for _, a := range edges {
			for _, b := range edges {
				if c.Swapped().Holds(b, a) != c.Holds(a, b) {
					t.Errorf("relation %d of %d and %d", c, a, b)
				}
			}
		}
	}
}
