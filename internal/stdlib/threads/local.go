package threads

import (
	"maps"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A local has a __dict__ for each thread. No thread refers to it, so it can die before they do.
type local struct {
	object.Header
	scheduler *scheduler
	args      *object.Tuple // for __init__, which each thread calls
	kwargs    *object.Dict
	main      *object.Dict
	others    map[*tenure]*object.Dict
	kept      int // how many others there were when those of ended threads were last dropped
}

const localEntrySize = 64

var (
	localType          = object.Declare[local]("_thread._local", object.ObjectType, object.Subclassable)
	nameDict, nameInit = object.SharedStr("__dict__"), object.SharedStr("__init__")
)

func (l *local) Trace(w *object.Walker) {
	l.dropEnded()
	w.Add(object.ValueOf(l.args), object.ValueOf(l.kwargs), object.ValueOf(l.main))
	for _, d := range l.others {
		w.Bytes(localEntrySize)
		w.Add(d.Value())
	}
}

func (l *local) dropEnded() {
	maps.DeleteFunc(l.others, func(owner *tenure, _ *object.Dict) bool { return owner.ended })
	l.kept = len(l.others)
}

// store sets the running thread's dict, or with nil removes it.
func (l *local) store(t *Thread, d *object.Dict) {
	switch me := l.scheduler.current; {
	case me == l.scheduler.main:
		l.main = d
	case d == nil:
		delete(l.others, me.tenure)
	default:
		if l.others == nil {
			l.others = map[*tenure]*object.Dict{}
		} else if len(l.others) > 2*l.kept {
			l.dropEnded()
		}
		t.Charge(localEntrySize)
		l.others[me.tenure] = d
	}
}

// dict returns the running thread's attributes.
func (l *local) dict(t *Thread) (*object.Dict, error) {
	d := l.main
	if me := l.scheduler.current; me != l.scheduler.main {
		d = l.others[me.tenure]
	}
	if d != nil {
		return d, nil
	}
	d = t.NewDict()
	l.store(t, d)
	if !hasInit(l.Type()) {
		return d, nil
	}
	init, err := ops.Bind(t, l.Type().Lookup(nameInit), l.Value(), l.Type())
	if err == nil {
		_, err = callSpread(t, init, l.args, l.kwargs)
	}
	if err != nil {
		l.store(t, nil)
	}
	return d, err
}

func hasInit(cls *object.Type) bool { return !ops.IsNative(cls.Lookup(nameInit), object.ObjectType) }

func (*local) Members() []object.Member {
	return []object.Member{
		def.Func3("__new__(cls, /, *args, **kwargs)", newLocal),
		def.Func2("__getattribute__(self, name, /)", getLocal),
		def.Proc3("__setattr__(self, name, value, /)", setLocal),
		def.Proc2("__delattr__(self, name, /)", func(t *Thread, l *local, name *object.Str) error { return setLocal(t, l, name, object.Nothing) }),
	}
}

func newLocal(t *Thread, cls *object.Type, args *object.Tuple, kwargs *object.Dict) (*local, error) {
	if !hasInit(cls) && (len(args.Items) > 0 || kwargs.Len() > 0) {
		return nil, t.TypeError("Initialization arguments are not supported")
	}
	l := object.New[local](t, cls)
	l.scheduler, l.args, l.kwargs = schedulerOf(t), args, kwargs
	l.store(t, t.NewDict())
	return l, nil
}

func getLocal(t *Thread, l *local, name *object.Str) (Value, error) {
	d, err := l.dict(t)
	if err != nil {
		return object.Nothing, err
	}
	if name.String() == nameDict.String() {
		return d.Value(), nil
	}
	own, inherited := d.GetStr(name), l.Type().Lookup(name)
	switch {
	case !inherited.IsNothing() && (own.IsNothing() || ops.IsDataDescriptor(inherited)):
		return ops.Bind(t, inherited, l.Value(), l.Type())
	case own.IsNothing():
		return own, ops.NoAttribute(t, l.Value(), name)
	}
	return own, nil
}

func setLocal(t *Thread, l *local, name *object.Str, v Value) error {
	d, err := l.dict(t)
	switch inherited := l.Type().Lookup(name); {
	case err != nil:
		return err
	case name.String() == nameDict.String():
		return t.Raise(object.AttributeError, "'%s' object attribute '__dict__' is read-only", l.Value().TypeName())
	case !inherited.IsNothing() && ops.IsDataDescriptor(inherited):
		return ops.SetThrough(t, inherited, l.Value(), v)
	case !v.IsNothing():
		d.SetStr(t, t.StrOf(object.StrType, name), v)
	case d.DeleteStr(t, name).IsNothing():
		return ops.NoAttribute(t, l.Value(), name)
	}
	return nil
}

// callSpread is fn(*args, **kwargs). kwargs may be nil.
func callSpread(t *Thread, fn Value, args *object.Tuple, kwargs *object.Dict) (Value, error) {
	if kwargs == nil || kwargs.Len() == 0 {
		return t.Call(fn, args.Items...)
	}
	if err := t.ReserveValues(len(args.Items) + 2*kwargs.Len()); err != nil {
		return object.Nothing, err
	}
	all, names := append([]Value(nil), args.Items...), []*object.Str(nil)
	for name, v := range kwargs.All() {
		if name.Kind() != object.KindStr {
			return object.Nothing, t.TypeError("keywords must be strings")
		}
		all, names = append(all, v), append(names, name.Str())
	}
	return t.CallWith(fn, object.Nothing, all, names)
}
