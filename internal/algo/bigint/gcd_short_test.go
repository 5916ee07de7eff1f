package bigint

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/coil/coil/internal/algo/meter"
)

func TestShortGCDAndRoot(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	random := func(most int) *big.Int {
		ws := make([]big.Word, r.IntN(most+1))
		for i := range ws {
			ws[i] = big.Word([]uint64{r.Uint64(), r.Uint64(), r.Uint64() >> r.IntN(64), 0, 1<<64 - 1}[r.IntN(5)])
		}
		return new(big.Int).SetBits(ws)
	}
	for range 5000 {
		shared := random(4)
		x, y := random(shortWords-3), random(shortWords-3)
		if shared.Sign() != 0 {
			x.Mul(x, shared)
			y.Mul(y, shared).Neg(y)
		}
		for _, n := range []*big.Int{x, new(big.Int).Mul(shared, shared), big.NewInt(r.Int64N(50))} {
			if got := shortSqrt(n); got.Cmp(new(big.Int).Sqrt(n)) != 0 {
				t.Fatalf("shortSqrt(%v) = %v", n, got)
			}
		}
		if got, err := GCD(meter.None{}, x, y); err != nil || got.Cmp(new(big.Int).GCD(nil, nil, x, y)) != 0 {
			t.Fatalf("GCD(%v, %v) = %v, %v", x, y, got, err)
		}
	}
}
