package pickle

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/bytestype"
)

// buffer is a PickleBuffer: bytes that protocol 5 may pass outside the pickle.
type buffer struct {
	object.Header
	view *bytestype.View // nil once released
}

var bufferType = object.Declare[buffer]("pickle.PickleBuffer", object.ObjectType, 0)

func (b *buffer) Trace(w *object.Walker) { w.Add(object.ValueOf(b.view)) }

func (*buffer) Members() []def.Member {
	return []def.Member{
		def.Func2("__new__(cls, buffer, /)", func(t *thread, cls *object.Type, source value) (b *buffer, err error) {
			b = object.New[buffer](t, cls)
			b.view, err = bytestype.NewView(t, source)
			return b, err
		}),
		def.Func2("__buffer__(self, flags, /)", func(t *thread, b *buffer, _ int) (*bytestype.View, error) { return b.newView(t) }),
		def.Func1("raw(self, /)", func(t *thread, b *buffer) (value, error) {
			view, err := b.newView(t)
			if err != nil {
				return object.Nothing, err
			}
			if !viewIs(t, view, "contiguous") {
				return object.Nothing, t.Raise(object.BufferError, "cannot extract raw buffer from non-contiguous buffer")
			}
			return ops.CallMethod(t, view.Value(), "cast", t.Str("B"))
		}),
		def.Proc1("release(self, /)", func(_ *thread, b *buffer) error {
			b.view = nil
			return nil
		}),
	}
}

// Contents implements object.Buffer.
func (b *buffer) Contents() []byte {
	if b.view == nil {
		return nil
	}
	return b.view.Contents()
}

// WrapsView has memoryview ask __buffer__ for a view of the same base.
func (*buffer) WrapsView() {}

func (b *buffer) newView(t *thread) (*bytestype.View, error) {
	if b.view == nil {
		return nil, t.ValueError("operation forbidden on released PickleBuffer object")
	}
	return bytestype.NewView(t, b.view.Value())
}

// viewIs reads a flag of a view that was just made, which cannot fail.
func viewIs(t *thread, view *bytestype.View, flag string) bool {
	v, _ := lookup(t, view.Value(), flag)
	return v == object.True
}
