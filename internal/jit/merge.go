package jit

import (
	"slices"

	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// merger finds the one state that several can be brought to. What they disagree on becomes a parameter of its
// block. An object stays virtual if each state has one of the same form in just the same places.
type merger struct {
	*builder
	states []*state
	// before, for the head of a loop, is the state at the start of the turn that the one state ends. What has changed
	// since is expected to go on changing.
	before *state
	// head is set to ask whether the second state fits the first, which is the head of a loop that begins this block.
	head        *graph.Block
	keepVirtual bool // do not fit by allocating

	out     *state
	inputs  []input   // by parameter
	flushes [][]int32 // by state
	pairs   [][]node  // by object of out, and then by state
	escaped [][]node  // by state
	again   bool      // an object has turned out to escape
	widened bool      // out says less than the first state
}

// input is where one parameter comes from.
type input struct {
	param node
	nodes []node // by state; where it is nil, from the slot
	slot  int32
}

// merge makes the current path of several that have come to the current instruction.
func (b *builder) merge(paths []*state) {
	if b.s = paths[0]; len(paths) == 1 {
		return
	}
	pushed := slices.MinFunc(paths, func(x, y *state) int { return x.pushed - y.pushed }).pushed
	for _, b.s = range paths {
		b.popTo(pushed)
	}
	m := merger{builder: b, states: paths}
	m.generalise()
	for i := range paths {
		m.conform(i)
	}
	b.s = m.out
}

func (m *merger) generalise() {
	first, last := m.states[0], m.states[len(m.states)-1]
	m.escaped = make([][]node, len(m.states))
	for m.again = true; m.again; {
		m.again, m.widened, m.inputs, m.pairs, m.flushes = false, first.pushed != last.pushed, nil, nil, make([][]int32, len(m.states))
		m.out = &state{frame: first.frame, pushed: last.pushed, slots: make([]slot, len(first.slots)), owners: make([]node, len(last.owners)), cold: true, asked: first.asked}
		for i := range first.slots {
			m.slot(int32(i))
		}
		for depth, owner := range last.owners {
			if owner == nil {
				continue
			}
			nodes := m.each(func(s *state) node { return s.owners[depth] })
			if slices.Contains(nodes, nil) { // the head has it pushed
				nodes[0] = m.null()
			}
			var old node
			if m.before != nil {
				old = m.before.owners[depth]
			}
			m.out.owners[depth] = m.word(nodes, old, graph.Pointer, -1)
		}
	}
	for _, s := range m.states {
		m.out.cold, m.out.warm = m.out.cold && s.cold, m.out.warm || s.warm
	}
	if m.head != nil {
		m.out.block = m.head
		m.widened = m.widened || !m.keepsFacts()
		return
	}
	m.out.block = m.NewBlock()
	for _, in := range m.inputs {
		in.param.Block, m.out.block.Params = m.out.block, append(m.out.block.Params, in.param)
	}
	m.intersectFacts()
}

func (m *merger) each(of func(*state) node) []node {
	nodes := make([]node, len(m.states))
	for i, s := range m.states {
		nodes[i] = of(s)
	}
	return nodes
}

func (m *merger) slot(i int32) {
	first := &m.states[0].slots[i]
	if m.before == nil && !isVirtual(first.p) && m.agreeOn(i) {
		m.out.slots[i] = *first
		return
	}
	out := slot{value: first.value, stored: m.inMemory(first), kind: m.kindIn(m.states[0], first)}
	var dirty, hotDirty, unloaded, anyVirtual bool
	for _, st := range m.states {
		s := &st.slots[i]
		dirty, hotDirty = dirty || s.dirty, hotDirty || s.dirty && !st.cold
		unloaded, anyVirtual = unloaded || s.p == nil || s.w == nil, anyVirtual || isVirtual(s.p)
		if s.p != out.p {
			out.p = nil
		}
		if s.w != out.w {
			out.w = nil
		}
		if m.inMemory(s) != out.stored {
			out.stored = nil
		}
		if m.kindIn(st, s) != out.kind {
			out.kind = object.KindOther
		}
	}
	stays := unloaded && (!hotDirty || !m.isLive(i))
	if m.head != nil {
		stays = !first.dirty && (!anyVirtual || !m.keepVirtual)
	}
	if out.dirty = dirty && !stays; out.dirty {
		m.slotInRegisters(i, &out)
	} else {
		for j, st := range m.states {
			if s := &st.slots[i]; s.dirty {
				m.flushes[j] = append(m.flushes[j], i)
				m.escape(j, s.p)
			}
		}
		out.stored = nil
	}
	if m.out.slots[i] = out; m.head != nil && (out.value != first.value || out.dirty != first.dirty || first.stored != nil && out.stored != first.stored ||
		first.kind != object.KindOther && out.kind != first.kind) {
		m.widened = true
	}
}

// agreeOn reports whether a slot is just the same in all the states, and is not a parameter of the head.
func (m *merger) agreeOn(i int32) bool {
	first := &m.states[0].slots[i]
	for _, s := range m.states[1:] {
		if s.slots[i] != *first {
			return false
		}
	}
	return m.head == nil || !first.dirty
}

func (m *merger) slotInRegisters(i int32, out *slot) {
	var old value
	if m.before != nil {
		if old = m.before.slots[i].value; !m.before.slots[i].dirty && !isConst(old.w) {
			old = value{}
		}
	}
	out.p = m.word(m.each(func(s *state) node { return s.slots[i].p }), old.p, graph.Pointer, i)
	class := graph.Word
	if out.p == m.tags[object.KindFloat] {
		class = graph.Float
	}
	out.w = m.word(m.each(func(s *state) node { return s.slots[i].w }), old.w, class, i)
}

// isLive reports whether a slot may be read again, and is not just a variable in scope.
func (m *merger) isLive(i int32) bool {
	f, pc := m.states[0].frame, m.pc
	for f.Parent != nil && i < f.Base-1 {
		f, pc = f.Parent, f.CallPC
	}
	reg := i - f.Base
	return reg < 0 || int(reg) >= f.Code.Registers || f.Live.In(pc).Has(reg)
}

// word returns what stands for one node of each state. old is its counterpart in before.
func (m *merger) word(nodes []node, old node, class graph.Class, slot int32) node {
	n := nodes[0]
	if paired := m.pair(nodes); paired {
		return n
	}
	for i, other := range nodes {
		m.escape(i, other)
	}
	isOwn := n != nil && n.Op == graph.Param && m.head != nil && n.Block == m.head
	varies := m.before != nil && n != old && (!isConst(n) || n.Class != graph.Pointer && isConst(old))
	if !isOwn && !varies && n != nil && !isVirtual(n) && !slices.ContainsFunc(nodes, func(other node) bool { return other != n }) {
		return n
	}
	if !isOwn {
		n, m.widened = m.NewNode(graph.Param, class), true
	}
	m.inputs = append(m.inputs, input{n, nodes, slot})
	return n
}

// pair reports whether the nodes point to the same place in virtual objects that can be one.
func (m *merger) pair(nodes []node) bool {
	roots := make([]node, len(nodes))
	for i, n := range nodes {
		if !isVirtual(n) || n.Aux != nodes[0].Aux || slices.Contains(m.escaped[i], rootOf(n)) ||
			m.states[i].objectOf(n).form != m.states[0].objectOf(nodes[0]).form {
			return false
		}
		roots[i] = rootOf(n)
	}
	for _, pair := range m.pairs {
		for i := range pair {
			if pair[i] == roots[i] {
				return slices.Equal(pair, roots)
			}
		}
	}
	merged := m.states[0].objectOf(roots[0]).clone()
	m.pairs, m.out.objects = append(m.pairs, roots), append(m.out.objects, merged)
	for i, root := range roots {
		for _, f := range m.states[i].objectOf(root).fields {
			if merged.field(f.offset) == nil {
				f.n = m.zero(f.n.Class)
				merged.fields = append(merged.fields, f)
			}
		}
	}
	slices.SortFunc(merged.fields, func(x, y field) int { return int(x.offset - y.offset) })
	for j := range merged.fields {
		m.field(merged, j, roots)
	}
	return true
}

func (m *merger) field(merged *virtual, j int, roots []node) {
	f := &merged.fields[j]
	nodes := make([]node, len(roots))
	for i, root := range roots {
		if nodes[i] = m.zero(f.n.Class); m.states[i].objectOf(root).field(f.offset) != nil {
			nodes[i] = m.states[i].objectOf(root).field(f.offset).n
		}
	}
	var old node
	if m.before != nil && m.before.indexOf(roots[0]) >= 0 {
		if counterpart := m.before.objectOf(roots[0]).field(f.offset); counterpart != nil {
			old = counterpart.n
		}
	}
	class := f.n.Class
	if class != graph.Pointer {
		if class = graph.Word; j > 0 && merged.fields[j-1].offset == f.offset-8 && merged.fields[j-1].n == m.tags[object.KindFloat] {
			class = graph.Float
		}
	}
	f.n = m.word(nodes, old, class, -1)
}

// escape notes that state i must allocate what n points into, if that is virtual, and all that it refers to.
func (m *merger) escape(i int, n node) {
	if !isVirtual(n) || slices.Contains(m.escaped[i], rootOf(n)) {
		return
	}
	m.escaped[i] = append(m.escaped[i], rootOf(n))
	m.again = m.again || slices.ContainsFunc(m.pairs, func(pair []node) bool { return pair[i] == rootOf(n) })
	for _, f := range m.states[i].objectOf(n).fields {
		m.escape(i, f.n)
	}
}

// witness returns the fact by which s knows what f says, or nil.
func (s *state) witness(f *fact) *fact {
	if other := s.find(f.key); other != nil && other.result == f.result {
		return other
	}
	return nil
}

func (m *merger) intersectFacts() {
	m.out.facts = make([]*fact, 0, len(m.states[0].facts)+8)
	for i, f := range m.states[0].facts {
		if !slices.ContainsFunc(m.states[1:], func(s *state) bool { return i >= len(s.facts) || s.facts[i] != f }) {
			m.out.facts = append(m.out.facts, f) // from before they forked
			continue
		}
		if !f.stands() || slices.ContainsFunc(m.states[1:], func(s *state) bool { return s.witness(f) == nil }) {
			continue
		}
		m.out.facts = append(m.out.facts, f)
		for _, s := range m.states[1:] {
			if other := s.witness(f); other != f {
				other.use()
			}
		}
	}
}

// keepsFacts reports whether the second state has all the facts that the loop relies on. If so, it withdraws the others.
func (m *merger) keepsFacts() bool {
	head, back := m.states[0], m.states[1]
	if m.widened || slices.ContainsFunc(head.facts, func(f *fact) bool { return f.used && f.stands() && back.witness(f) == nil }) {
		return false
	}
	for _, f := range head.facts {
		if other := back.witness(f); other == nil {
			f.withdrawn = true
		} else if !other.descendsFrom(f) {
			other.use()
		}
	}
	return true
}

// conform ends the path of state i with a jump to the merged block.
func (m *merger) conform(i int) {
	m.s = m.states[i]
	m.flush(m.flushes[i])
	to := m.out.block
	args := make([]node, len(to.Params))
	for _, in := range m.inputs {
		n := in.nodes[i]
		switch {
		case in.param.Class == graph.Pointer && n == nil:
			n = m.slotValue(in.slot).p
		case n == nil:
			n = m.slotValue(in.slot).w
		}
		if n = m.real(n); in.param.Class == graph.Float {
			n = m.asFloat(n)
		} else {
			n = m.asWord(n)
		}
		args[slices.Index(to.Params, in.param)] = n
	}
	m.emit(graph.Jump, graph.Word)
	m.s.block.Args = args
	m.s.block.Link(to)
	m.s = nil
}
