package pickle

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// pickler is a Pickler: the options, and the memo, which lasts from one dump to the next.
type pickler struct {
	object.Header
	write, onBuffer, dispatchTable value // each may be nothing
	ownPersistentID                value // assigned to the instance
	protocol                       int
	fixImports, fast, running      bool
	memo                           map[*object.Header]int
	memoized                       []value // the memo's keys, in order
}

var picklerType = object.Declare[pickler]("_pickle.Pickler", object.ObjectType, object.Subclassable)

const memoEntrySize = 40 // in the map, with its spare room

func (p *pickler) Trace(w *object.Walker) {
	w.Add(p.write, p.onBuffer, p.dispatchTable, p.ownPersistentID)
	w.Slice(p.memoized)
	w.Bytes(len(p.memo) * memoEntrySize)
}

func (*pickler) Members() []def.Member {
	return append(hookAccess("persistent_id", func(p *pickler) *value { return &p.ownPersistentID }),
		def.BlankNew(),
		def.Func5("__init__(self, file, protocol=None, fix_imports=True, buffer_callback=None)", initPickler),
		def.Func2("dump(self, obj, /)", dumpWithHooks),
		def.Proc1("clear_memo(self, /)", func(_ *thread, p *pickler) error {
			p.clearMemo()
			return nil
		}),
		def.Func2("persistent_id(self, obj, /)", func(*thread, *pickler, value) (value, error) { return object.None, nil }),
		def.Getter("bin", func(_ *thread, p *pickler) (int, error) { return min(p.protocol, 1), nil }),
		def.Attribute("fast", func(_ *thread, p *pickler) (int, error) {
			if p.fast {
				return 1, nil
			}
			return 0, nil
		}, func(t *thread, p *pickler, v value) (err error) {
			p.fast, err = ops.Truth(t, v.OrNone())
			return err
		}),
		def.Attribute("dispatch_table", func(t *thread, p *pickler) (value, error) {
			if p.dispatchTable.IsNothing() {
				return object.Nothing, ops.NoAttribute(t, p.Value(), t.Intern("dispatch_table"))
			}
			return p.dispatchTable, nil
		}, func(_ *thread, p *pickler, v value) error {
			p.dispatchTable = v
			return nil
		}),
		def.Attribute("memo", func(t *thread, p *pickler) (*memoProxy, error) { return newMemoProxy(t, p), nil }, setMemo),
	)
}

// hookAccess lets a method be assigned on an instance that has no __dict__, keeping it in the given field.
func hookAccess[S any](hook string, field func(*S) *value) []def.Member {
	set := func(t *thread, self value, name *object.Str, v value) error {
		s, _ := object.As[S](self)
		if name.String() != hook {
			return ops.DefaultSetAttr(t, self, name, v)
		}
		*field(s) = v
		return nil
	}
	return []def.Member{
		def.Func2("__getattribute__(self, name, /)", func(t *thread, self value, name *object.Str) (value, error) {
			if s, _ := object.As[S](self); name.String() == hook && !field(s).IsNothing() {
				return *field(s), nil
			}
			v, err := ops.ObjectGetAttr(t, self, name)
			if err == nil && v.IsNothing() {
				err = ops.NoAttribute(t, self, name)
			}
			return v, err
		}),
		def.Proc3("__setattr__(self, name, value, /)", set),
		def.Proc2("__delattr__(self, name, /)", func(t *thread, self value, name *object.Str) error {
			return set(t, self, name, object.Nothing)
		}),
	}
}

func (p *pickler) configure(t *thread, protocol value, fixImports bool, onBuffer value) error {
	n := highestProtocol
	if !protocol.IsNone() {
		var err error
		if n, err = ops.Int(t, protocol); err != nil {
			return err
		}
	}
	if n > highestProtocol {
		return t.ValueError("pickle protocol must be <= %d", highestProtocol)
	} else if n < 0 {
		n = highestProtocol
	}
	if onBuffer.IsNone() {
		onBuffer = object.Nothing
	} else if n < 5 {
		return t.ValueError("buffer_callback needs protocol >= 5")
	}
	p.protocol, p.fixImports, p.onBuffer, p.fast = n, fixImports && n < 3, onBuffer, false
	p.clearMemo()
	return nil
}

func initPickler(t *thread, p *pickler, file, protocol value, fixImports bool, onBuffer value) (_ value, err error) {
	if p.running {
		return object.Nothing, t.Raise(object.RuntimeError, "Pickler object is already used")
	}
	if err = p.configure(t, protocol, fixImports, onBuffer); err != nil {
		return object.Nothing, err
	}
	if p.write, err = lookup(t, file, "write"); err == nil && p.write.IsNothing() {
		err = t.TypeError("file must have a 'write' attribute")
	}
	if err == nil && p.Type() != picklerType {
		p.dispatchTable, err = lookup(t, p.Value(), "dispatch_table")
	}
	return object.None, err
}

