package lir

// hasLabel reports whether in refers to a Label.
func (in *Instr) hasLabel() bool {
	switch in.Op {
	case Address, Branch, Jump, IfNoFuel, IfMarking:
		return true
	case Compute, Spend:
		return in.Label != NoLabel
	}
	return false
}

// straighten removes jumps to jumps and to the next instruction, and the code that this leaves unreached.
func (p *Program) straighten() {
	leadsTo := make([]Label, p.Labels)
	next := NoLabel
	for i := len(p.Instrs) - 1; i >= 0; i-- {
		switch in := &p.Instrs[i]; in.Op {
		case Mark:
			leadsTo[in.Label] = next
		case Jump:
			next = in.Label
		default:
			next = NoLabel
		}
	}
	used := make([]bool, p.Labels)
	if p.SideEntry != NoLabel {
		used[p.SideEntry] = true
	}
	for i := range p.Instrs {
		if in := &p.Instrs[i]; in.hasLabel() {
			for hops := 0; hops < 8 && leadsTo[in.Label] != NoLabel; hops++ { // they may form a loop
				in.Label = leadsTo[in.Label]
			}
			used[in.Label] = true
		}
	}

	kept, reached := p.Instrs[:0], true
	for i := range p.Instrs {
		in := &p.Instrs[i]
		if in.Op == Mark && used[in.Label] {
			kept = fallThrough(kept, in.Label)
		} else if in.Op == Mark || !reached {
			continue
		}
		reached = in.Op != Jump && in.Op != Return && in.Op != Goto && in.Op != Exit
		kept = append(kept, *in)
	}
	p.Instrs = kept
}

// fallThrough shortens code that is about to be followed by a label.
func fallThrough(code []Instr, label Label) []Instr {
	last := len(code) - 1
	switch {
	case last < 0 || code[last].Op != Jump:
	case code[last].Label == label:
		return code[:last]
	case last > 0 && code[last-1].Op == Branch && code[last-1].Label == label:
		code[last-1].Cond, code[last-1].Label = code[last-1].Cond.Not(), code[last].Label
		return code[:last]
	}
	return code
}
