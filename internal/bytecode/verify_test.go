package bytecode

import (
	"slices"
	"strings"
	"testing"
)

// function makes code with one parameter, three registers and one constant.
func function(instrs ...Instr) *Code {
	c := &Code{Params: []string{"x"}, Positional: 1, Body: &Body{Registers: 3, Consts: []Const{nil}, Names: []string{"x"}, Instrs: instrs}}
	for range instrs {
		c.Origins = append(c.Origins, Origin{Inline: None, Region: None})
	}
	return c
}

func TestVerify(t *testing.T) {
	end := Instr{Op: Return, A: K(0)}
	for name, c := range map[string]struct {
		code *Code
		want string
	}{
		"checked read":      {function(Instr{Op: Clear, A: 1}, Instr{Op: CheckBound, A: 1}, Instr{Op: Return, A: 1}), ""},
		"unchecked read":    {function(Instr{Op: Clear, A: 1}, Instr{Op: Return, A: 1}), "r1 may hold"},
		"unwritten on path": {function(Instr{Op: JumpIfTrue, D: 2}, Instr{Op: Move, A: 1}, Instr{Op: Return, A: 1}), "r1 may hold"},
		"cleared by a turn": {function(Instr{Op: Unary, A: 1}, Instr{Op: Clear}, Instr{Op: Loop}), "r0 may hold"},
		"destroyed by call": {function(Instr{Op: Move, A: 1}, Instr{Op: Call, A: 2, D: None}, Instr{Op: Return, A: 1}), "r1 may hold"},
		"not a cell":        {function(Instr{Op: LoadCell, A: 1}, end), "r0 may hold"},
		"not a list":        {function(Instr{Op: ListAppend}, end), "r0 may hold"},
		"cursor as a value": {function(Instr{Op: GetIter, A: 1}, Instr{Op: Return, A: 1}), "r1 may hold"},
		"register range":    {function(Instr{Op: BuildTuple, C: 4}, end), "operand B"},
		"constant range":    {function(Instr{Op: Return, A: K(1)}), "operand A"},
		"backward jump":     {function(Instr{Op: Jump}), "operand D"},
		"no end":            {function(Instr{Op: Move}), "runs off"},
		"stray yield":       {function(Instr{Op: Yield, C: 1}, end), "operand C"},
	} {
		err := Verify(c.code)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestLiveness(t *testing.T) {
	build := func() *Code {
		return function(
			Instr{Op: Move, A: 1},
			Instr{Op: Unary, A: 0, B: K(0)},
			Instr{Op: Return, A: K(0)},
			Instr{Op: Binary, A: 2, B: 1, C: 2},
			Instr{Op: Return, A: 2},
		)
	}
	inRegion := func(r Region) func(*Code) {
		return func(c *Code) { c.Regions, c.Origins[1].Region = []Region{r}, 0 }
	}
	for name, c := range map[string]struct {
		change func(*Code)
		want   []int32
	}{
		"plain":    {func(*Code) {}, nil},
		"handler":  {inRegion(Region{Handler: 3, Catch: 2, Handling: None}), []int32{1}},
		"handling": {inRegion(Region{Handler: None, Handling: 1}), []int32{1}},
		"shared":   {func(c *Code) { c.Locals = []Local{{Reg: 1, Shared: true}} }, []int32{1}},
		"kept":     {func(c *Code) { c.Flags, c.Locals = KeepsLocals, []Local{{Reg: 1, Start: 1, End: 3}} }, []int32{1}},
		"loop":     {func(c *Code) { c.Instrs[1].A, c.Instrs[2] = 2, Instr{Op: Loop} }, []int32{0}},
	} {
		code := build()
		c.change(code)
		if got := slices.Collect(Liveness(code).In(1).All()); !slices.Equal(got, c.want) {
			t.Errorf("%s: live %v, want %v", name, got, c.want)
		}
	}
}
