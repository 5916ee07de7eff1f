package object

import (
	"hash/maphash"
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"sync"
)

// A fingerprint is a second hash of a key, for a collisionIndex. Equal keys that both have one have
// the same, and nobody can choose unequal keys that do, as it is keyed by secrets of the process.
// It never reaches a script.

// noPrint stands for the fingerprint of a key that has none, as it compares in a way of its own.
const noPrint = 0

var printSeed = maphash.MakeSeed()

// printPrime does for fingerprints what HashModulus does for hashes.
var printPrime = sync.OnceValue(func() uint64 {
	for {
		if n := rand.Uint64N(1<<60) | 1<<60 | 1; new(big.Int).SetUint64(n).ProbablyPrime(0) {
			return n
		}
	}
})

// Rational is a native number, other than an int or a float, that can equal one.
type Rational interface {
	// Residue returns the number modulo a prime below 2^61, or false if it is not finite.
	Residue(t *Thread, prime uint64) (residue uint64, finite bool, err error)
}

// What kind of key a fingerprint is of.
const (
	strPrint = iota
	bytesPrint
	rationalPrint
	nonFinitePrint
	tuplePrint
	setPrint
	identityPrint
)

func combinePrints(a, b uint64) uint64 { return maphash.Comparable(printSeed, [2]uint64{a, b}) | 1 }

// comparesNatively reports whether v's class leaves equality to its native base.
func comparesNatively(v Value) bool {
	cls := v.p.typ
	return cls == cls.Layout || cls.Special(Eq) == cls.Layout.Special(Eq)
}

// strFingerprint is fingerprint for a str, and noPrint for anything else.
func strFingerprint(v Value) (uint64, error) {
	if text, ok := v.AsString(); ok && comparesNatively(v) {
		return combinePrints(strPrint, maphash.String(printSeed, text)), nil
	}
	return noPrint, nil
}

func (t *Thread) fingerprint(v Value) (uint64, error) {
	if v.IsNone() || v.p.typ.Has(EqualByIdentity) {
		return combinePrints(identityPrint, maphash.Comparable(printSeed, v)), nil
	}
	if !comparesNatively(v) {
		return noPrint, nil
	}
	switch v.p.typ.Layout {
	case StrType:
		t.Fuel -= len(v.Str().s) >> 8
		return strFingerprint(v)
	case BytesType:
		t.Fuel -= len(v.Bytes().S) >> 8
		return combinePrints(bytesPrint, maphash.String(printSeed, v.Bytes().S)), nil
	case TupleType, SetType, FrozenSetType:
		return t.containerFingerprint(v)
	}
	return t.numberFingerprint(v)
}

func (t *Thread) containerFingerprint(v Value) (uint64, error) {
	if err := t.Enter(); err != nil {
		return noPrint, err
	}
	defer t.Leave()
	if v.p.typ.Layout == TupleType {
		all := combinePrints(tuplePrint, 0)
		for _, item := range v.Tuple().Items {
			print, err := t.fingerprint(item)
			if t.Fuel--; print == noPrint {
				return noPrint, err
			}
			all = combinePrints(all, print)
		}
		return all, nil
	}
	var sum uint64
	t.Fuel -= v.Set().ScanCost()
	for element := range v.Set().All() {
		print, err := t.fingerprint(element)
		if t.Fuel--; print == noPrint {
			return noPrint, err
		}
		sum += print
	}
	return combinePrints(setPrint, sum), nil
}

func (t *Thread) numberFingerprint(v Value) (uint64, error) {
	if n, ok := v.AsBig(); ok {
		t.Fuel -= len(n.Bits()) >> 4
		var residue uint64
		for i, prime := len(n.Bits())-1, printPrime(); i >= 0; i-- {
			residue = bits.Rem64(residue, uint64(n.Bits()[i]), prime)
		}
		return rationalFingerprint(residue, n.Sign() < 0), nil
	}
	if f, ok := v.AsFloat(); ok {
		return floatFingerprint(f), nil
	}
	switch n := v.Native().(type) {
	case *Complex:
		if imag(n.C) == 0 {
			return floatFingerprint(real(n.C)), nil
		}
		return combinePrints(floatFingerprint(real(n.C)), floatFingerprint(imag(n.C))), nil
	case Rational:
		residue, finite, err := n.Residue(t, printPrime())
		if !finite || err != nil {
			return noPrint, err
		}
		return rationalFingerprint(residue, false), nil
	}
	return noPrint, nil
}

func rationalFingerprint(residue uint64, negated bool) uint64 {
	if negated && residue != 0 {
		residue = printPrime() - residue
	}
	return combinePrints(rationalPrint, residue)
}

func floatFingerprint(f float64) uint64 {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return combinePrints(nonFinitePrint, math.Float64bits(f))
	}
	prime := printPrime()
	times := func(a, b uint64) uint64 {
		high, low := bits.Mul64(a, b)
		return bits.Rem64(high, low, prime)
	}
	fraction, exponent := math.Frexp(math.Abs(f))
	residue, factor, power := uint64(fraction*(1<<53)), uint64(2), exponent-53
	if power < 0 {
		factor, power = (prime+1)/2, -power // the inverse of two
	}
	for ; power > 0; power >>= 1 {
		if power&1 == 1 {
			residue = times(residue, factor)
		}
		factor = times(factor, factor)
	}
	return rationalFingerprint(residue, f < 0)
}
