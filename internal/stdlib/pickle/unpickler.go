package pickle

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// unpickler is an Unpickler: the machine that runs a pickle.
type unpickler struct {
	object.Header
	input               input
	encoding, errors    string // for Python 2's str
	buffers             value  // an iterator, or nothing
	ownPersistentLoad   value  // assigned to the instance
	protocol            int
	fixImports, running bool

	stack []value
	marks []int // heights of the stack
	floor int   // the last mark, below which no instruction may reach
	// Writers number what they memoize in order. Any other index goes in scattered, so that a large one costs nothing.
	memo      []value
	scattered *object.Dict
}

var unpicklerType = object.Declare[unpickler]("_pickle.Unpickler", object.ObjectType, object.Subclassable)

func (u *unpickler) Trace(w *object.Walker) {
	w.Add(u.input.chunk, u.input.read, u.input.readLine, u.input.peek, u.buffers, u.ownPersistentLoad, object.ValueOf(u.scattered))
	w.Slice(u.stack)
	w.Slice(u.memo)
	w.Bytes(cap(u.marks)*8 + len(u.encoding) + len(u.errors))
}

func (*unpickler) Members() []def.Member {
	return append(hookAccess("persistent_load", func(u *unpickler) *value { return &u.ownPersistentLoad }),
		def.BlankNew(),
		def.Func6("__init__(self, file, "+loadOptions, initUnpickler),
		def.Func1("load(self, /)", func(t *thread, u *unpickler) (value, error) {
			if u.input.read.IsNothing() {
				return object.Nothing, t.Raise(unpicklingError, "Unpickler.__init__() was not called by %s.__init__()", u.Type().Name)
			}
			return u.load(t)
		}),
		def.Func3("find_class(self, module_name, global_name, /)", findClass),
		def.Proc2("persistent_load(self, pid, /)", func(t *thread, _ *unpickler, _ value) error {
			return t.Raise(unpicklingError, "A load persistent id instruction was encountered, but no persistent_load function was specified.")
		}),
		def.Attribute("memo", func(t *thread, u *unpickler) (*memoProxy, error) { return newMemoProxy(t, u), nil }, replaceMemo),
	)
}

func (u *unpickler) configure(t *thread, fixImports bool, encoding, errors string, buffers value) (err error) {
	u.fixImports, u.encoding, u.errors, u.buffers = fixImports, encoding, errors, object.Nothing
	if u.clearMemo(); !buffers.IsNone() {
		u.buffers, err = ops.Iter(t, buffers)
	}
	return err
}

func initUnpickler(t *thread, u *unpickler, file value, fixImports bool, encoding, errors string, buffers value) (value, error) {
	if u.running {
		return object.Nothing, t.Raise(object.RuntimeError, "Unpickler object is already used")
	}
	if err := u.input.open(t, file); err != nil {
		return object.Nothing, err
	}
	return object.None, u.configure(t, fixImports, encoding, errors, buffers)
}

func (u *unpickler) clearMemo() { u.memo, u.scattered = nil, nil }

func (u *unpickler) memoSize() int {
	if u.scattered == nil {
		return len(u.memo)
	}
	return len(u.memo) + u.scattered.Len()
}

func (u *unpickler) put(t *thread, index int, v value) error {
	switch {
	case index < len(u.memo):
		u.memo[index] = v
	case u.scattered == nil && index == len(u.memo):
		return push(t, &u.memo, v)
	default:
		if u.scattered == nil {
			u.scattered = t.NewDict()
		}
		return u.scattered.Set(t, object.Int(index), v)
	}
	return nil
}

func (u *unpickler) get(t *thread, index int) (v value, err error) {
	if 0 <= index && index < len(u.memo) {
		return u.memo[index], nil
	} else if u.scattered != nil {
		v, err = u.scattered.Get(t, object.Int(index))
	}
	if err == nil && v.IsNothing() {
		err = t.Raise(unpicklingError, "Memo value not found at index %d", index)
	}
	return v, err
}

func (u *unpickler) copyMemo(t *thread) (*object.Dict, error) {
	d := t.NewDict()
	defer t.Release(t.Hold(d.Value()))
	for i, v := range u.memo {
		if err := d.Set(t, object.Int(i), v); err != nil {
			return nil, err
		}
	}
	if u.scattered != nil {
		return d, d.Update(t, u.scattered)
	}
	return d, t.Spend(d.Len())
}

func replaceMemo(t *thread, u *unpickler, v value) error {
	entries, err := memoEntries(t, v, "an UnpicklerMemoProxy")
	if err != nil {
		return err
	}
	u.clearMemo()
	for key, item := range entries.All() {
		if !key.IsInt() {
			return t.TypeError("memo key must be integers")
		} else if key.Int() < 0 {
			return t.ValueError("memo key must be positive integers.")
		} else if err := u.put(t, int(key.Int()), item); err != nil {
			return err
		}
	}
	return t.Spend(entries.Len())
}

// push appends v to a slice that Trace shows, within the memory limit.
func push[T any](t *thread, s *[]T, v T) error {
	if len(*s) == cap(*s) {
		size := max(2*len(*s), 8)
		if err := t.ReserveValues(size); err != nil {
			return err
		}
		*s = append(make([]T, 0, size), *s...)
	}
	*s = append(*s, v)
	return nil
}

// top returns the last n values of the stack, which stay there, and so alive, until drop.
func (u *unpickler) top(t *thread, n int) ([]value, error) {
	if len(u.stack)-n >= u.floor {
		return u.stack[len(u.stack)-n:], nil
	} else if len(u.marks) > 0 {
		return nil, t.Raise(unpicklingError, "unexpected MARK found")
	}
	return nil, t.Raise(unpicklingError, "unpickling stack underflow")
}

func (u *unpickler) drop(n int) {
	clear(u.stack[len(u.stack)-n:])
	u.stack = u.stack[:len(u.stack)-n]
}

// marked removes the last mark, and is top for the values above it and as many more below.
func (u *unpickler) marked(t *thread, below int) ([]value, error) {
	if len(u.marks) == 0 {
		return nil, t.Raise(unpicklingError, "could not find MARK")
	}
	n := len(u.stack) - u.floor
	if u.marks, u.floor = u.marks[:len(u.marks)-1], 0; len(u.marks) > 0 {
		u.floor = u.marks[len(u.marks)-1]
	}
	return u.top(t, n+below)
}
