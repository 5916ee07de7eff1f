package bigint

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestDivideShortAgreesWithMathBig(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	edges := []big.Word{0, 1, 1 << (wordBits - 1), 1<<(wordBits-1) - 1, ^big.Word(0), ^big.Word(1)} // these make guesses wrong
	number := func(size int) []big.Word {
		x := make([]big.Word, size)
		for i := range x {
			if x[i] = big.Word(random.Uint64()); random.IntN(5) > 0 {
				x[i] = edges[random.IntN(len(edges))]
			}
		}
		x[size-1] = max(x[size-1], 1)
		return x
	}
	for range 50000 {
		y := number(2 + random.IntN(4))
		x := number(len(y) + random.IntN(ShortWords-len(y)+1))
		var q, r [ShortWords + 1]big.Word
		quotient, remainder := DivideShort(&q, &r, x, y)
		wantQ, wantR := new(big.Int).QuoRem(view(x), view(y), new(big.Int))
		if view(quotient).Cmp(wantQ) != 0 || view(remainder).Cmp(wantR) != 0 {
			t.Fatalf("%x / %x gives %x and %x", x, y, quotient, remainder)
		}
	}
}
