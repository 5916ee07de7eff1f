package functype

import (
	"fmt"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/descriptor"
	"github.com/coil/coil/internal/types/dict"
)

// codeAt returns the code object of the function at a place. One that was inlined has no body.
func codeAt(t *Thread, p object.Place) Value {
	if p.Origin.Inline == bytecode.None {
		return CodeOf(t, p.Code)
	}
	return CodeOf(t, p.Code.Inlines[p.Origin.Inline].Header)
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

func placeOf(t *Thread, f *object.Frame) object.Place {
	t.Engine.Refresh(f, object.FramePlace)
	return f.Place
}

// frameLocals returns the namespace of a top level or a class body. For a function it gives a copy of the
// variables that the optimiser has kept, which refuses writes, since they would have no effect.
func frameLocals(t *Thread, f *object.Frame) (Value, error) {
	t.Engine.Refresh(f, object.FrameVariables)
	code, variables, locals := f.Code, f.Variables, t.NewDict()
	if f.Activation != nil {
		defer clear(variables) // the copy must not keep what the function goes on to drop
	}
	if n := len(code.Locals) + 1; len(variables) > n && f.Origin.Inline == bytecode.None && !variables[n].IsNothing() {
		return variables[n], nil
	}
	add := func(name string, v Value, inCell bool) {
		if inCell && !v.IsNothing() && v.Kind() == object.KindCell {
			if v.Cell().Ref == nil {
				return
			}
			v = *v.Cell().Ref
		}
		// A lent closure is recycled when its maker ends, so a script must not get hold of it.
		if !v.IsNothing() && !v.IsLent() && name[0] != '.' {
			locals.SetName(t, name, v)
		}
	}
	for i, local := range code.Locals {
		if local.Inline == f.Origin.Inline {
			add(local.Name, variables[i], local.Cell)
		}
	}
	if fn := variables[len(code.Locals)]; !fn.IsNothing() && f.Origin.Inline == bytecode.None && fn.Function().Proto.Code == code {
		for i, capture := range code.Captures {
			add(capture.Name, fn.Function().Captures()[i], !capture.ByValue)
		}
	}
	return dict.NewProxy(t, locals.Value()), t.Spend(len(variables))
}

func clearFrame(t *Thread, f *object.Frame) error {
	switch g, isSuspended := f.Activation.(*object.Generator); {
	case isSuspended && g.Status == object.Created:
		_, err := t.Engine.Close(g)
		return err
	case isSuspended:
		return t.Raise(object.RuntimeError, "cannot clear a suspended frame")
	case f.Activation != nil:
		return t.Raise(object.RuntimeError, "cannot clear an executing frame")
	}
	clear(f.Variables[:len(f.Code.Locals)+1])
	return nil
}

func frameMembers() []Member {
	return []Member{
		def.Getter("f_back", func(t *Thread, f *object.Frame) (*object.Frame, error) {
			t.Engine.Refresh(f, object.FrameCaller)
			return f.Back, nil
		}),
		descriptor.ReadOnly("f_globals", func(f *object.Frame) *object.Dict { return f.Globals }),
		def.Getter("f_lineno", func(t *Thread, f *object.Frame) (int, error) { return int(placeOf(t, f).Origin.Line), nil }),
		def.Getter("f_lasti", func(t *Thread, f *object.Frame) (int, error) { return lastInstruction(placeOf(t, f)), nil }),
		def.Getter("f_code", func(t *Thread, f *object.Frame) (Value, error) { return codeAt(t, f.Place), nil }),
		def.Getter("f_builtins", func(t *Thread, f *object.Frame) (Value, error) { return builtinsOf(t, f.Globals), nil }),
		def.Getter("f_trace", func(*Thread, *object.Frame) (Value, error) { return object.None, nil }),
		def.Getter("f_locals", frameLocals),
		def.Proc1("clear(self, /)", clearFrame),
		def.Func1("__repr__(self, /)", func(t *Thread, f *object.Frame) (string, error) {
			return fmt.Sprintf("<frame at %#x, file %s, line %d, code %s>", t.ID(f.Value()), ops.Describe(t, t.Str(f.Code.File.Name)), placeOf(t, f).Origin.Line, f.Name()), nil
		}),
	}
}

func tracebackMembers() []Member {
	return []Member{
		def.Func5("__new__(cls, /, tb_next, tb_frame, tb_lasti, tb_lineno)", func(t *Thread, _, next Value, f *object.Frame, _, line int) (*object.Traceback, error) {
			tb := object.New[object.Traceback](t, object.TracebackType)
			if tb.Place, tb.Frame = f.Place, f; line != int(f.Origin.Line) {
				tb.Origin = &bytecode.Origin{Line: int32(line), Inline: f.Origin.Inline, Region: bytecode.None}
			}
			return tb, setNext(t, tb, next)
		}),
		def.Attribute("tb_next", func(_ *Thread, tb *object.Traceback) (*object.Traceback, error) { return tb.Next, nil }, setNext),
		def.Getter("tb_frame", func(t *Thread, tb *object.Traceback) (*object.Frame, error) {
			if tb.Frame == nil {
				tb.Frame = t.NewFrame(tb.Place)
			}
			tb.Frame.Shown = true
			return tb.Frame, nil
		}),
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
