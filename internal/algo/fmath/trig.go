package fmath

import (
	"math"
	"math/big"
	"sync"
)

// trigTable holds the sine and cosine of j/64, to just past pi/4.
var trigTable = sync.OnceValue(func() *[53][2]wide {
	var table [53][2]wide
	for j := range table {
		x := float64(j) / 64
		sin, cos := one, one
		for n := 28.0; n > 0; n -= 2 {
			sin = sin.times(-x * x).div(wide{n * (n + 1), 0}).plus(1)
			cos = cos.times(-x * x).div(wide{n * (n - 1), 0}).plus(1)
		}
		table[j] = [2]wide{sin.times(x), cos}
	}
	return &table
})

// piBits is enough to reduce the largest float and keep 200 bits.
const piBits = 1280

// fixedHalfPi is pi/2 * 2**piBits, from pi/2 = the sum of k! / (2k+1)!!.
var fixedHalfPi = sync.OnceValue(func() *big.Int {
	total, term := new(big.Int), new(big.Int).Lsh(big.NewInt(1), piBits)
	for k := int64(1); term.Sign() > 0; k++ {
		total.Add(total, term)
		term.Quo(term.Mul(term, big.NewInt(k)), big.NewInt(2*k+1))
	}
	return total
})

// reduce writes finite x as r + quadrant * pi/2, with |r| at most about pi/4.
func reduce(x float64) (r wide, quadrant int) {
	if math.Abs(x) <= math.Pi/4 {
		return wide{x, 0}, 0
	}
	if math.Abs(x) > 0x1p40 {
		return reduceHuge(x)
	}
	const first, second = 0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54
	n := nearest(x * (2 / math.Pi))
	p := product(n, second)
	r = sum(math.FMA(-n, first, x), -p.hi)
	return sum(r.hi, r.lo-p.lo-n*(math.Pi/2-first-second)), int(int64(n) & 3)
}

func reduceHuge(x float64) (wide, int) {
	halfPi := fixedHalfPi()
	quarterPi := new(big.Int).Rsh(halfPi, 1)
	fixed, _ := new(big.Float).SetMantExp(big.NewFloat(x), piBits).Int(nil)
	n, r := new(big.Int).DivMod(fixed.Add(fixed, quarterPi), halfPi, new(big.Int))
	exact := new(big.Float).SetInt(r.Sub(r, quarterPi))
	hi, _ := exact.SetMantExp(exact, -piBits).Float64()
	lo, _ := exact.Sub(exact, big.NewFloat(hi)).Float64()
	return wide{hi, lo}, int(n.Bit(0) + 2*n.Bit(1))
}

// sinAt gives the sine of r + quadrant * pi/2.
func sinAt(r wide, quadrant int) wide {
	if r.hi < 0 {
		r, quadrant = r.neg(), 2-quadrant
	}
	j := int(r.hi*64 + 0.5)
	entry := &trigTable()[j]
	value, slope := entry[0], entry[1]
	if quadrant&1 == 1 {
		value, slope = slope, value.neg()
	}
	d := r.hi - float64(j)/64
	q := d * d
	cosRest := q*(-1./2+q*(1./24+q*(-1./720+q*(1./40320)))) - d*r.lo
	sinRest := r.lo - q*r.lo/2 + d*q*(-1./6+q*(1./120-q*(1./5040)))
	p := product(slope.hi, d)
	s := quickSum(value.hi, p.hi)
	s = quickSum(s.hi, s.lo+(p.lo+value.lo+slope.lo*d+slope.hi*sinRest+value.hi*cosRest))
	if quadrant&2 != 0 {
		return s.neg()
	}
	return s
}

// Sin gives the sine.
func Sin(x float64) float64 {
	if x == 0 || !IsFinite(x) {
		return math.Sin(x)
	}
	return sinAt(reduce(x)).hi
}

// Cos gives the cosine.
func Cos(x float64) float64 {
	if !IsFinite(x) {
		return NaN()
	}
	r, quadrant := reduce(x)
	return sinAt(r, quadrant+1).hi
}

// Tan gives the tangent.
func Tan(x float64) float64 {
	if x == 0 || !IsFinite(x) {
		return math.Tan(x)
	}
	r, quadrant := reduce(x)
	return sinAt(r, quadrant).div(sinAt(r, quadrant+1)).hi
}

// angle corrects Go's estimate by turning the point back through it and seeing what is left.
func angle(y, x wide) float64 {
	estimate := math.Atan2(y.hi, x.hi)
	r, quadrant := reduce(estimate)
	sin, cos := sinAt(r, quadrant), sinAt(r, quadrant+1)
	return estimate + y.mul(cos).add(x.mul(sin).neg()).hi/(x.hi*cos.hi+y.hi*sin.hi)
}

// Atan2 gives the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	if x == 0 || y == 0 || !IsFinite(x) || !IsFinite(y) {
		return math.Atan2(y, x)
	}
	if math.Abs(y/x) < 0x1p-70 {
		if x > 0 {
			return y / x
		}
		return math.Copysign(math.Pi, y)
	}
	if size := math.Abs(x) + math.Abs(y); size > 0x1p500 {
		x, y = x*0x1p-600, y*0x1p-600
	} else if size < 0x1p-500 {
		x, y = x*0x1p600, y*0x1p600
	}
	return angle(wide{y, 0}, wide{x, 0})
}

// Atan gives the inverse tangent.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherLeg gives sqrt(1 - x*x).
func otherLeg(x float64) wide { return product(x, -x).plus(1).sqrt() }

// Asin gives the inverse sine.
func Asin(x float64) float64 {
	if math.Abs(x) < 0x1p-28 {
		return x
	}
	if !(math.Abs(x) < 1) {
		return math.Asin(x)
	}
	return angle(wide{x, 0}, otherLeg(x))
}

// Acos gives the inverse cosine.
func Acos(x float64) float64 {
	if !(math.Abs(x) < 1) {
		return math.Acos(x)
	}
	return angle(otherLeg(x), wide{x, 0})
}
