package trace

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/object"
)

// A step is made in two passes. The survey, in this file, reads far more of the script's data than can be drawn, and compares
// it with that of the step before. The drawing then chooses the rows and objects that show what changed.

// What a survey may read, in items of a list, and what other things cost in that unit.
const (
	surveyBudget = 1 << 18
	entryCost    = 8 // of a dict, a set, a namespace or a native sequence
	objectCost   = 128
	leastAllowed = 2 * maxVariables // entries that are read of any object, whatever is left
)

// A variable is a Row before its value is described.
type variable struct {
	name  string
	value object.Value
	text  string // if set, it stands for the value
	mark  string
	note  *Note // of the cell that value is
}

// A sketch is a Box before its rows are chosen. Its entries are its items, and then its variables.
type sketch struct {
	Box
	items     []object.Value
	keys      []object.Value // of a dict's items
	unordered bool           // the items are a set's
	variables []variable
	unread    int               // entries past the budget
	generator *object.Generator // that a frame runs

	changed []bool // by entry; nil if none is
	focus   []int  // the entries that last changed, or led to a change
	wanted  bool   // it has changed in this step, or is on the way to one that has
	// The entry by which it was first reached.
	parent *sketch
	index  int
	value  object.Value
}

// sketchKey has the ID of a frame, or else an object.
type sketchKey struct {
	id     string
	object *object.Header
}

func (k *sketch) add(v variable) { k.variables = append(k.variables, v) }

func (k *sketch) has(name string) bool {
	return slices.ContainsFunc(k.variables, func(v variable) bool { return v.name == name })
}

func (k *sketch) len() int { return len(k.items) + len(k.variables) }

// entry returns an entry. That of an item has no name yet.
func (k *sketch) entry(i int) variable {
	if i < len(k.items) {
		return variable{value: k.items[i]}
	}
	return k.variables[i-len(k.items)]
}

type survey struct {
	*Recorder
	sketches map[sketchKey]*sketch
	running  map[*object.Generator]bool
	budget   int
	wanted   []*sketch // of objects
}

func newSurvey(r *Recorder) *survey {
	return &survey{Recorder: r, sketches: map[sketchKey]*sketch{}, running: map[*object.Generator]bool{}, budget: surveyBudget}
}

// allow returns how many of an object's entries may be read. No object takes more than half of what is left.
func (s *survey) allow(entries, cost int) int {
	n := min(entries, max(s.budget/2/cost, leastAllowed))
	s.budget -= n * cost
	return n
}

// explore sketches what the frames and tasks lead to, nearest first, and finds the way to each change.
func (s *survey) explore(frames []*sketch) {
	queue := slices.Clone(frames)
	for _, k := range frames {
		s.compare(sketchKey{id: k.ID}, k)
	}
	for _, t := range s.tasks {
		k := s.sketchOf(variable{value: t.coroutine.Value()})
		k.Owner, queue = t.id, append(queue, k)
	}
	for next := 0; next < len(queue); next++ {
		k := queue[next]
		for i := 0; i < k.len() && s.budget > 0; i++ {
			if i < len(k.items) && isScalar(k.items[i]) {
				continue
			}
			v := k.entry(i)
			if s.budget -= entryCost; s.sketches[sketchKey{object: v.value.Pointer()}] == nil && s.names.hasBox(v.value) {
				reached := s.sketchOf(v)
				reached.parent, reached.index, queue = k, i, append(queue, reached)
			}
		}
	}
	refocused := map[*sketch]bool{}
	focusOn := func(k *sketch, i int) {
		if !refocused[k] {
			refocused[k], k.focus = true, nil
		}
		k.focus = append(k.focus, i)
	}
	for _, k := range queue {
		for i, changed := range k.changed {
			if changed {
				focusOn(k, i)
			}
		}
	}
	for _, k := range queue {
		if k.changed == nil && !k.StateChanged && (!k.New || k.parent == nil || k.parent.changed == nil) {
			continue
		}
		for ; k != nil && !k.wanted && !k.value.IsNothing() && len(s.wanted) < maxObjects/2; k = k.parent {
			if k.wanted, s.wanted = true, append(s.wanted, k); k.parent != nil {
				focusOn(k.parent, k.index)
			}
		}
	}
}

// sketchOf returns the sketch of the object in a variable.
func (s *survey) sketchOf(reached variable) *sketch {
	key := sketchKey{object: reached.value.Pointer()}
	if s.sketches[key] == nil {
		k := &sketch{Box: Box{Kind: "data"}, value: reached.value}
		s.budget -= objectCost
		s.fillObject(k, reached)
		s.compare(key, k)
	}
	return s.sketches[key]
}

