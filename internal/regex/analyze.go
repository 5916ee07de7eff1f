package regex

import (
	"math"
	"slices"

	"github.com/coil/coil/internal/algo/meter"
)

// A startPlan tells a search which positions it may skip.
type startPlan struct {
	anchored bool     // a match begins at position 0
	prefix   string   // a match begins with this
	first    *byteSet // a match begins with one of these
	// run is the set of an unbounded run that opens the pattern. If a match fails at the start of such a run, it
	// fails everywhere in it, since the later starts try only endings that were tried already.
	run *charSet
}

// localBudget bounds the instructions visited for each choice, which keeps compilation linear.
const localBudget = 48

// analyze works out the bytes that can come next at each choice, so that the matcher need not try, or remember,
// a way that must fail at once. Doubt means nil, which allows anything.
func analyze(m meter.Meter, re *Regexp) error {
	a := analyzer{code: re.code, seen: make([]int, len(re.code))}
	for pc := range re.code {
		if err := m.Spend(localBudget); err != nil {
			return err
		}
		switch in := &re.code[pc]; in.op {
		case opSplit, opLoop:
			in.next, in.other = a.first(pc+1, localBudget), a.first(in.target, localBudget)
		case opRun, opRunLazy:
			in.next = a.first(pc+1, localBudget)
			if in.next != nil && !in.next.meets(&in.set.first) {
				in.op = opRunAll // only the longest run can be followed by what comes next
			}
		}
	}
	re.start = a.plan()
	return nil
}

type analyzer struct {
	code    []inst
	seen    []int // the query that last visited each instruction
	query   int
	pending []int
}

func (a *analyzer) plan() startPlan {
	plan := startPlan{first: a.first(0, math.MaxInt)}
	pc := 0
	for a.code[pc].op == opOpen {
		pc++
	}
	readsGroups := func(in inst) bool { return in.op == opBackref || in.op == opIfGroup }
	switch in := &a.code[pc]; in.op {
	case opAnchor:
		plan.anchored = in.anchor == atStart
	case opRun, opRunAll, opRunLazy:
		if in.max == math.MaxInt && !slices.ContainsFunc(a.code, readsGroups) {
			plan.run = in.set
		}
	}
	for a.code[pc].op == opOpen || a.code[pc].op == opAnchor {
		pc++
	}
	plan.prefix = a.code[pc].literal
	return plan
}

// first returns the bytes that the code at pc can consume first, or nil if it may get on without consuming any.
func (a *analyzer) first(pc, budget int) *byteSet {
	var set byteSet
	a.query++
	a.pending = append(a.pending[:0], pc)
	for len(a.pending) > 0 {
		pc, a.pending = a.pending[len(a.pending)-1], a.pending[:len(a.pending)-1]
		if a.seen[pc] == a.query {
			continue
		}
		a.seen[pc] = a.query
		if budget--; budget < 0 {
			return nil
		}
		switch in := &a.code[pc]; in.op {
		case opByte, opLiteral:
			set.add(in.literal[0])
		case opSet:
			set.include(&in.set.first)
		case opRun, opRunAll, opRunLazy:
			set.include(&in.set.first)
			if in.min == 0 {
				a.pending = append(a.pending, pc+1)
			}
		case opSplit, opLoop, opIfGroup:
			a.pending = append(a.pending, pc+1, in.target)
		case opJump, opNegate, opBack:
			a.pending = append(a.pending, in.target)
		case opOpen, opClose, opAnchor, opLoopEnter, opLoopTurn, opAtomic:
			a.pending = append(a.pending, pc+1)
		default: // includes the end of an atomic group, which commits whether or not what follows can match
			return nil
		}
	}
	result := set
	return &result
}
