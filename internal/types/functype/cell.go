package functype

import (
	"fmt"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func cellMembers() []Member {
	members := []Member{
		def.Unhashable(),
		def.Func2("__new__(cls, contents=..., /)", func(t *Thread, _, v Value) (*object.Cell, error) { return t.NewCell(v), nil }),
		def.Attribute("cell_contents", func(t *Thread, c *object.Cell) (Value, error) {
			if c.Ref.IsNothing() {
				return nothing, t.ValueError("Cell is empty")
			}
			return *c.Ref, nil
		}, func(t *Thread, c *object.Cell, v Value) error {
			if c.IsCopied() {
				return t.Raise(object.RuntimeError, "cannot write to this cell: the closure holds a copy of the variable, "+
					"because the file that defines it never names cell_contents")
			}
			*c.Ref = v
			return nil
		}),
		def.Func1("__repr__(self, /)", func(t *Thread, c *object.Cell) (string, error) {
			if c.Ref.IsNothing() {
				return fmt.Sprintf("<cell at %#x: empty>", t.ID(c.Value())), nil
			}
			return fmt.Sprintf("<cell at %#x: %s object at %#x>", t.ID(c.Value()), c.Ref.TypeName(), t.ID(*c.Ref)), nil
		}),
	}
	for op := bytecode.Lt; op <= bytecode.Ge; op++ {
		name := (object.Lt + object.Special(op)).String()
		members = append(members, def.Func2(name+"(self, other, /)", func(t *Thread, c *object.Cell, other Value) (Value, error) {
			if other.Kind() != object.KindCell {
				return object.NotImplemented, nil
			}
			a, b := *c.Ref, *other.Cell().Ref
			if a.IsNothing() || b.IsNothing() { // an empty cell comes first
				a, b = object.Bool(!a.IsNothing()), object.Bool(!b.IsNothing())
			}
			return ops.Compare(t, op, a, b)
		}))
	}
	return members
}
