package bigint

import (
	"errors"
	"math"
	"math/big"
	"math/rand"
	"testing"

	"github.com/coil/coil/internal/algo/meter"
)

var free meter.None

func random(r *rand.Rand, words int) *big.Int {
	x := new(big.Int).Rand(r, new(big.Int).Lsh(one, uint(words*wordBits)))
	if r.Intn(2) == 0 {
		x.Neg(x)
	}
	return x
}

func TestPiecesAgreeWithMathBig(t *testing.T) {
	r := rand.New(rand.NewSource(1))
	for _, size := range [][2]int{{1, 1}, {3, 40}, {40, 3}, {9000, 8000}, {30000, 700}, {20000, 9000}} {
		x, y := random(r, size[0]), random(r, size[1])
		if z, _ := Mul(free, x, y); z.Cmp(new(big.Int).Mul(x, y)) != 0 {
			t.Errorf("Mul at %v", size)
		}
		q, rem, _ := DivMod(free, x, y)
		if q.Add(q.Mul(q, y), rem).Cmp(x) != 0 || rem.CmpAbs(y) >= 0 || rem.Sign()*y.Sign() < 0 {
			t.Errorf("DivMod at %v", size)
		}
		y = abs(y)
		square, _ := PowUint(free, y, 2)
		if root, _ := Sqrt(free, square.Sub(square, one)); root.Add(root, one).Cmp(y) != 0 {
			t.Errorf("Sqrt at %v", size)
		}
		for _, base := range []int{10, 16} {
			text, _ := Append(free, nil, y, base)
			if back, _ := Parse(free, string(text), base); string(text) != y.Text(base) || back.Cmp(y) != 0 {
				t.Errorf("base %d at %v", base, size)
			}
		}
	}
}

func TestGCDAndInverse(t *testing.T) {
	r := rand.New(rand.NewSource(2))
	for _, size := range [][2]int{{2, 2}, {1500, 1500}, {2000, 1100}, {2000, 3}} {
		x, y := abs(random(r, size[0])), abs(random(r, size[1]))
		want := new(big.Int).GCD(nil, nil, x, y)
		if got, _ := GCD(free, x, y); got.Cmp(want) != 0 {
			t.Errorf("GCD at %v", size)
		}
		x.Quo(x, want)
		y.Quo(y, want)
		if got, _ := PowMod(free, y, big.NewInt(-1), x); got.Cmp(new(big.Int).ModInverse(y, x)) != 0 {
			t.Errorf("inverse at %v", size)
		}
	}
}

func TestTrueDivRoundsCorrectly(t *testing.T) {
	r := rand.New(rand.NewSource(3))
	for range 2000 {
		x, y := random(r, 1+r.Intn(19)), random(r, 1+r.Intn(19))
		want, _ := new(big.Rat).SetFrac(x, y).Float64()
		if got, _ := TrueDiv(free, x, y); math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%v / %v = %v, want %v", x, y, got, want)
		}
	}
}

// budget stops work after a number of steps, and notes the largest piece.
type budget struct{ left, largest int }

var errStop = errors.New("stop")

func (b *budget) Spend(n int) error {
	b.largest = max(b.largest, n)
	if b.left -= n; b.left < 0 {
		return errStop
	}
	return nil
}

func (b *budget) Reserve(n int) error {
	if n < 0 || n > 64<<20 {
		return errStop
	}
	return nil
}

func TestLongWorkStops(t *testing.T) {
	r := rand.New(rand.NewSource(4))
	x, y := abs(random(r, 200000)), abs(random(r, 100000))
	for name, work := range map[string]func(meter.Meter) error{
		"Mul":     func(m meter.Meter) error { _, err := Mul(m, x, y); return err },
		"DivMod":  func(m meter.Meter) error { _, _, err := DivMod(m, x, y); return err },
		"Pow":     func(m meter.Meter) error { _, err := Pow(m, big.NewInt(9), big.NewInt(387420489)); return err },
		"PowMod":  func(m meter.Meter) error { _, err := PowMod(m, big.NewInt(3), x, y); return err },
		"GCD":     func(m meter.Meter) error { _, err := GCD(m, x, y); return err },
		"Sqrt":    func(m meter.Meter) error { _, err := Sqrt(m, x); return err },
		"Append":  func(m meter.Meter) error { _, err := Append(m, nil, x, 10); return err },
		"Lsh":     func(m meter.Meter) error { _, err := Lsh(m, x, math.MaxUint64); return err },
		"Product": func(m meter.Meter) error { _, err := Product(m, one, 1e6); return err },
	} {
		b := &budget{left: 3 * pieceCost}
		if err := work(b); !errors.Is(err, errStop) || b.largest > pieceCost {
			t.Errorf("%s: error %v, largest piece %d", name, err, b.largest)
		}
	}
}
