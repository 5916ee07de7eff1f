package regex

import (
	"math"
	"strings"
	"unicode/utf8"
)

type frameKind uint8

// A frame is a choice to come back to, or a change to undo on the way there.
const (
	undoOpen  frameKind = iota // register at = a
	undoClose                  // register at = a; the last group = b
	undoPair                   // registers at and at+1 = a and b
	resume                     // go to instruction at, from position a
	shorten                    // the run at instruction at ended at a, and may end as early as b
	lengthen                   // the lazy run at instruction at ended at a, and may take b more
)

type frame struct {
	kind frameKind
	at   int32
	a, b int
}

const (
	frameSize = 24
	shortRun  = 32 // bytes
)

// allows reports whether the subject can go on at pos, given the bytes that can come next.
func allows(next *byteSet, s string, pos int) bool {
	return next == nil || pos < len(s) && next.has(s[pos])
}

// run tries to match at start, ending at minEnd or later. A failure leaves the groups as it found them.
func (m *Matcher) run(re *Regexp, s string, start, minEnd int) (bool, error) {
	code, regs, stack := re.code, m.registers, m.stack[:0]
	pc, pos := 0, start
	var err error
	for {
		if m.work++; m.work > pollInterval {
			if err = m.poll(); err != nil {
				return false, err
			}
		}
		if len(stack) == cap(stack) { // no instruction pushes more than one frame
			if stack, err = m.grow(stack); err != nil {
				return false, err
			}
		}
		in := &code[pc]
		pc++
		switch in.op {
		case opMatch:
			if pos >= minEnd {
				regs[0], regs[1] = start, pos
				return true, nil
			}
		case opByte:
			if pos < len(s) && s[pos] == in.literal[0] {
				pos++
				continue
			}
		case opLiteral:
			m.work += len(in.literal) / 16
			if strings.HasPrefix(s[pos:], in.literal) {
				pos += len(in.literal)
				continue
			}
		case opSet:
			if pos < len(s) && s[pos] < utf8.RuneSelf {
				if in.set.table[s[pos]] {
					pos++
					continue
				}
			} else if pos = in.set.step(s, pos, re.text); pos >= 0 {
				continue
			}
		case opRun, opRunAll, opRunLazy:
			if in.min == 1 && pos < len(s) && s[pos] < utf8.RuneSelf {
				if !in.set.table[s[pos]] {
					break
				}
				pos++
			} else if in.min > 0 {
				var missing int
				if pos, missing, err = m.take(in.set, s, pos, in.min, re.text); missing > 0 {
					break
				} else if err != nil {
					return false, err
				}
			}
			shortest := pos
			switch {
			case in.op == opRunLazy:
				stack = append(stack, frame{lengthen, int32(pc - 1), pos, in.max - in.min})
			case in.max == math.MaxInt:
				// Most runs end at an ASCII byte within a few.
				for limit := min(len(s), pos+shortRun); pos < limit && s[pos] < utf8.RuneSelf && in.set.table[s[pos]]; {
					pos++
				}
				if m.work += (pos - shortest) >> 2; pos < len(s) && (s[pos] >= utf8.RuneSelf || pos-shortest == shortRun) {
					pos, err = m.span(in.set, s, pos)
				}
			case in.max > in.min:
				pos, _, err = m.take(in.set, s, pos, in.max-in.min, re.text)
			}
			if err != nil {
				return false, err
			}
			if in.op == opRun && pos > shortest {
				stack = append(stack, frame{shorten, int32(pc - 1), pos, shortest})
			}
			if allows(in.next, s, pos) {
				continue
			}
		case opSplit:
			for !allows(in.next, s, pos) && code[in.target].op == opSplit && m.work < pollInterval { // on to the next branch
				in, pc = &code[in.target], in.target+1
				m.work++
			}
			if !allows(in.next, s, pos) {
				pc = in.target
			} else if allows(in.other, s, pos) {
				stack = append(stack, frame{resume, int32(in.target), pos, 0})
			}
			continue
		case opJump:
			pc = in.target
			continue
		case opOpen:
			stack = append(stack, frame{undoOpen, int32(in.register), regs[in.register], 0})
			regs[in.register] = pos
			continue
		case opClose:
			stack = append(stack, frame{undoClose, int32(in.register), regs[in.register], m.LastGroup})
			regs[in.register], m.LastGroup = pos, in.register/2
			continue
		case opAnchor:
			if in.holdsAt(s, pos) {
				continue
			}
		case opBackref:
			if from, to := regs[in.register], regs[in.register+1]; 0 <= from && from <= to {
				m.work += to - from
				if pos = in.repeats(s[from:to], s, pos, re.text); pos >= 0 {
					continue
				}
			}
		case opIfGroup:
			if from, to := regs[in.register], regs[in.register+1]; from < 0 || to < from {
				pc = in.target
			}
			continue
		case opLoopEnter:
			stack = append(stack, frame{undoPair, int32(in.register), regs[in.register], regs[in.register+1]})
			regs[in.register], regs[in.register+1] = 0, -1
			continue
		case opLoop:
			switch turns, began := regs[in.register], regs[in.register+1]; {
			case turns < in.min:
				stack = append(stack, frame{undoPair, int32(in.register), turns, began})
				regs[in.register]++
				pc++
			case turns >= in.max || pos == began || !allows(in.next, s, pos):
				pc = in.target
			case !allows(in.other, s, pos):
			case in.lazy:
				stack = append(stack, frame{resume, int32(pc), pos, 0})
				pc = in.target
			default:
				stack = append(stack, frame{resume, int32(in.target), pos, 0})
			}
			continue
		case opLoopTurn:
			stack = append(stack, frame{undoPair, int32(in.register), regs[in.register], regs[in.register+1]})
			regs[in.register]++
			regs[in.register+1] = pos
			continue
		case opAtomic: // needs no undoing: the pair is read only before any choice can lead back in
			regs[in.register], regs[in.register+1] = len(stack), pos
			continue
		case opLookEnd:
			pos = regs[in.register+1]
			fallthrough
		case opAtomicEnd:
			stack = m.dropChoices(stack, regs[in.register])
			continue
		case opNegate:
			regs[in.register] = len(stack)
			stack = append(stack, frame{resume, int32(in.target), pos, 0})
			continue
		case opNegateEnd:
			stack = m.dropChoices(stack, regs[in.register])
		case opBack:
			m.work += min(in.min, pos)
			if pos = back(s, pos, in.min, re.text); pos >= 0 {
				continue
			}
		}

		// The instruction failed: undo back to the newest choice that has a way left.
		for pos = -1; pos < 0; {
			if len(stack) == 0 {
				return false, nil
			}
			f := &stack[len(stack)-1]
			switch f.kind {
			case undoOpen:
				regs[f.at] = f.a
			case undoClose:
				regs[f.at], m.LastGroup = f.a, f.b
			case undoPair:
				regs[f.at], regs[f.at+1] = f.a, f.b
			case resume:
				pc, pos = int(f.at), f.a
			case shorten:
				if pc, pos = int(f.at)+1, m.shorten(f, code[f.at].next, s, re.text); pos > f.b {
					continue
				}
			case lengthen:
				if pos, err = m.lengthen(f, &code[f.at], s, re.text); err != nil {
					return false, err
				} else if pc = int(f.at) + 1; pos >= 0 {
					continue
				}
			}
			stack = stack[:len(stack)-1]
		}
	}
}

