package functype

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// offsetsPerInstruction makes offsets agree with f_lasti and tb_lasti, which count as CPython does.
const offsetsPerInstruction = 2

// positionMembers say where in the source a code object's instructions come from.
func positionMembers() []Member {
	table := func(signature string, rows func(*Thread, *bytecode.Code) []Value) Member {
		return def.Func1(signature, func(t *Thread, c *object.Code) (Value, error) {
			if err := c.Complete(t); err != nil {
				return nothing, err
			}
			if err := t.Spend(len(c.Code.Origins)); err != nil {
				return nothing, err
			}
			return ops.Iter(t, t.List(rows(t, c.Code)...))
		})
	}
	return []Member{table("co_positions(self, /)", positions), table("co_lines(self, /)", lineRuns)}
}

// ownOrigin returns an instruction's origin in the code's own body: for inlined code, the call.
func ownOrigin(c *bytecode.Code, i int) bytecode.Origin {
	o := c.Origins[i]
	for o.Inline != bytecode.None {
		o = c.Inlines[o.Inline].Call
	}
	return o
}

func positions(t *Thread, c *bytecode.Code) (rows []Value) {
	for i := range c.Origins {
		o := ownOrigin(c, i)
		rows = append(rows, t.Tuple(object.Int(o.Line), object.Int(max(o.Line, o.EndLine)), object.Int(o.Col), object.Int(o.EndCol)))
	}
	return rows
}

// lineRuns returns (first offset, end offset, line) for each run of instructions on one line.
func lineRuns(t *Thread, c *bytecode.Code) (rows []Value) {
	start := 0
	for i := range c.Origins {
		if line := ownOrigin(c, i).Line; i+1 == len(c.Origins) || ownOrigin(c, i+1).Line != line {
			rows = append(rows, t.Tuple(object.Int(start*offsetsPerInstruction), object.Int((i+1)*offsetsPerInstruction), object.Int(line)))
			start = i + 1
		}
	}
	return rows
}
