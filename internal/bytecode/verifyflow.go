package bytecode

import (
	"fmt"
)

// A content is the set of things that a register may hold at some point; paths join by union.
type content uint16

const (
	garbage content = 1 << iota
	nothing
	aCell
	aCursor
	aSum
	aList
	aSet
	aDict
	aFunction
	aValue // any other Python value

	anyValue = aList | aSet | aDict | aFunction | aValue
)

// allowed returns what operand i of an instruction may hold; k counts the registers of a run.
func allowed(in *Instr, i int, k int32) content {
	switch in.Op {
	case Move:
		return ^garbage
	case CheckBound, JumpIfUnbound, MakeCell, MakeHostCell:
		return anyValue | nothing
	case CallMethod, JumpUnlessBuiltin, Lend:
		if k == 0 {
			return anyValue | nothing
		}
	case Call:
		if k == 1 {
			return anyValue | aCursor
		}
	case StoreName: // a class body hands over its cells
		if i == 1 {
			return anyValue | aCell
		}
	case Return:
		return anyValue | aCell
	case LoadCell:
		return aCell
	case SumEnd:
		return aSum
	}
	if i == 0 {
		switch in.Op {
		case StoreCell, DeleteCell:
			return aCell
		case ForNext:
			return aCursor
		case ListAppend:
			return aList
		case SetAdd:
			return aSet
		case DictSet:
			return aDict
		case SumStep:
			return aSum
		}
	}
	return anyValue
}

// result returns what an instruction writes.
func (c *Code) result(in *Instr, regs []content) content {
	switch in.Op {
	case Move:
		if !IsConst(in.B) && regs[in.B]&^anyValue != 0 { // kinds of value are not followed, or a chain of copies takes a pass each
			return regs[in.B]
		}
	case Clear:
		return nothing
	case MakeCell, MakeHostCell:
		return aCell
	case LoadCapture:
		if !c.Captures[in.B].ByValue {
			return aCell
		}
	case GetIter:
		return aCursor
	case SumBegin:
		return aSum
	case BuildList:
		return aList
	case BuildSet:
		return aSet
	case BuildDict:
		return aDict
	case MakeFunction, LendFunction:
		return aFunction
	}
	return aValue
}

// A flow follows what the registers hold, forwards, until nothing changes.
type flow struct {
	*Code
	entries []int32 // by instruction, for those that are jumped to: where its state ends in states
	states  []content
	again   bool
}

// entry returns the state on arriving at pc, or nil if nothing jumps there yet.
func (f *flow) entry(pc int) []content {
	if end := int(f.entries[pc]); end > 0 {
		return f.states[end-f.Registers : end]
	}
	return nil
}

// arrive joins regs into the state at target, with register reg holding what instead.
func (f *flow) arrive(from int, target int32, regs []content, reg int32, what content) {
	if reg != None {
		defer func(old content) { regs[reg] = old }(regs[reg])
		regs[reg] = what
	}
	entry := f.entry(int(target))
	if entry == nil {
		f.states = append(f.states, regs...)
		f.entries[target] = int32(len(f.states))
		f.again = f.again || int(target) <= from
		return
	}
	for i, held := range regs {
		if joined := entry[i] | held; joined != entry[i] {
			entry[i] = joined
			f.again = f.again || int(target) <= from
		}
	}
}

func (c *Code) checkFlow() (int, error) {
	f := flow{Code: c, entries: make([]int32, len(c.Instrs)), states: make([]content, 1, 1+4*c.Registers), again: true}
	regs := make([]content, c.Registers)
	for f.again {
		f.again = false
		c.entryState(regs)
		reached := true
		for pc := range c.Instrs {
			if entry := f.entry(pc); entry != nil {
				if reached {
					f.arrive(pc-1, int32(pc), regs, None, 0)
				}
				copy(regs, entry)
			} else if !reached {
				continue
			}
			if err := f.step(pc, regs); err != nil {
				return pc, err
			}
			reached = !table[c.Instrs[pc].Op].Ends
		}
	}
	return 0, nil
}

func (c *Code) entryState(regs []content) {
	given := len(c.Params)
	if c.Flags&Forwards != 0 {
		given = c.Positional + c.KeywordOnly
	}
	for i := range regs {
		if regs[i] = garbage; i < given {
			regs[i] = aValue
		}
	}
	if given > 0 && c.Params[0] == CursorParam && c.Flags&AsyncGenerator == 0 {
		regs[0] = aCursor
	}
}

// CursorParam names the one parameter of a generator expression.
const CursorParam = ".0"

func (f *flow) step(pc int, regs []content) error {
	in := &f.Instrs[pc]
	e := in.effects()
	if err := f.checkReads(in, &e, regs); err != nil {
		return err
	}
	result := f.result(in, regs)
	if e.destroys != None {
		for i := range regs[e.destroys:] {
			regs[int(e.destroys)+i] = garbage
		}
	}
	if in.Op == Start || in.Op == Yield || in.Op == YieldFrom {
		f.suspend(f.Suspensions[in.C].Live, regs)
	}
	if i := f.Origins[pc].Region; i != None {
		region := f.Regions[i]
		if region.Handling != None && regs[region.Handling]&^anyValue != 0 {
			return fmt.Errorf("r%d may not hold the exception being handled", region.Handling)
		}
		if region.Handler != None {
			f.arrive(pc, region.Handler, regs, region.Catch, aValue)
		}
	}
	switch {
	case in.Op == JumpIfUnbound:
		f.arrive(pc, e.target, regs, in.A, nothing)
	case e.target != None:
		f.arrive(pc, e.target, regs, e.onJump, aValue)
	}
	for i := range e.write.n {
		regs[e.write.first+i] = result
	}
	switch in.Op {
	case CheckBound, JumpIfUnbound:
		regs[in.A] = regs[in.A]&^nothing | aValue
	case LoadMethod, LoadSpecial:
		regs[in.A] |= nothing
	}
	return nil
}

// suspend forgets the registers that a generator does not keep. kept is in rising order.
func (f *flow) suspend(kept []int32, regs []content) {
	for i := range regs {
		if len(kept) > 0 && int(kept[0]) == i {
			kept = kept[1:]
		} else {
			regs[i] = garbage
		}
	}
}

func (f *flow) checkReads(in *Instr, e *effects, regs []content) error {
	for i, r := range e.reads {
		for k := range r.n {
			reg, want := r.first+k, allowed(in, i, k)
			if want == aCursor && reg == 0 && f.Flags&AsyncGenerator != 0 {
				want |= aValue // its first clause may be either kind of for
			}
			if regs[reg]&^want != 0 {
				return fmt.Errorf("r%d may hold the wrong thing (%#x)", reg, regs[reg]&^want)
			}
		}
	}
	if e.closure == None {
		return nil
	}
	closure := &f.Closures[e.closure]
	for i, from := range closure.From {
		want := aCell
		switch {
		case from.Kind == FromCapture:
			continue
		case from.Kind == FromOpenRegister:
			want = anyValue | nothing
		case closure.Code.Captures[i].ByValue:
			want = anyValue
		}
		if regs[from.Index]&^want != 0 {
			return fmt.Errorf("r%d may hold the wrong thing for capture %s", from.Index, closure.Code.Captures[i].Name)
		}
	}
	return nil
}
