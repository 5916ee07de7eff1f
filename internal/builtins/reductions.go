package builtins

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/list"
	"github.com/coil/coil/internal/types/sequence"
)

func reductions() []object.Member {
	return []object.Member{
		unary("all(iterable, /)", func(t *Thread, v Value) (Value, error) { return search(t, v, false) }),
		unary("any(iterable, /)", func(t *Thread, v Value) (Value, error) { return search(t, v, true) }),
		def.Fast(def.Func2("sum(iterable, /, start=0)", sum), func(t *Thread, args []Value) (Value, error) {
			if len(args) != 1 {
				return nothing, nil
			}
			if total := sumOfFewInts(args[0]); !total.IsNothing() {
				return total, nil
			}
			return sum(t, args[0], object.Int64(0))
		}),
		def.OnlyCalls(def.Raw("min(iterable, /, *args, default=..., key=None)", extreme("min", bytecode.Lt)), "key"),
		def.OnlyCalls(def.Raw("max(iterable, /, *args, default=..., key=None)", extreme("max", bytecode.Gt)), "key"),
		def.OnlyCalls(sortedFunction(), "key"),
	}
}

// search returns wanted as soon as an item has that truth.
func search(t *Thread, iterable Value, wanted bool) (Value, error) {
	truth := !wanted
	err := ops.Each(t, iterable, func(v Value) (err error) {
		if truth, err = ops.Truth(t, v); err == nil && truth == wanted {
			return ops.Break
		}
		return err
	})
	return object.Bool(truth), err
}

// sumOfFewInts returns the sum of a short list or tuple of ints that cannot overflow, and otherwise nothing.
func sumOfFewInts(v Value) Value {
	const few, small = 16, 1 << 58
	items := ops.ItemsOf(v)
	if items == nil || len(*items) > few {
		return nothing
	}
	var total int64
	for _, item := range *items {
		if !item.IsInt() || uint64(item.Int()+small) > 2*small {
			return nothing
		}
		total += item.Int()
	}
	return object.Int64(total)
}

func sum(t *Thread, iterable, start Value) (Value, error) {
	items, err := sequence.Open(t, iterable)
	if err != nil {
		return nothing, err
	}
	var s ops.Sum
	if err := s.Begin(t, start); err != nil {
		return nothing, err
	}
	defer t.Release(t.Hold(items.Source()))
	for mark := t.Hold(start); ; {
		v, err := items.Next(t)
		if v.IsNothing() {
			return s.Result(), err
		}
		if x, y := s.Total.Int(), v.Int(); s.Total.IsInt() && v.IsInt() && ((x+y)^x)&((x+y)^y) >= 0 {
			s.Total = object.Int64(x + y)
		} else if err := s.Add(t, v); err != nil {
			return nothing, err
		} else if !s.Total.IsFloat() {
			t.Release(mark)
			t.Hold(s.Total)
		}
	}
}

// sortedFunction binds the usual call, with a key and nothing else, by hand.
func sortedFunction() object.Member {
	m := def.Func3("sorted(iterable, /, *, key=None, reverse=False)", sorted)
	general := m.Value.Builtin().Fn
	m.Value.Builtin().Fn = func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
		if len(args) == 2 && len(kw) == 1 && kw[0].String() == "key" {
			return sorted(t, args[0], args[1], false)
		}
		return general(t, args, kw)
	}
	return m
}

func sorted(t *Thread, iterable, key Value, reverse bool) (Value, error) {
	l, err := ops.NewListOf(t, iterable)
	if err != nil {
		return nothing, err
	}
	return l.Value(), list.Sort(t, l, key, reverse)
}

// contest finds a minimum or a maximum: a later item wins only if its key beats the best so far.
type contest struct {
	beats         bytecode.Comparison
	key           Value
	best, bestKey Value
	held          int // the mark of their Holds
}

func (c *contest) enter(t *Thread, v Value) (err error) {
	key, wins := v, true
	if !c.key.IsNothing() {
		if key, err = sequence.Apply(t, c.key, v); err != nil {
			return err
		}
	}
	switch best := c.bestKey; {
	case best.IsNothing():
	case key.IsInt() && best.IsInt():
		wins = key != best && key.Int() < best.Int() == (c.beats == bytecode.Lt)
	case key.IsFloat() && best.IsFloat():
		wins = ops.CompareFloats(c.beats, key.Float(), best.Float())
	case c.beats == bytecode.Lt:
		wins, err = list.Less(t, key, best)
	default:
		wins, err = ops.Holds(t, c.beats, key, best)
	}
	if wins {
		if c.best, c.bestKey = v, key; !v.IsInt() || !key.IsInt() {
			t.Rehold(c.held, v)
			t.Rehold(c.held+1, key)
		}
	}
	return err
}

func extreme(name string, beats bytecode.Comparison) object.NativeFunc {
	return func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
		if len(args) == 2 && len(kw) == 0 && args[0].IsInt() && args[1].IsInt() {
			if beats == bytecode.Lt {
				return object.Int64(min(args[0].Int(), args[1].Int())), nil
			}
			return object.Int64(max(args[0].Int(), args[1].Int())), nil
		}
		if len(args) == 2 && len(kw) == 0 {
			first, second := args[0], args[1]
			wins, err := ops.Holds(t, beats, second, first)
			if wins {
				return second, err
			}
			return first, err
		}
		given := len(args) - len(kw)
		if given == 0 {
			return nothing, t.TypeError("%s expected at least 1 argument, got 0", name)
		}
		c, byDefault := contest{beats: beats}, nothing
		for i, keyword := range kw {
			switch v := args[given+i]; {
			case keyword.String() == "default":
				byDefault = v
			case keyword.String() != "key":
				return nothing, t.TypeError("%s() got an unexpected keyword argument '%s'", name, keyword)
			case !v.IsNone():
				c.key = v
			}
		}
		c.held = t.Hold(nothing)
		t.Hold(nothing)
		defer t.Release(c.held)
		var err error
		switch {
		case given == 1 && ops.ItemsOf(args[0]) != nil:
			for i, items := 0, ops.ItemsOf(args[0]); i < len(*items) && err == nil; i++ {
				if err = c.enter(t, (*items)[i]); err == nil {
					err = t.Spend(1)
				}
			}
		case given == 1:
			err = ops.Each(t, args[0], func(v Value) error { return c.enter(t, v) })
		case !byDefault.IsNothing():
			err = t.TypeError("Cannot specify a default for %s() with multiple positional arguments", name)
		default:
			for i := 0; i < given && err == nil; i++ {
				err = c.enter(t, args[i])
			}
			t.Fuel -= given
		}
		if !c.best.IsNothing() {
			return c.best, err
		}
		if byDefault.IsNothing() && err == nil {
			err = t.ValueError("%s() iterable argument is empty", name)
		}
		return byDefault, err
	}
}