// compare marks what has changed in k, and keeps it for the next step. A sketch holds its values, so
// their addresses are not reused meanwhile.
func (s *survey) compare(key sketchKey, k *sketch) {
	old := s.before[key]
	if old == nil && k.Kind == "globals" {
		old = new(sketch)
	}
	if s.sketches[key] = k; old == nil {
		k.New, k.items = true, slices.Clone(k.items) // a list's items are its own array
		if k.generator != nil {
			s.compareWithSlots(k, s.before[sketchKey{object: k.generator.Value().Pointer()}])
		}
		return
	}
	k.StateChanged, k.focus = k.Kind != "frame" && k.State != old.State, old.focus
	if slices.Equal(k.items, old.items) && slices.Equal(k.keys, old.keys) {
		k.items = old.items
	} else if k.items = slices.Clone(k.items); k.keys != nil || k.unordered {
		s.compareByKey(k, old)
	} else {
		s.compareInOrder(k, old)
	}
	s.compareVariables(k, old)
}

func (k *sketch) markChanged(i int) {
	if k.changed == nil {
		k.changed = make([]bool, k.len())
	}
	k.changed[i] = true
}

// compareInOrder marks the items that were replaced or inserted, but not those that only moved up or down.
func (s *survey) compareInOrder(k, old *sketch) {
	now, then := k.items, old.items
	if len(now) == len(then) || k.unread > 0 || old.unread > 0 {
		for i := range min(len(now), len(then)) {
			if !s.same(now[i], then[i]) {
				k.markChanged(i)
			}
		}
		return
	}
	first := 0
	for first < min(len(now), len(then)) && s.same(now[first], then[first]) {
		first++
	}
	for first < min(len(now), len(then)) && s.same(now[len(now)-1], then[len(then)-1]) {
		now, then = now[:len(now)-1], then[:len(then)-1]
	}
	for i := first; i < len(now); i++ {
		k.markChanged(i)
	}
	k.focus = []int{first} // where something was taken out, if nothing is marked
}

func (s *survey) compareByKey(k, old *sketch) {
	keyAt := func(k *sketch, i int) object.Value {
		if k.keys == nil {
			return k.items[i]
		}
		return k.keys[i]
	}
	var had map[object.Value]object.Value // made only if keys have moved
	for i, item := range k.items {
		var was object.Value
		switch {
		case i < len(old.items) && keyAt(old, i) == keyAt(k, i):
			was = old.items[i]
		case had == nil:
			had = map[object.Value]object.Value{}
			for j := i; j < len(old.items); j++ {
				had[keyAt(old, j)] = old.items[j]
			}
			fallthrough
		default:
			was = had[keyAt(k, i)]
		}
		if !s.same(item, was) && (old.unread == 0 || !was.IsNothing()) {
			k.markChanged(i)
		}
	}
}

func (s *survey) compareVariables(k, old *sketch) {
	var had map[string][]variable
	for i, v := range k.variables {
		same := func(w variable) bool {
			return v.name == w.name && v.mark == w.mark && v.text == w.text && s.same(v.value, w.value)
		}
		if i < len(old.variables) && same(old.variables[i]) {
			continue
		}
		if had == nil {
			had = map[string][]variable{}
			for _, w := range old.variables {
				had[w.name] = append(had[w.name], w)
			}
		}
		if !slices.ContainsFunc(had[v.name], same) && (old.unread == 0 || had[v.name] != nil) {
			k.markChanged(len(k.items) + i)
		}
	}
}

// compareWithSlots marks the variable that received a value, in the frame of a generator that was paused a step ago.
func (s *survey) compareWithSlots(k, paused *sketch) {
	if paused == nil || k.generator.State == 0 {
		return
	}
	for i, v := range k.variables {
		kept := func(w variable) bool { return v.name == w.name && s.same(v.value, w.value) }
		if !strings.HasPrefix(v.name, "(") && !slices.ContainsFunc(paused.variables, kept) {
			k.markChanged(i)
		}
	}
}

// same reports whether a reader would take two values, either of which may be nothing, for one.
func (s *survey) same(a, b object.Value) bool {
	switch {
	case a == b:
		return true
	case a.IsNothing() || b.IsNothing() || a.Type() != b.Type():
		return false
	case a.Kind() == object.KindInt || a.Kind() == object.KindFloat:
		return false
	case a.Kind() == object.KindStr:
		return a.Str().String() == b.Str().String()
	case a.Kind() == object.KindBytes:
		return a.Bytes().S == b.Bytes().S
	case a.Kind() == object.KindBigInt:
		x, _ := a.AsBig()
		y, _ := b.AsBig()
		return x.Cmp(y) == 0
	}
	x, isInline := s.names.inline(a, 2)
	if !isInline {
		return a.Pointer() == b.Pointer() // a loop's position may differ
	}
	y, _ := s.names.inline(b, 2)
	return x == y
}
