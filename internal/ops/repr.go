package ops

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/object"
)

// Repr is repr(v).
func Repr(t *Thread, v Value) (*object.Str, error) {
	if v.IsInt() {
		var buf [24]byte
		return t.ASCIIFromBytes(strconv.AppendInt(buf[:0], v.Int(), 10)), nil
	}
	return callForText(t, v, object.Repr)
}

// Str is str(v). The result may be of a subclass of str.
func Str(t *Thread, v Value) (*object.Str, error) {
	if v.Kind() == object.KindStr {
		return v.Str(), nil
	}
	if v.IsInt() || IsNative(v.Type().Special(object.ToStr), object.ObjectType) {
		return Repr(t, v)
	}
	return callForText(t, v, object.ToStr)
}

func callForText(t *Thread, v Value, special object.Special) (*object.Str, error) {
	method := v.Type().Special(special)
	if method.IsNothing() {
		return t.NewStr(DefaultRepr(t, v)), nil
	}
	result, err := CallSpecial(t, method, v)
	if err != nil {
		return nil, err
	}
	s, ok := object.As[object.Str](result)
	if !ok {
		return nil, t.TypeError("%s returned non-string (type %s)", special, result.TypeName())
	}
	return s, nil
}

// Format is format(v, spec).
func Format(t *Thread, v Value, spec *object.Str) (*object.Str, error) {
	if spec.Len() == 0 && (v.Kind() == object.KindStr || v.IsInt() || v.IsFloat()) {
		return Str(t, v)
	}
	result, err := CallSpecial(t, v.Type().Special(object.Format), v, spec.Value())
	if err != nil {
		return nil, err
	}
	s, ok := object.As[object.Str](result)
	if !ok {
		return nil, t.TypeError("__format__ must return a str, not %s", result.TypeName())
	}
	return s, nil
}

// AddRepr appends repr(v) to b.
func AddRepr(t *Thread, b *object.Builder, v Value) error {
	if v.IsInt() && b.Grow(20) {
		b.Buf = strconv.AppendInt(b.Buf, v.Int(), 10)
		return t.Spend(1)
	}
	if v.Kind() == object.KindStr && v.Str().Len() <= 64 && b.Grow(4*len(v.Str().String())+2) {
		b.Buf = ustr.AppendQuote(b.Buf, v.Str().String())
		return t.Spend(1)
	}
	s, err := Repr(t, v)
	if err != nil {
		return err
	}
	b.Add(s.String())
	return b.Err()
}

// Describe returns repr(v) for an error message: cut short if long, and a placeholder if it fails.
func Describe(t *Thread, v Value) string {
	const most = 200
	s, err := Repr(t, v)
	if err != nil {
		return DefaultRepr(t, v)
	}
	return strings.Clone(s.String()[:s.Offset(min(s.Len(), most))])
}

// DefaultRepr is object.__repr__.
func DefaultRepr(t *Thread, v Value) string {
	return fmt.Sprintf("<%s object at %#x>", QualifiedName(t, v.Type()), t.ID(v))
}

// QualifiedName returns a class's name with its module's, unless that is builtins.
func QualifiedName(t *Thread, cls *Type) string {
	module := cls.Module
	if cls.Flags&object.Heap != 0 {
		module, _ = cls.Dict().GetName(t, "__module__").AsString()
	}
	if module == "" || module == "builtins" {
		return cls.Qualname
	}
	return module + "." + cls.Qualname
}

// reprsInProgress has the containers whose reprs are being built. The first few need no map.
type reprsInProgress struct {
	_    object.Scratch
	few  [8]Value
	more map[Value]bool
}

func (*reprsInProgress) Trace(*object.Walker) {}

// ReprOnce returns the text that write builds for a container, or again if that container's repr is
// already being built further out.
func ReprOnce(t *Thread, container Value, again string, write func(*object.Builder) error) (Value, error) {
	state := object.Local[reprsInProgress](t)
	if slices.Contains(state.few[:], container) || len(state.more) > 0 && state.more[container] {
		return t.Str(again), nil
	}
	if free := slices.Index(state.few[:], nothing); free >= 0 {
		state.few[free] = container
		defer func() { state.few[free] = nothing }()
	} else {
		if state.more == nil {
			state.more = map[Value]bool{}
		}
		state.more[container] = true
		defer delete(state.more, container)
	}
	b := t.Builder()
	if err := write(&b); err != nil {
		b.Discard()
		return nothing, err
	}
	return b.Str()
}
