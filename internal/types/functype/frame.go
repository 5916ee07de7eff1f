package functype

import (
	"fmt"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/descriptor"
)

// NewFrame makes a frame object with no caller.
func NewFrame(t *Thread, place object.Place) *object.Frame {
	f := object.New[object.Frame](t, object.FrameType)
	f.Place = place
	return f
}

// codeAt returns the code object of the function at a place. One that was inlined has only its names.
func codeAt(t *Thread, p object.Place) Value {
	if p.Origin.Inline == bytecode.None {
		return CodeOf(t, p.Code)
	}
	inline := p.Code.Inlines[p.Origin.Inline]
	return t.Code(&bytecode.Code{Name: inline.Name, Qualname: inline.Qualname, File: p.Code.File})
}

// lastInstruction returns twice the position of a place's instruction, as CPython counts, or -1.
func lastInstruction(p object.Place) int {
	for i := range p.Code.Origins {
		if &p.Code.Origins[i] == p.Origin {
			return 2 * i
		}
	}
	return -1
}

func frameMembers() []Member {
	return []Member{
		descriptor.ReadOnly("f_back", func(f *object.Frame) *object.Frame { return f.Back }),
		descriptor.ReadOnly("f_globals", func(f *object.Frame) *object.Dict { return f.Globals }),
		descriptor.ReadOnly("f_lineno", func(f *object.Frame) int { return int(f.Origin.Line) }),
		descriptor.ReadOnly("f_lasti", func(f *object.Frame) int { return lastInstruction(f.Place) }),
		def.Getter("f_code", func(t *Thread, f *object.Frame) (Value, error) { return codeAt(t, f.Place), nil }),
		def.Getter("f_builtins", func(t *Thread, f *object.Frame) (Value, error) { return builtinsOf(t, f.Globals), nil }),
		def.Getter("f_locals", func(t *Thread, _ *object.Frame) (Value, error) {
			return nothing, t.Raise(object.AttributeError, "f_locals is not supported: a frame offers its code and line, not its variables")
		}),
		def.Proc1("clear(self, /)", func(*Thread, *object.Frame) error { return nil }), // it holds no variables to drop
		def.Func1("__repr__(self, /)", func(t *Thread, f *object.Frame) (string, error) {
			return fmt.Sprintf("<frame at %#x, file %s, line %d, code %s>", t.ID(f.Value()), ops.Describe(t, t.Str(f.Code.File.Name)), f.Origin.Line, f.Name()), nil
		}),
	}
}

func tracebackMembers() []Member {
	return []Member{
		def.Func5("__new__(cls, /, tb_next, tb_frame, tb_lasti, tb_lineno)", func(t *Thread, _, next Value, f *object.Frame, _, line int) (*object.Traceback, error) {
			tb := object.New[object.Traceback](t, object.TracebackType)
			if tb.Place = f.Place; line != int(f.Origin.Line) {
				tb.Origin = &bytecode.Origin{Line: int32(line), Inline: f.Origin.Inline, Region: bytecode.None}
			}
			return tb, setNext(t, tb, next)
		}),
		def.Attribute("tb_next", func(_ *Thread, tb *object.Traceback) (*object.Traceback, error) { return tb.Next, nil }, setNext),
		def.Getter("tb_frame", func(t *Thread, tb *object.Traceback) (*object.Frame, error) { return NewFrame(t, tb.Place), nil }),
		descriptor.ReadOnly("tb_lineno", func(tb *object.Traceback) int { return int(tb.Origin.Line) }),
		descriptor.ReadOnly("tb_lasti", func(tb *object.Traceback) int { return lastInstruction(tb.Place) }),
	}
}

func setNext(t *Thread, tb *object.Traceback, v Value) error {
	if v.IsNothing() {
		return t.TypeError("can't delete tb_next attribute")
	}
	next, ok := object.As[object.Traceback](v)
	if !ok && !v.IsNone() {
		return t.TypeError("expected traceback object or None, got '%s'", v.TypeName())
	}
	for later := next; later != nil; later = later.Next {
		if later == tb {
			return t.ValueError("traceback loop detected")
		}
		if err := t.Spend(1); err != nil {
			return err
		}
	}
	tb.Next = next
	return nil
}
