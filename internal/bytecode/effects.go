package bytecode

import "iter"

// A run is n consecutive registers.
type run struct{ first, n int32 }

// effects are what the table says one instruction does to the registers and to control.
type effects struct {
	reads    [4]run // by operand
	write    run
	onJump   int32 // written only when the jump is taken, or None
	destroys int32 // the first of the registers that a call destroys, or None
	closure  int32 // the Closure whose sources are read, or None
	target   int32 // or None
}

func (in *Instr) operands() ([4]Kind, [4]int32) {
	info := &table[in.Op]
	return [4]Kind{info.A, info.B, info.C, info.D}, [4]int32{in.A, in.B, in.C, in.D}
}

func (in *Instr) effects() (e effects) {
	e.onJump, e.destroys, e.closure, e.target = None, None, None, None
	kinds, values := in.operands()
	for i, kind := range kinds {
		switch v := values[i]; kind {
		case In:
			if !IsConst(v) {
				e.reads[i] = run{v, 1}
			}
		case Read:
			e.reads[i] = run{v, 1}
		case Read2:
			e.reads[i] = run{v, 2}
		case ReadRun:
			e.reads[i] = run{v, in.C}
		case Write:
			e.write = run{v, 1}
		case Write2:
			e.write = run{v, 2}
		case Write3:
			e.write = run{v, 3}
		case WriteRun:
			e.write = run{v, in.C}
		case Update:
			e.reads[i] = run{v, 1}
		case Update2:
			e.reads[i] = run{v, 2}
		case OnJump:
			e.onJump = v
		case Base:
			e.reads[i], e.destroys = run{v, table[in.Op].Head + in.C}, v
		case ClosureIndex:
			e.closure = v
		case Target:
			e.target = v
		}
	}
	switch {
	case in.Op == MakeCell || in.Op == MakeHostCell:
		e.reads[0].n, e.write = int32(in.X), run{in.A, 1}
	case in.Op == Lend:
		e.reads[1].n += int32(in.X)
	case in.Op == JumpUnlessBuiltin && Consumer(in.X) == ConsumeJoin:
		e.reads[0].n = 2
	}
	return e
}

// Reads yields the registers that instruction pc reads, those that a closure captures included.
func (c *Code) Reads(pc int) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		e := c.Instrs[pc].effects()
		for _, r := range e.reads {
			for i := range r.n {
				if !yield(r.first + i) {
					return
				}
			}
		}
		if e.closure == None {
			return
		}
		for _, from := range c.Closures[e.closure].From {
			if from.Kind != FromCapture && !yield(from.Index) {
				return
			}
		}
	}
}
