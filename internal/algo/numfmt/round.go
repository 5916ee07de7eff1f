package numfmt

import (
	"math"
	"math/big"
	"strconv"
)

// Round gives the float nearest to f rounded to ndigits decimal places, ties to even.
// The result is an infinity if rounding up leaves the range of floats.
func Round(f float64, ndigits int) float64 {
	switch {
	case f == 0 || math.IsInf(f, 0) || f != f || ndigits > 323:
		return f
	case ndigits < -308:
		return math.Copysign(0, f)
	case ndigits < 0:
		return roundLeftOfPoint(f, -ndigits)
	case ndigits <= 22:
		// The scale is exact, so the product is off by half a unit at most, which matters only
		// when it lands on a tie. Dividing two exact numbers then rounds correctly.
		scale := math.Pow10(ndigits)
		scaled := float64(f * scale)
		if whole := math.RoundToEven(scaled); math.Abs(scaled) < 1<<51 && math.Abs(scaled-whole) != 0.5 {
			return whole / scale
		}
	}
	var buf [64]byte
	f, _ = strconv.ParseFloat(string(strconv.AppendFloat(buf[:0], f, 'f', ndigits, 64)), 64)
	return f
}

func roundLeftOfPoint(f float64, places int) float64 {
	whole, accuracy := big.NewFloat(math.Abs(f)).Int(nil)
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(places)), nil)
	q, r := new(big.Int).QuoRem(whole, unit, new(big.Int))
	if c := r.Lsh(r, 1).Cmp(unit); c > 0 || c == 0 && (accuracy != big.Exact || q.Bit(0) == 1) {
		q.Add(q, big.NewInt(1))
	}
	rounded, _ := q.Mul(q, unit).Float64()
	return math.Copysign(rounded, f)
}