func (m *Matcher) grow(stack []frame) ([]frame, error) {
	size := max(32, 2*cap(stack))
	if err := m.meter.Reserve((size + cap(stack)) * frameSize); err != nil { // both exist during the copy
		return nil, err
	}
	m.stack = append(make([]frame, 0, size), stack...)
	return m.stack, nil
}

// dropChoices removes the choices above height, and keeps the changes that an earlier choice must undo.
func (m *Matcher) dropChoices(stack []frame, height int) []frame {
	m.work += len(stack) - height
	kept := stack[:height]
	for _, f := range stack[height:] {
		if f.kind < resume {
			kept = append(kept, f)
		}
	}
	return kept
}

// shorten gives back characters of a run until what follows could match. It returns the new end, or -1.
func (m *Matcher) shorten(f *frame, next *byteSet, s string, text bool) int {
	pos := f.a - 1
	if next == nil {
		pos = previous(s, f.a, text)
	} else {
		for pos >= f.b && !next.has(s[pos]) { // next holds no byte from the middle of a character
			pos--
		}
	}
	m.work += (f.a - pos) / 4
	if f.a = pos; pos < f.b {
		return -1
	}
	return pos
}

// lengthen takes more characters into a lazy run until what follows could match. It returns the new end, or -1.
func (m *Matcher) lengthen(f *frame, in *inst, s string, text bool) (int, error) {
	for pos, left := f.a, f.b; left > 0; {
		if pos < len(s) && s[pos] < utf8.RuneSelf && in.set.table[s[pos]] {
			pos++
		} else if pos = in.set.step(s, pos, text); pos < 0 {
			break
		}
		if left--; allows(in.next, s, pos) {
			f.a, f.b = pos, left
			return pos, nil
		}
		if m.work++; m.work > pollInterval {
			if err := m.poll(); err != nil {
				return -1, err
			}
		}
	}
	return -1, nil
}

// back returns the position count characters before pos, or -1.
func back(s string, pos, count int, text bool) int {
	for ; count > 0 && pos >= 0; count-- {
		pos = previous(s, pos, text)
	}
	return pos
}

func (in *inst) holdsAt(s string, pos int) bool {
	switch in.anchor {
	case atStart:
		return pos == 0
	case atLineStart:
		return pos == 0 || s[pos-1] == '\n'
	case atEnd:
		return pos == len(s)
	case atEndOrFinalNewline:
		return pos == len(s) || pos == len(s)-1 && s[pos] == '\n'
	case atLineEnd:
		return pos == len(s) || s[pos] == '\n'
	}
	wide := in.flags&Unicode != 0
	if pos > 0 && pos < len(s) && s[pos-1]|s[pos] < utf8.RuneSelf {
		return (asciiWord[s[pos-1]] != asciiWord[s[pos]]) == (in.anchor == atBoundary)
	}
	before := pos > 0 && wordAt(s, previous(s, pos, wide), wide)
	after := pos < len(s) && wordAt(s, pos, wide)
	return (before != after) == (in.anchor == atBoundary)
}

var asciiWord = func() (table [256]bool) {
	for c := range rune(utf8.RuneSelf) {
		table[c] = isWord(c, false)
	}
	return table
}()

func wordAt(s string, pos int, wide bool) bool {
	c := rune(s[pos])
	if c >= utf8.RuneSelf {
		c, _ = charAt(s, pos, wide)
	}
	return isWord(c, wide)
}

// repeats returns the position after a copy of captured at pos, or -1 if there is none.
func (in *inst) repeats(captured, s string, pos int, text bool) int {
	if strings.HasPrefix(s[pos:], captured) {
		return pos + len(captured)
	}
	if in.flags&IgnoreCase == 0 {
		return -1
	}
	wide := in.flags&Unicode != 0
	for i := 0; i < len(captured); {
		if pos == len(s) {
			return -1
		}
		want, wantSize := charAt(captured, i, text)
		got, gotSize := charAt(s, pos, text)
		if lower(want, wide) != lower(got, wide) {
			return -1
		}
		i, pos = i+wantSize, pos+gotSize
	}
	return pos
}
