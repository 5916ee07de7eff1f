package bytecode

import (
	"errors"
	"fmt"
)

// Verify checks the invariants of the package, and that every operand is in range, for c and all the
// code that it makes. A fault is the compiler's, never the user's.
func Verify(c *Code) error { return verifyOnce(c, map[*Code]bool{}) }

func verifyOnce(c *Code, seen map[*Code]bool) error {
	if c == nil || seen[c] {
		return nil
	}
	if c.Late != nil {
		return c.checkAnnotate(seen)
	}
	seen[c] = true
	if err := c.checkTables(); err != nil {
		return fmt.Errorf("bad bytecode in %s: %w", c.Qualname, err)
	}
	if pc, err := c.checkInstrs(); err != nil {
		return fmt.Errorf("bad bytecode in %s at %d (%s, line %d): %w", c.Qualname, pc, c.Instrs[pc].Op, c.Origins[pc].Line, err)
	}
	for _, closure := range c.Closures {
		if err := verifyOnce(closure.Code, seen); err != nil {
			return err
		}
	}
	return c.checkAnnotate(seen)
}

func (c *Code) checkAnnotate(seen map[*Code]bool) error {
	if c.Annotate != nil && len(c.Annotate.Captures) > 0 {
		return fmt.Errorf("bad bytecode in %s: the attached __annotate__ has captures", c.Qualname)
	}
	return verifyOnce(c.Annotate, seen)
}

func within(i int32, n int) bool { return i >= 0 && int(i) < n }

func optional(i int32, n int) bool { return i == None || within(i, n) }

func (c *Code) checkTables() error {
	n := len(c.Instrs)
	switch {
	case n == 0 || len(c.Origins) != n:
		return errors.New("instructions and origins do not pair up")
	case len(c.Params) > c.Registers:
		return errors.New("more parameters than registers")
	case (c.Flags&Resumable != 0) != (c.Instrs[0].Op == Start && len(c.Suspensions) > 0):
		return errors.New("resumable code, and only that, begins with start")
	case c.Flags&Resumable != 0 && c.Flags&Forwards != 0:
		return errors.New("resumable code forwards its arguments")
	}
	for i, r := range c.Regions {
		if !optional(r.Handler, n) || r.Handler != None && !within(r.Catch, c.Registers) || !optional(r.Handling, c.Registers) {
			return fmt.Errorf("region %d is out of range", i)
		}
	}
	for i, inline := range c.Inlines {
		if !optional(inline.Call.Inline, i) {
			return fmt.Errorf("inlined call %d precedes its caller", i)
		}
	}
	for _, l := range c.Locals {
		if !within(l.Reg, c.Registers) || l.Start < 0 || int(l.End) > n {
			return fmt.Errorf("local %s is out of range", l.Name)
		}
	}
	for i, s := range c.Suspensions {
		for slot, reg := range s.Live {
			if !within(reg, c.Registers) || slot >= c.Slots {
				return fmt.Errorf("state %d is out of range", i)
			}
		}
	}
	for i, closure := range c.Closures {
		if !c.sourcesFit(closure) {
			return fmt.Errorf("the sources of closure %d do not fit its captures", i)
		}
	}
	return nil
}

func (c *Code) sourcesFit(closure Closure) bool {
	if closure.Code == nil || len(closure.From) != len(closure.Code.Captures) {
		return false
	}
	for i, from := range closure.From {
		byValue := closure.Code.Captures[i].ByValue
		if from.Kind == FromCapture {
			if !within(from.Index, len(c.Captures)) || c.Captures[from.Index].ByValue != byValue {
				return false
			}
		} else if !within(from.Index, c.Registers) || byValue && from.Kind != FromRegister {
			return false
		}
	}
	return true
}

func (c *Code) checkInstrs() (int, error) {
	for pc := range c.Instrs {
		if err := c.checkOperands(pc); err != nil {
			return pc, err
		}
	}
	return c.checkFlow()
}

func (c *Code) checkOperands(pc int) error {
	in, origin := &c.Instrs[pc], &c.Origins[pc]
	if in.Op >= NumOps {
		return errors.New("no such opcode")
	}
	if !optional(origin.Inline, len(c.Inlines)) || !optional(origin.Region, len(c.Regions)) {
		return errors.New("origin out of range")
	}
	if pc == len(c.Instrs)-1 && !table[in.Op].Ends {
		return errors.New("control runs off the end")
	}
	kinds, values := in.operands()
	for i, kind := range kinds {
		if !c.operandFits(pc, kind, values[i]) {
			return fmt.Errorf("operand %c is out of range", 'A'+i)
		}
	}
	if !c.variantFits(pc) {
		return errors.New("the instruction does not fit this code")
	}
	return nil
}

func (c *Code) operandFits(pc int, kind Kind, v int32) bool {
	in := &c.Instrs[pc]
	registers := func(n int32) bool { return v >= 0 && n >= 0 && int(v)+int(n) <= c.Registers }
	switch kind {
	case In:
		return registers(1) || within(^v, len(c.Consts))
	case Read, Write, Update, OnJump:
		return registers(1)
	case Write2, Read2, Update2:
		return registers(2)
	case Write3:
		return registers(3)
	case ReadRun, WriteRun:
		return registers(in.C)
	case Base:
		return in.C >= 0 && registers(table[in.Op].Head+in.C)
	case NameIndex:
		return within(v, len(c.Names))
	case CaptureIndex:
		return within(v, len(c.Captures)) && (in.Op == LoadCapture || !c.Captures[v].ByValue)
	case ClosureIndex:
		return within(v, len(c.Closures))
	case KeywordsIndex:
		return v == None || within(v, len(c.Keywords)) && len(c.Keywords[v]) <= int(in.C)
	case StateIndex:
		return v > 0 && within(v, len(c.Suspensions))
	case Target:
		return within(v, len(c.Instrs)) && (int(v) <= pc) == (in.Op == Loop || in.Op == ForNext)
	}
	return true
}

func (c *Code) variantFits(pc int) bool {
	switch in := &c.Instrs[pc]; in.Op {
	case Start:
		return pc == 0
	case Binary, InPlace:
		return Operator(in.X) < DivMod
	case Unary:
		return UnaryOperator(in.X) <= Not
	case Compare, JumpIfCompare, JumpUnless:
		return Comparison(in.X) <= NotWithin
	case Intrinsic:
		return IntrinsicID(in.X) < NumIntrinsics
	case JumpUnlessBuiltin:
		return Consumer(in.X) < ConsumeJoin || Consumer(in.X) == ConsumeJoin && within(in.A+1, c.Registers)
	case MakeCell:
		return in.X <= 1
	case MakeHostCell:
		return in.X <= 1 && within(in.B, len(c.Closures))
	case UnpackStar:
		return within(in.D, int(in.C))
	case BuildDict:
		return in.C%2 == 0
	case CallForward:
		return c.Flags&Forwards != 0
	case Lend:
		return in.X <= 1 && within(in.B+int32(in.X), c.Registers) && (in.C >= 0 || within(in.D, len(c.Names)))
	case MakeFunction, LendFunction:
		for _, from := range c.Closures[in.B].From {
			if from.Kind == FromOpenRegister && (in.Op == MakeFunction || c.Flags&Resumable != 0) {
				return false
			}
		}
	}
	return true
}
