package object

import "math/big"

// Interpreter is the state that all of a script shares, whichever stack is running.
type Interpreter struct {
	Engine    Engine
	Importer  Importer
	Scheduler Scheduler // nil unless there are threads
	Builtins  *Dict     // shared until OwnBuiltins is called
	Modules   *Dict     // sys.modules
	// MaxIntDigits is the limit of sys.set_int_max_str_digits; 0 is none.
	MaxIntDigits int
	// ABCInstanceCheck is ABCMeta.__instancecheck__, once abc has been imported. It is only compared with.
	ABCInstanceCheck Value

	states           []traceable
	sharedIDs        map[*Header]int64
	lastID           uint32
	nativeSubclasses map[*Type][]*Type
	nativeRoots      map[*Type]*Shape
	nativeShapes     int
	fibers           []*Fiber // those that are set aside
	claimsAside      int      // how many claims they have
	recentMessages   recentMessages
	template         *Template // that this is a copy of, whose shared objects must outlive it
	copier           *Copier   // nil once all twins have been made
	wasFrozen        bool
	internTable
	lifetimes

	// Scratch space, which holds nothing while Python code runs.
	frontRoom frontRoom
	bigResult big.Int // what BuildBigInt lends, which would otherwise escape
	lentInt   *ScratchInt
	spareText []byte

	spareTables spareTables
}

// OwnBuiltins returns the builtins as a dict that this interpreter may change or show to the script.
func (t *Thread) OwnBuiltins() *Dict {
	if shared := t.Builtins; shared.flags&flagShared != 0 {
		t.Builtins = t.NewDictSized(shared.Len())
		for name, v := range shared.All() {
			t.Builtins.SetStr(t, name.Str(), v)
		}
		t.Engine.InvalidateAll()
	}
	return t.Builtins
}

// State returns this interpreter's one T, zero at first. It is where a native module keeps what changes.
func State[T any, P interface {
	*T
	Trace(*Walker)
}](t *Thread) *T {
	for _, s := range t.states {
		if p, ok := s.(P); ok {
			return p
		}
	}
	if inherited := t.inheritState(P(nil)); inherited != nil {
		return inherited.(P)
	}
	p := P(new(T))
	t.states = append(t.states, p)
	return p
}
