package jit

import (
	"slices"

	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

type node = *graph.Node

// value is an object.Value: its pointer, and its word, which may be in a float register.
type value struct{ p, w node }

// slot is one register of the unit's frames. They are numbered as they lie in memory, from the root's function.
type slot struct {
	value              // a half that is nil is only in memory
	stored node        // if dirty: the tag that memory is known to have
	dirty  bool        // memory is out of date, and both halves are there
	kind   object.Kind // of p, unless it is KindOther, for when no fact can say so
}

// Frame is the unit's own function, or one that is inlined, at one place.
type Frame struct {
	*Function
	Parent *Frame
	CallPC int   // the parent's instruction
	Base   int32 // the slot of its first register
	To     Destination
	// Extra and Count are the slots of the arguments that it Forwards, of which the last have these Names.
	Extra, Count int32
	ExtraNames   []*object.Str

	inPlace bool // it is an inlined delegate, and CallPC is the YieldFrom
	pure    *pureCall
	frozen  int32       // virtual objects with lower IDs are older than a countTo that it is in, so to change one is an effect
	restart *graph.Exit // if it is or is inside a pure call: that of the outermost

	depth int
	share float32 // about how often it runs, for each time that the unit is entered or goes round a loop
	rank  []int32 // see arrival.compare
}

// state is what is known on one path, at one point.
type state struct {
	frame *Frame
	// pushed is the depth of the innermost frame that the VM has. Those inside it exist only here.
	pushed int
	slots  []slot
	// owners has by depth, for each frame that is not pushed, its instance or generator if it has one.
	owners  []node
	facts   []*fact
	asked   *[]uint32 // by node, for all paths: a bit for the hash of each key that has been a fact
	objects []*virtual
	// aliases has the nodes that were replaced during this instruction, and that Go variables may still hold.
	aliases [][2]node
	exit    *graph.Exit // to the start of this instruction, while that still describes the state

	block  *graph.Block // where the path goes on
	placed bool         // block is in the graph
	cold   bool
	warm   bool // something on the path since its last fork has been seen to run
}

func (s *state) clone() *state {
	c := *s
	c.slots, c.owners, c.objects, c.aliases = slices.Clone(s.slots), slices.Clone(s.owners), slices.Clone(s.objects), slices.Clone(s.aliases)
	c.facts = append(make([]*fact, 0, len(s.facts)+8), s.facts...)
	return &c
}

// resolve returns what n has become.
func (s *state) resolve(n node) node {
	for _, alias := range s.aliases {
		if alias[0] == n {
			n = alias[1]
		}
	}
	return n
}

// replace has this path use a constant in place of a node that equals it, or an object in place of its virtual self.
func (s *state) replace(old, n node) {
	s.aliases = append(s.aliases, [2]node{old, n})
	for i := range s.slots {
		slot := &s.slots[i]
		if slot.dirty && (slot.p == old || slot.w == old) {
			s.exit = nil
		}
		if slot.p == old {
			slot.p = n
		}
		if slot.w == old {
			slot.w = n
		}
	}
	for i, owner := range s.owners {
		if owner == old {
			s.owners[i], s.exit = n, nil
		}
	}
	for i, f := range s.facts {
		if f.result == old {
			s.facts[i] = &fact{key: f.key, result: n, born: f.born, parent: f}
		}
	}
	for i, o := range s.objects {
		if slices.ContainsFunc(o.fields, func(f field) bool { return f.n == old }) {
			s.objects[i], s.exit = o.clone(), nil
			for j := range o.fields {
				if o.fields[j].n == old {
					s.objects[i].fields[j].n = n
				}
			}
		}
	}
}

// A fact is the result of an operation, the contents of some memory, or a condition that holds.
type fact struct {
	key
	result node
	region region // of a Load
	born   int32  // no node that it is about is younger
	// A loop's head has copies of the facts that reach it. One that the loop does not keep, and that nothing
	// has used, can then be withdrawn.
	parent          *fact
	used, withdrawn bool
	atHead          bool
}

type key struct {
	op   graph.Op // Guard, for a condition
	cond graph.Cond
	a, b node
	aux  int64
}

const maxFacts = 96

func (f *fact) stands() bool {
	for ; f != nil; f = f.parent {
		if f.withdrawn {
			return false
		}
	}
	return true
}

func (f *fact) use() {
	for ; f != nil && !f.used; f = f.parent {
		f.used = true
	}
}

func (f *fact) descendsFrom(other *fact) bool {
	for f != nil && f != other {
		f = f.parent
	}
	return f != nil
}

// where returns the region of a fact about memory.
func (f *fact) where() region {
	for f.parent != nil {
		f = f.parent
	}
	return f.region
}

// hash tells most keys about one node apart.
func (k key) hash() uint8 {
	h := uint32(k.op) + uint32(k.aux) + uint32(k.aux)>>5
	if k.b != nil {
		h += uint32(k.b.ID)
	}
	return uint8(h * 0x9e3779b1 >> 27)
}

func (s *state) find(k key) *fact {
	youngest := k.a.ID
	if int(youngest) >= len(*s.asked) || (*s.asked)[youngest]>>k.hash()&1 == 0 {
		return nil
	}
	if k.b != nil {
		youngest = max(youngest, k.b.ID)
	}
	for i := len(s.facts) - 1; i >= 0 && s.facts[i].born >= youngest; i-- {
		if f := s.facts[i]; f.a == k.a && f.key == k && f.stands() {
			return f
		}
	}
	return nil
}

// recall returns the result that is known for k, or nil.
func (s *state) recall(k key) node {
	f := s.find(k)
	if f == nil {
		return nil
	}
	f.use()
	return f.result
}

func (b *builder) remember(k key, result node, where region) {
	s := b.s
	if len(s.facts) >= maxFacts {
		oldest := max(0, slices.IndexFunc(s.facts, func(f *fact) bool { return !f.atHead }))
		s.facts = slices.Delete(s.facts, oldest, oldest+1)
	}
	if missing := b.Size() - len(b.asked); missing > 0 {
		b.asked = append(b.asked, make([]uint32, missing+256)...)
	}
	b.asked[k.a.ID] |= 1 << k.hash()
	if len(b.spareFacts) == 0 {
		b.spareFacts = make([]fact, 32)
	}
	f := &b.spareFacts[0]
	f.key, f.result, f.region, f.born = k, result, where, int32(b.Size())
	s.facts, b.spareFacts = append(s.facts, f), b.spareFacts[1:]
}

// virtual is an object that has not been allocated. A pointer into it is a Virtual node, with its offset
// in Aux and the object's own node as its argument. It never changes, since states share it.
type virtual struct {
	node
	form   object.Form
	fields []field // those that are absent are zero
}

type field struct {
	offset int64
	width  uint8
	region region
	n      node
}

func (o *virtual) clone() *virtual { return &virtual{o.node, o.form, slices.Clone(o.fields)} }

func (o *virtual) size() int64 { return o.form.Head.Size() + int64(o.form.Trailing)*object.ValueSize }

func (o *virtual) field(offset int64) *field {
	for i := range o.fields {
		if o.fields[i].offset == offset {
			return &o.fields[i]
		}
	}
	return nil
}

func isVirtual(n node) bool { return n != nil && n.Op == graph.Virtual }
func isConst(n node) bool   { return n != nil && n.Op == graph.Const }

// rootOf returns the object that a Virtual node points into.
func rootOf(n node) node {
	if n.Args[0] != nil {
		return n.Args[0]
	}
	return n
}

func (s *state) indexOf(n node) int {
	root := rootOf(n)
	return slices.IndexFunc(s.objects, func(o *virtual) bool { return o.node == root })
}

func (s *state) objectOf(n node) *virtual { return s.objects[s.indexOf(n)] }
