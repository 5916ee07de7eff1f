package itertools

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/sequence"
)

var (
	groupByType = object.DeclareIterator[groupBy]("itertools.groupby", object.Subclassable)
	groupType   = object.DeclareIterator[group]("itertools._grouper", 0)
)

type groupBy struct {
	fed
	fn Value
	// item and key are what was read last and not yet given out, or nothing.
	item, key Value
	groupKey  Value
	current   *group // earlier groups are empty
}

type group struct {
	object.Header
	parent *groupBy
}

func (g *groupBy) Trace(w *object.Walker) {
	w.Add(g.items.Source(), g.fn, g.item, g.key, g.groupKey, object.ValueOf(g.current))
}

// peek returns the pending item and its key, reading one if need be. It reports whether that item
// belongs to the latest group.
func (g *groupBy) peek(t *Thread) (item, key Value, belongs bool, err error) {
	if item, key = g.item, g.key; item.IsNothing() {
		if item, err = g.items.Next(t); item.IsNothing() {
			return nothing, nothing, false, err
		}
		if key = item; !g.fn.IsNone() {
			if key, err = sequence.Apply(t, g.fn, item); err != nil {
				return nothing, nothing, false, err
			}
		}
		g.item, g.key = item, key
	}
	if !g.groupKey.IsNothing() {
		if belongs, err = t.Equal(g.groupKey, key); err != nil {
			return nothing, nothing, false, err
		}
	}
	return item, key, belongs, nil
}

func (g *groupBy) Next(t *Thread) (Value, error) {
	for g.current = nil; ; g.item = nothing {
		item, key, belongs, err := g.peek(t)
		if item.IsNothing() {
			return nothing, err
		}
		if !belongs {
			g.groupKey, g.current = key, object.New[group](t, groupType)
			g.current.parent = g
			return t.Pair(key, g.current.Value()), nil
		}
	}
}

func (*groupBy) Members() []object.Member {
	return []object.Member{def.Func3("__new__(cls, iterable, key=None)", func(t *Thread, cls *object.Type, iterable, key Value) (Value, error) {
		g := object.New[groupBy](t, cls)
		g.fn = key
		return g.open(t, iterable)
	})}
}

func (g *group) Trace(w *object.Walker) { w.Add(g.parent.Value()) }

func (g *group) Next(t *Thread) (Value, error) {
	if g.parent.current != g {
		return nothing, nil
	}
	_, _, belongs, err := g.parent.peek(t)
	if !belongs {
		return nothing, err
	}
	item := g.parent.item // nothing if comparing the keys has taken it
	g.parent.item = nothing
	return item, nil
}
