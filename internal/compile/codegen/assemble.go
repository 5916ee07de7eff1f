package codegen

import bc "github.com/coil/coil/internal/bytecode"

func jumps(in *bc.Instr) bool { return in.Op.Info().D == bc.Target }

// assemble turns the buffer into the Code's instructions: labels are resolved, jumps shortened, and
// what cannot be reached is left out.
func (u *unit) assemble() {
	for pc := range u.instrs {
		if in := &u.instrs[pc]; jumps(in) {
			in.D = u.labels[in.D]
		}
	}
	for i := range u.code.Regions {
		if r := &u.code.Regions[i]; r.Handler != bc.None {
			r.Handler = u.labels[r.Handler]
		}
	}
	u.thread()
	kept, targets := u.reach()
	u.dropJumps(kept, targets)
	u.lay(kept)
}

// thread points each forward jump at the end of its chain. A Jump to a Return or Loop becomes one.
func (u *unit) thread() {
	for pc := len(u.instrs) - 1; pc >= 0; pc-- {
		in := &u.instrs[pc]
		if !jumps(in) || int(in.D) <= pc || int(in.D) == len(u.instrs) { // only dead code jumps to the end
			continue
		}
		if next := u.instrs[in.D]; next.Op == bc.Jump && int(next.D) < len(u.instrs) {
			in.D = next.D
		}
		if next := u.instrs[in.D]; in.Op == bc.Jump && (next.Op == bc.Return || next.Op == bc.Loop && int(next.D) <= pc) {
			u.origins[pc] = u.origins[in.D]
			*in = next
		}
	}
}

// reach marks the instructions that can run, and those among them that are jumped to.
func (u *unit) reach() (reached, targets []bool) {
	marks := zeroed(&u.marks, 2*len(u.instrs))
	reached, targets = marks[:len(u.instrs)], marks[len(u.instrs):]
	work := make([]int32, 1, 16)
	visit := func(pc int32) {
		if pc != bc.None && !targets[pc] {
			targets[pc] = true
			work = append(work, pc)
		}
	}
	for len(work) > 0 {
		pc := work[len(work)-1]
		work = work[:len(work)-1]
		for ; !reached[pc]; pc++ {
			reached[pc] = true
			in := &u.instrs[pc]
			if jumps(in) {
				visit(in.D)
			}
			if region := u.origins[pc].Region; region != bc.None {
				visit(u.code.Regions[region].Handler)
			}
			if in.Op.Info().Ends {
				break
			}
		}
	}
	return reached, targets
}

func opposite(op bc.Op) (bc.Op, bool) {
	switch op {
	case bc.JumpIfTrue:
		return bc.JumpIfFalse, true
	case bc.JumpIfFalse:
		return bc.JumpIfTrue, true
	case bc.JumpIfCompare:
		return bc.JumpUnless, true
	case bc.JumpUnless:
		return bc.JumpIfCompare, true
	}
	return op, false
}

// dropJumps removes a Jump to the next instruction, and one that a test only skips.
func (u *unit) dropJumps(kept, targets []bool) {
	next := zeroed(&u.numbers, len(kept)+1) // the first kept instruction from here on
	next[len(kept)] = int32(len(kept))
	for pc := len(kept) - 1; pc >= 0; pc-- {
		in := &u.instrs[pc]
		if kept[pc] && in.Op == bc.Jump && next[in.D] == next[pc+1] {
			kept[pc] = false
		}
		if op, ok := opposite(in.Op); ok && kept[pc] && kept[pc+1] && !targets[pc+1] {
			if skipped := u.instrs[pc+1]; skipped.Op == bc.Jump && next[in.D] == next[pc+2] {
				in.Op, in.D, kept[pc+1] = op, skipped.D, false
			}
		}
		if next[pc] = next[pc+1]; kept[pc] {
			next[pc] = int32(pc)
		}
	}
}

// continuesLoop reports whether instruction pc is a Jump, from inside a for loop, to its ForNext.
// A copy of that ForNext saves an instruction on each turn.
func (u *unit) continuesLoop(pc int) bool {
	in := &u.instrs[pc]
	return in.Op == bc.Jump && u.instrs[in.D].Op == bc.ForNext && int(u.instrs[in.D].D) <= pc
}

// lay copies out the kept instructions and renumbers all that refers to them.
func (u *unit) lay(kept []bool) {
	moved := zeroed(&u.numbers, len(kept)+1)
	for pc, keep := range kept {
		moved[pc+1] = moved[pc]
		if keep {
			moved[pc+1]++
			if u.continuesLoop(pc) {
				moved[pc+1]++
			}
		}
	}
	c := u.code
	c.Instrs, c.Origins = make([]bc.Instr, 0, moved[len(kept)]), make([]bc.Origin, 0, moved[len(kept)])
	put := func(in bc.Instr, origin bc.Origin) {
		if jumps(&in) {
			in.D = moved[in.D]
		}
		c.Instrs, c.Origins = append(c.Instrs, in), append(c.Origins, origin)
	}
	for pc, in := range u.instrs {
		switch {
		case !kept[pc]:
		case u.continuesLoop(pc):
			put(u.instrs[in.D], u.origins[in.D])
			after := u.instrs[in.D+1]
			if after.Op != bc.Jump {
				after = bc.Instr{Op: bc.Jump, D: in.D + 1}
			}
			put(after, u.origins[in.D+1])
		default:
			put(in, u.origins[pc])
		}
	}
	for _, list := range [...][]bc.Local{c.Locals, c.Cursors} {
		for i := range list {
			l := &list[i]
			l.Start, l.End = moved[l.Start], moved[min(int(l.End), len(kept))]
		}
	}
	u.layRegions(moved)
}

// layRegions keeps the regions that still have an instruction.
func (u *unit) layRegions(moved []int32) {
	c := u.code
	all, numbers := c.Regions, make([]int32, len(c.Regions)) // from 1
	c.Regions = nil
	for pc := range c.Origins {
		i := c.Origins[pc].Region
		if i == bc.None {
			continue
		}
		if numbers[i] == 0 {
			region := all[i]
			if region.Handler != bc.None {
				region.Handler = moved[region.Handler]
			}
			c.Regions = append(c.Regions, region)
			numbers[i] = int32(len(c.Regions))
		}
		c.Origins[pc].Region = numbers[i] - 1
	}
}
