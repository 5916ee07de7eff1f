// Package live turns a generator's code into a state machine's record: it decides what each state keeps.
//
// Invariant: a suspended generator holds a register only if something may still read it: the code
// after the suspension, a handler that throw() or close() can reach, or introspection. Each state
// fills the slots from the first, so values that are never alive together share one.
//
//	def f(load):
//	    a = load(1); yield; print(a)   # keeps load, a
//	    b = load(2); yield; print(b)   # keeps b
//
// It works on finished bytecode, where every path is explicit and temporaries have registers too.
package live

import (
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// Assign numbers the states of resumable code and fills in its Suspensions and Slots.
func Assign(c *bytecode.Code) {
	live := bytecode.Liveness(c)
	for pc := range c.Instrs {
		in := &c.Instrs[pc]
		if !suspends(in.Op) {
			continue
		}
		kept := slices.Collect(live.Across(pc).All())
		if at, found := slices.BinarySearch(kept, in.B); in.Op == bytecode.YieldFrom && !found {
			kept = slices.Insert(kept, at, in.B)
		}
		in.C = int32(len(c.Suspensions))
		c.Suspensions = append(c.Suspensions, bytecode.Suspension{Live: kept})
		c.Slots = max(c.Slots, len(kept))
	}
}

func suspends(op bytecode.Op) bool {
	return op == bytecode.Start || op == bytecode.Yield || op == bytecode.YieldFrom
}

// States names what Assign decided.
func States(c *bytecode.Code) (states []plan.State) {
	for pc, in := range c.Instrs {
		if !suspends(in.Op) {
			continue
		}
		o := c.Origins[pc]
		state := plan.State{At: syntax.Span{Line: o.Line, Col: o.Col, EndLine: o.EndLine, EndCol: o.EndCol}}
		for _, reg := range c.Suspensions[in.C].Live {
			state.Keeps = append(state.Keeps, Describe(c, pc, reg))
		}
		states = append(states, state)
	}
	return states
}

// Describe names what a register holds at an instruction: a variable, or a description in parentheses.
func Describe(c *bytecode.Code, pc int, reg int32) string {
	if local := c.LocalAt(reg, pc); local != nil && local.Name != bytecode.CursorParam {
		return local.Name
	}
	if in := c.Instrs[pc]; in.Op == bytecode.YieldFrom && in.B == reg {
		return "(delegate)"
	}
	if region := c.Origins[pc].Region; region != bytecode.None && c.Regions[region].Handling == reg {
		return "(exception)"
	}
	// Temporaries form a stack, so the last instruction to write one says what it is.
	for _, in := range slices.Backward(c.Instrs[:pc]) {
		switch kind := in.Op.Info().A; {
		case in.Op == bytecode.LoadSpecial && (in.A == reg || in.A+1 == reg):
			return "(context manager)"
		case in.A != reg || kind != bytecode.Write && kind != bytecode.Write2:
		case in.Op == bytecode.GetIter || in.Op == bytecode.Intrinsic && bytecode.IntrinsicID(in.X) == bytecode.AsyncIter:
			return "(iterator)"
		default:
			return "(temporary)"
		}
	}
	if reg == 0 && c.Name == "<genexpr>" {
		return "(iterator)"
	}
	return "(temporary)"
}