func dumpWithHooks(t *thread, p *pickler, obj value) (value, error) {
	if p.write.IsNothing() {
		return object.Nothing, t.Raise(picklingError, "Pickler.__init__() was not called by %s.__init__()", p.Type().Name)
	}
	persistentID := p.ownPersistentID
	if persistentID.IsNothing() && !ops.IsNative(p.Type().Lookup(t.Intern("persistent_id")), picklerType) {
		var err error
		if persistentID, err = lookup(t, p.Value(), "persistent_id"); err != nil {
			return object.Nothing, err
		}
	}
	override, err := lookup(t, p.Value(), "reducer_override")
	if err != nil {
		return object.Nothing, err
	}
	return p.pickle(t, obj, p.write, persistentID, override)
}

// pickle writes obj through write or, if that is nothing, returns the bytes.
func (p *pickler) pickle(t *thread, obj, write, persistentID, override value) (value, error) {
	if p.running {
		return object.Nothing, t.Raise(object.RuntimeError, "Pickler object is already used")
	}
	p.running = true
	defer func() { p.running = false }()
	defer t.Release(t.Hold(t.Tuple(p.Value(), persistentID.OrNone(), override.OrNone())))
	e := &encoder{pickler: p, output: output{t: t, Builder: t.Builder(), sink: write, frame: noFrame}, persistentID: persistentID, override: override}
	defer e.Discard()
	if p.protocol >= 2 {
		e.number(opProto, 1, uint64(p.protocol))
		e.framed = p.protocol >= 4
	}
	if err := e.save(obj); err != nil {
		return object.Nothing, err
	}
	e.op(opStop)
	e.closeFrame()
	if write.IsNothing() {
		return e.Bytes()
	}
	return object.None, e.flush()
}

func (p *pickler) remember(t *thread, v value, index int) {
	if p.memo == nil {
		p.memo = map[*object.Header]int{}
	}
	t.Charge(memoEntrySize + 2*object.ValueSize)
	p.memo[v.Pointer()], p.memoized = index, append(p.memoized, v)
}

func (p *pickler) clearMemo() { p.memo, p.memoized = nil, nil }

func (p *pickler) copyMemo(t *thread) (*object.Dict, error) {
	d := t.NewDict()
	defer t.Release(t.Hold(d.Value()))
	for _, v := range p.memoized {
		if err := d.Set(t, object.Int(t.ID(v)), t.Pair(object.Int(p.memo[v.Pointer()]), v)); err != nil {
			return nil, err
		}
	}
	return d, t.Spend(d.Len())
}

func setMemo(t *thread, p *pickler, v value) error {
	entries, err := memoEntries(t, v, "a PicklerMemoProxy")
	if err != nil {
		return err
	}
	p.clearMemo()
	for _, entry := range entries.All() {
		pair, ok := object.As[object.Tuple](entry)
		if !ok || len(pair.Items) != 2 || !pair.Items[0].IsInt() || pair.Items[0].Int() < 0 {
			return t.TypeError("'memo' values must be 2-item tuples")
		}
		if v := pair.Items[1]; !v.IsInt() && !v.IsFloat() { // numbers share a pointer, and are never looked up
			p.remember(t, v, int(pair.Items[0].Int()))
		}
	}
	return t.Spend(entries.Len())
}

// memoProxy is the attribute memo of a Pickler or an Unpickler.
type memoProxy struct {
	object.Header
	owner memoOwner
}

type memoOwner interface {
	object.Object
	clearMemo()
	copyMemo(t *thread) (*object.Dict, error)
}

var memoProxyType = object.Declare[memoProxy]("_pickle.MemoProxy", object.ObjectType, 0)

func newMemoProxy(t *thread, owner memoOwner) *memoProxy {
	m := object.New[memoProxy](t, memoProxyType)
	m.owner = owner
	return m
}

func (m *memoProxy) Trace(w *object.Walker) { w.Add(m.owner.Value()) }

func (*memoProxy) Members() []def.Member {
	return []def.Member{
		def.Proc1("clear(self, /)", func(_ *thread, m *memoProxy) error {
			m.owner.clearMemo()
			return nil
		}),
		def.Func1("copy(self, /)", func(t *thread, m *memoProxy) (*object.Dict, error) { return m.owner.copyMemo(t) }),
	}
}

// memoEntries returns what is being assigned to memo as a dict.
func memoEntries(t *thread, v value, proxy string) (*object.Dict, error) {
	if v.IsNothing() {
		return nil, t.TypeError("attribute deletion is not supported")
	} else if m, ok := object.As[memoProxy](v); ok {
		return m.owner.copyMemo(t)
	} else if d, ok := object.As[object.Dict](v); ok {
		return d, nil
	}
	return nil, t.TypeError("'memo' attribute must be %s object or dict, not %s", proxy, v.TypeName())
}
