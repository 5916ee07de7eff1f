package mathmod

import (
	"math"
	"math/big"

	"github.com/coil/coil/internal/algo/bigint"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/number"
)

func integerMembers() []member {
	return []member{
		fold("gcd", 0, gcd),
		fold("lcm", 1, lcm),
		def.Func1("isqrt(n, /)", isqrt),
		def.Func1("factorial(n, /)", factorial),
		def.Func2("perm(n, k=None, /)", perm),
		def.Func2("comb(n, k, /)", comb),
	}
}

func noKeywords(t *thread, name string) error {
	return t.TypeError("math.%s() takes no keyword arguments", name)
}

// fold defines a function that combines any number of integers.
func fold(name string, start int, combine func(t *thread, a, b value) (value, error)) member {
	return def.Raw(name+"(*integers)", func(t *thread, args []value, kw []*object.Str) (value, error) {
		if len(kw) > 0 {
			return nothing, noKeywords(t, name)
		}
		result := object.Int(start)
		for _, arg := range args {
			n, err := ops.Index(t, arg)
			if err == nil {
				result, err = combine(t, result, n)
			}
			if err != nil {
				return nothing, err
			}
		}
		return result, t.Spend(len(args))
	})
}

func gcd(t *thread, a, b value) (value, error) {
	if !a.IsInt() || !b.IsInt() || b.Int() == math.MinInt64 {
		return number.BigResult(t)(bigint.GCD(t, number.Big(a), number.Big(b)))
	}
	x, y := max(b.Int(), -b.Int()), a.Int() // fold keeps a from being negative
	for y != 0 {
		x, y = y, x%y
	}
	return object.Int64(x), nil
}

func lcm(t *thread, a, b value) (value, error) {
	if a == object.Int(0) {
		return a, nil
	}
	shared, err := gcd(t, a, b)
	if err != nil {
		return nothing, err
	}
	if number.Big(b).Sign() < 0 {
		shared = t.BigInt(new(big.Int).Neg(number.Big(shared)))
	}
	if b, err = ops.Binary(t, bytecode.FloorDiv, b, shared); err != nil {
		return nothing, err
	}
	return ops.Binary(t, bytecode.Mul, a, b)
}

// natural converts an integer that must not be negative.
func natural(t *thread, v value, complaint string) (*big.Int, error) {
	v, err := ops.Index(t, v)
	if err != nil {
		return nil, err
	}
	if n := number.Big(v); n.Sign() >= 0 {
		return n, nil
	}
	return nil, t.ValueError("%s", complaint)
}

func isqrt(t *thread, v value) (value, error) {
	if v.IsInt() && uint64(v.Int()) < 1<<52 {
		return object.Int64(int64(math.Sqrt(float64(v.Int())))), nil
	}
	n, err := natural(t, v, "isqrt() argument must be nonnegative")
	if err != nil {
		return nothing, err
	}
	return number.BigResult(t)(bigint.Sqrt(t, n))
}

// falling gives n * (n-1) * ... over k factors, or fails with a message that begins with excess.
func falling(t *thread, n, k *big.Int, excess string) (*big.Int, error) {
	if !k.IsInt64() {
		return nil, t.Raise(object.OverflowError, "%s not exceed %d", excess, int64(math.MaxInt64))
	}
	first := new(big.Int).Sub(n, k)
	return bigint.Product(t, first.Add(first, big.NewInt(1)), k.Uint64())
}

func factorial(t *thread, v value) (value, error) {
	if v.IsInt() && uint64(v.Int()) <= 20 {
		result := int64(1)
		for i := range v.Int() {
			result *= i + 1
		}
		return object.Int64(result), nil
	}
	n, err := natural(t, v, "factorial() not defined for negative values")
	if err != nil {
		return nothing, err
	}
	return number.BigResult(t)(falling(t, n, n, "factorial() argument should"))
}

func countAndChoice(t *thread, count, choice value) (n, k *big.Int, err error) {
	if n, err = natural(t, count, "n must be a non-negative integer"); err == nil {
		k, err = natural(t, choice, "k must be a non-negative integer")
	}
	return n, k, err
}

func perm(t *thread, count, choice value) (value, error) {
	if choice.IsNone() {
		return factorial(t, count)
	}
	n, k, err := countAndChoice(t, count, choice)
	if err != nil || k.Cmp(n) > 0 {
		return object.Int(0), err
	}
	return number.BigResult(t)(falling(t, n, k, "k must"))
}

func comb(t *thread, count, choice value) (value, error) {
	if n, k := count.Int(), choice.Int(); count.IsInt() && choice.IsInt() && 0 <= k && k <= n && n <= 61 {
		result := int64(1)
		for i := range min(k, n-k) {
			result = result * (n - i) / (i + 1)
		}
		return object.Int64(result), nil
	}
	n, k, err := countAndChoice(t, count, choice)
	if err != nil || k.Cmp(n) > 0 {
		return object.Int(0), err
	}
	if rest := new(big.Int).Sub(n, k); rest.Cmp(k) < 0 {
		k = rest
	}
	top, err := falling(t, n, k, "min(n - k, k) must")
	if err != nil {
		return nothing, err
	}
	bottom, err := falling(t, k, k, "k must")
	if err != nil {
		return nothing, err
	}
	q, _, err := bigint.DivMod(t, top, bottom)
	return number.BigResult(t)(q, err)
}
