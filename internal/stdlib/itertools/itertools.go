// Package itertools is the module of that name.
package itertools

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/sequence"
)

type (
	// Value is any Python value.
	Value = object.Value
	// Thread is the running interpreter.
	Thread = object.Thread
)

var nothing Value

// Module is itertools.
var Module = &def.Module{Name: "itertools", Members: func() []object.Member {
	members := []object.Member{def.Func2("tee(iterable, n=2, /)", tee)}
	for _, cls := range []*object.Type{
		accumulateType, batchedType, chainType, combinationsType, multisetsType, compressType, countType,
		cycleType, dropWhileType, filterFalseType, groupByType, isliceType, pairwiseType, permutationsType,
		productType, repeatType, starMapType, takeWhileType, zipLongestType,
	} {
		members = append(members, def.Class(cls))
	}
	return members
}}

// fed is an iterator that reads one other.
type fed struct {
	object.Header
	items sequence.Cursor
}

func (f *fed) open(t *Thread, iterable Value) (_ Value, err error) {
	f.items, err = sequence.Open(t, iterable)
	return f.Value(), err
}

// onlyKeyword splits a constructor's arguments into the positional ones after cls, and the value of
// the one keyword that it takes, which is nothing if absent.
func onlyKeyword(t *Thread, args []Value, kw []*object.Str, name string) ([]Value, Value, error) {
	given, v := len(args)-len(kw), nothing
	for i, keyword := range kw {
		if keyword.String() != name {
			return nil, nothing, t.TypeError("%s() got an unexpected keyword argument '%s'", args[0].Class().Layout.Name, keyword)
		}
		v = args[given+i]
	}
	return args[1:given], v, nil
}

// callRepr returns the text of a call to self's class.
func callRepr(t *Thread, self Value, args ...Value) (Value, error) {
	name := self.Type().Name
	return ops.ReprOnce(t, self, name+"(...)", func(b *object.Builder) error {
		b.Add(name + "(")
		defer b.AddByte(')')
		return sequence.AddReprs(t, b, &args)
	})
}
