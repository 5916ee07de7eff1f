// Package csv is the Go part of Python's csv: the reader, the writer and the registry of dialects.
package csv

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

type (
	value  = object.Value
	thread = object.Thread
)

// Module is _csv, which the shipped module csv wraps.
var Module = &def.Module{Name: "_csv", Members: members}

var errorType = object.DeclareSubtype("_csv.Error", object.ExceptionType, object.Subclassable)

func members() []def.Member {
	return []def.Member{
		def.Class(errorType),
		def.Class(dialectType),
		def.Func3("reader(csvfile, dialect=None, /, **fmtparams)", newReader),
		def.Func3("writer(csvfile, dialect=None, /, **fmtparams)", newWriter),
		def.Proc3("register_dialect(name, dialect=None, /, **fmtparams)", register),
		def.Proc1("unregister_dialect(name)", func(t *thread, name value) error {
			if _, err := registered(t, name); err != nil {
				return err
			}
			_, err := stateOf(t).dialects.Delete(t, name)
			return err
		}),
		def.Func1("get_dialect(name)", registered),
		def.Func0("list_dialects()", func(t *thread) (*object.List, error) {
			return ops.ToList(t, stateOf(t).dialects.Value())
		}),
		def.Func1("field_size_limit(new_limit=...)", fieldSizeLimit),
	}
}

type state struct {
	dialects   *object.Dict
	fieldLimit int // in characters
}

func (s *state) Trace(w *object.Walker) { w.Add(s.dialects.Value()) }

func stateOf(t *thread) *state {
	s := object.State[state](t)
	if s.dialects == nil {
		s.dialects, s.fieldLimit = t.NewDict(), 128<<10
	}
	return s
}

func register(t *thread, name, base value, changes *object.Dict) error {
	if !name.IsA(object.StrType) {
		return t.TypeError("dialect name must be a string")
	}
	d, err := newDialect(t, base, changes)
	if err != nil {
		return err
	}
	return stateOf(t).dialects.Set(t, name, d.Value())
}

func registered(t *thread, name value) (value, error) {
	d, err := stateOf(t).dialects.Get(t, name)
	if err == nil && d.IsNothing() {
		err = t.Raise(errorType, "unknown dialect")
	}
	return d, err
}

func fieldSizeLimit(t *thread, limit value) (int, error) {
	s := stateOf(t)
	old := s.fieldLimit
	switch {
	case limit.IsNothing():
	case limit.IsInt():
		s.fieldLimit = int(limit.Int())
	case limit.Kind() == object.KindBigInt:
		return 0, t.Raise(object.OverflowError, "Python int too large to convert to C ssize_t")
	default:
		return 0, t.TypeError("limit must be an integer")
	}
	return old, nil
}
