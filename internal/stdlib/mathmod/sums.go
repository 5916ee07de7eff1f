package mathmod

import (
	"math"
	"slices"

	"github.com/coil/coil/internal/algo/fmath"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func sumMembers() []member {
	return []member{
		def.Func1("fsum(seq, /)", fsum),
		def.Func2("prod(iterable, /, *, start=1)", prod),
		def.Func2("sumprod(p, q, /)", sumProd),
		def.Func2("dist(p, q, /)", dist),
		def.Raw("hypot(*coordinates)", hypot),
	}
}

// fsum keeps the exact sum as floats whose bits do not overlap, least first (Shewchuk, 1997).
func fsum(t *thread, seq value) (float64, error) {
	var parts []float64
	var special, infinities float64
	err := ops.Each(t, seq, func(v value) error {
		x, err := ops.Float(t, v)
		if err != nil {
			return err
		}
		if !fmath.IsFinite(x) {
			if special, parts = special+x, parts[:0]; isInf(x) {
				infinities += x
			}
			return nil
		}
		kept := parts[:0]
		for _, part := range parts {
			if math.Abs(part) > math.Abs(x) {
				x, part = part, x
			}
			sum := x + part
			if lost := part - (sum - x); lost != 0 {
				kept = append(kept, lost)
			}
			x = sum
		}
		if parts = append(kept, x); !fmath.IsFinite(x) {
			return t.Raise(object.OverflowError, "intermediate overflow in fsum")
		}
		return nil
	})
	if err == nil && infinities != infinities {
		err = t.ValueError("-inf + inf in fsum")
	}
	if err != nil || special != 0 {
		return special, err
	}
	return roundParts(parts), nil
}

func roundParts(parts []float64) (sum float64) {
	for i, part := range slices.Backward(parts) {
		before := sum
		sum += part
		lost := part - (sum - before)
		if lost == 0 {
			continue
		}
		// If that was a tie, the next part breaks it.
		if i > 0 && (lost < 0) == (parts[i-1] < 0) && sum+2*lost-sum == 2*lost {
			sum += 2 * lost
		}
		break
	}
	return sum
}

func prod(t *thread, iterable, result value) (value, error) {
	mark := t.Hold(result)
	defer t.Release(mark)
	err := ops.Each(t, iterable, func(v value) (err error) {
		result, err = ops.Binary(t, bytecode.Mul, result, v)
		t.Rehold(mark, result)
		return err
	})
	return result, err
}

// A productSum adds products. A run of them with floats is kept in extra precision.
type productSum struct {
	total     value
	run       fmath.Dot
	inRun     bool
	runIsOver bool
}

func plainFloat(v value) (float64, bool) {
	if v.IsInt() || v.IsBool() {
		return float64(v.Int()), true
	}
	return v.Float(), v.IsFloat()
}

func (s *productSum) add(t *thread, p, q value) error {
	x, plainX := plainFloat(p)
	y, plainY := plainFloat(q)
	if !s.runIsOver && plainX && plainY && (s.inRun || p.IsFloat() || q.IsFloat()) {
		next := s.run
		if next.Add(x, y); fmath.IsFinite(next.Total()) {
			s.run, s.inRun = next, true
			return nil
		}
	}
	if err := s.endRun(t); err != nil {
		return err
	}
	term, err := ops.Binary(t, bytecode.Mul, p, q)
	if err == nil {
		s.total, err = ops.Binary(t, bytecode.Add, s.total, term)
	}
	return err
}

func (s *productSum) endRun(t *thread) (err error) {
	if s.inRun {
		s.inRun, s.runIsOver = false, true
		s.total, err = ops.Binary(t, bytecode.Add, s.total, object.Float(s.run.Total()))
	}
	return err
}

func sumProd(t *thread, ps, qs value) (_ value, err error) {
	if ps, err = ops.Iter(t, ps); err != nil {
		return nothing, err
	}
	defer t.Release(t.Hold(ps))
	if qs, err = ops.Iter(t, qs); err != nil {
		return nothing, err
	}
	t.Hold(qs)
	sum := productSum{total: object.Int(0)}
	for mark := t.Hold(sum.total); ; t.Rehold(mark, sum.total) {
		p, err := ops.Next(t, ps)
		if err != nil {
			return nothing, err
		}
		switch q, err := ops.Next(t, qs); {
		case err != nil:
			return nothing, err
		case p.IsNothing() != q.IsNothing():
			return nothing, t.ValueError("Inputs are not the same length")
		case p.IsNothing():
			err := sum.endRun(t)
			return sum.total, err
		default:
			if err := sum.add(t, p, q); err != nil {
				return nothing, err
			}
		}
	}
}

func appendFloats(t *thread, dst []float64, items []value) ([]float64, error) {
	for _, item := range items {
		x, err := ops.Float(t, item)
		if err != nil {
			return nil, err
		}
		dst = append(dst, x)
	}
	return dst, t.Spend(len(items))
}

func hypot(t *thread, args []value, kw []*object.Str) (value, error) {
	if len(kw) > 0 {
		return nothing, noKeywords(t, "hypot")
	}
	xs, err := appendFloats(t, make([]float64, 0, 8), args)
	return object.Float(fmath.Hypot(xs...)), err
}

func dist(t *thread, from, to value) (float64, error) {
	p, err := ops.ToTuple(t, from)
	if err != nil {
		return 0, err
	}
	q, err := ops.ToTuple(t, to)
	if err != nil {
		return 0, err
	}
	n := len(p.Items)
	if len(q.Items) != n {
		return 0, t.ValueError("both points must have the same number of dimensions")
	}
	xs, err := appendFloats(t, make([]float64, 0, 8), p.Items)
	if err == nil {
		xs, err = appendFloats(t, xs, q.Items)
	}
	if err != nil {
		return 0, err
	}
	for i := range n {
		xs[i] -= xs[n+i]
	}
	return fmath.Hypot(xs[:n]...), nil
}
