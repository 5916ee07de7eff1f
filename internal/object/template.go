package object

import (
	"maps"
	"slices"
	"sync"
	"unsafe"
)

// This file makes a Template of an idle interpreter, and interpreters from that. docs/templates.md has the
// whole picture.
//
// Invariants:
//
//  1. Nothing writes to a Template's objects, which are frozen. Those that could never change are marked shared, and
//     every copy uses them as they are.
//  2. A copy's script reaches no other frozen object, only its own twin of one, of which there is at most one.
//  3. A twin is made when something could first see it. What has none yet lies behind a pending dict, a pending
//     list of subclasses or a State that has not been asked for, and is as it was frozen.
//  4. When a twin is made follows from the script alone, and a script cannot tell, but by the steps and memory used.

// A Template is a frozen interpreter.
type Template struct {
	roots      roots
	states     []traceable
	subclasses map[*Type][]*Type // of the native types
	shapes     map[*Type]*Shape  // likewise
	sharedIDs  map[*Header]int64
	classes    []watch
	interned   map[string]*Str
	bytes      int64                   // of all that is not shared
	trails     func() map[*Header]bool // findTrails, once
}

// roots is the part of an interpreter that a copy takes at once.
type roots struct {
	builtins, modules *Dict
	abcInstanceCheck  Value
	locals            []traceable
	watched           []watch
	weakRefs          map[*Header][]*WeakRef
	interned          []*Str // the few that are not shared

	maxIntDigits, nativeShapes, watching, tasks int
	births                                      uint64
	lastID                                      uint32
}

// A Preparer is a State that puts off some work until it is first used, which every copy would then repeat.
type Preparer interface {
	// Prepare does that work. It may run Python code.
	Prepare(t *Thread) error
}

// PrepareToFreeze is the work of the run before that of Freeze. It ends with a collection, or each copy would
// finalise the same garbage.
func (t *Thread) PrepareToFreeze() error {
	for i := 0; i < len(t.states); i++ {
		if p, ok := t.states[i].(Preparer); ok {
			if err := p.Prepare(t); err != nil {
				return err
			}
		}
	}
	_, err := t.Engine.Collect()
	return err
}

// A Freezer owns the Copier that makes a Template.
type Freezer interface {
	// Finish is called once all objects have their twins. It may ask for the twins of constants.
	Finish(c *Copier)
}

// Freeze makes a Template of an interpreter, which stays as it was. Its run must have run no code, since no copy would do
// what that leaves for the end of the run, such as saving files and joining threads. owner is for the
// Copier, and more copies whatever else it keeps. The error is a *Refusal.
func (t *Thread) Freeze(owner Freezer, more func(*Copier)) (*Template, error) {
	t.finishCopying()
	t.forgetMoot()
	t.wasFrozen = true
	tmpl := &Template{
		roots: roots{
			builtins: t.Builtins, modules: t.Modules, abcInstanceCheck: t.ABCInstanceCheck, locals: t.locals,
			maxIntDigits: t.MaxIntDigits, nativeShapes: t.nativeShapes,
			watching: t.Watching, tasks: t.tasks, births: t.Births, lastID: t.lastID,
		},
		states: t.states, subclasses: t.nativeSubclasses, shapes: t.nativeRoots, sharedIDs: maps.Clone(t.sharedIDs), interned: map[string]*Str{},
	}
	c := newCopier(nil, owner)
	c.unshareable = map[*Header]bool{}
	more(c) // first, so that a refusal names what the script called it
	c.drain()
	Detach(c, &tmpl.states)
	Detach(c, &tmpl.subclasses)
	Detach(c, &tmpl.shapes)
	Detach(c, &tmpl.roots)
	tmpl.states = slices.DeleteFunc(tmpl.states, isNil)
	c.drain()
	t.freezeWeakLists(c, tmpl)
	owner.Finish(c)
	for s := range t.allInterned {
		inUse := c.twins.find(unsafe.Pointer(s)) != nil
		if twin := c.Value(s.Value()); twin.IsShared() {
			tmpl.interned[s.s] = twin.Str()
		} else if inUse {
			tmpl.roots.interned = append(tmpl.roots.interned, twin.Str())
		}
	}
	if c.drain(); c.refusal != nil {
		return nil, c.refusal
	}
	for _, class := range tmpl.classes {
		class.object.Value().Class().specials()
	}
	tmpl.bytes, tmpl.trails = c.bytes, sync.OnceValue(tmpl.findTrails)
	return tmpl, nil
}

// freezeWeakLists lists the objects that have twins by now. The others are garbage, or only Go holds them.
func (t *Thread) freezeWeakLists(c *Copier, tmpl *Template) {
	twinOf := func(h *Header) *Header { return (*Header)(c.twins.find(unsafe.Pointer(h))) }
	for _, entry := range t.watched {
		if twin := twinOf(entry.object); twin != nil {
			tmpl.roots.watched = append(tmpl.roots.watched, watch{twin, entry.birth})
		}
	}
	for _, entry := range t.classes {
		if twin := twinOf(entry.object); twin != nil {
			tmpl.classes = append(tmpl.classes, watch{twin, entry.birth})
		}
	}
	for target, refs := range t.weakRefs {
		for _, ref := range refs {
			if twin := twinOf(&ref.Header); twin != nil {
				if tmpl.roots.weakRefs == nil {
					tmpl.roots.weakRefs = map[*Header][]*WeakRef{}
				}
				tmpl.roots.weakRefs[twinOf(target)] = append(tmpl.roots.weakRefs[twinOf(target)], (*WeakRef)(unsafe.Pointer(twin)))
			}
		}
	}
}

func isNil(state traceable) bool { return state == nil }

// allInterned yields the strs that Intern and InternStr know.
func (t *Thread) allInterned(yield func(*Str) bool) {
	all := slices.Collect(maps.Values(t.interned))
	if t.template != nil {
		all = slices.AppendSeq(all, maps.Values(t.template.interned))
	}
	if t.given != nil {
		for s := range t.given.All() {
			all = append(all, s.Str())
		}
	}
	slices.Values(all)(yield)
}

// A Rehoster is a State that depends on the configuration of the Host, which may be another in a copy.
type Rehoster interface {
	// Rehost adapts the State in a new copy. from is the Host of the interpreter that was frozen.
	Rehost(t *Thread, from *Host)
}

// Inherit makes a new interpreter a copy of a Template. owner and more are as for Freeze.
func (t *Thread) Inherit(tmpl *Template, from *Host, owner any, more func(*Copier)) {
	c := newCopier(t, owner)
	t.template, t.copier = tmpl, c
	r := tmpl.roots
	Detach(c, &r)
	t.Builtins, t.Modules, t.ABCInstanceCheck, t.locals = r.builtins, r.modules, r.abcInstanceCheck, slices.DeleteFunc(r.locals, isNil)
	t.watched, t.weakRefs, t.MaxIntDigits, t.nativeShapes = r.watched, r.weakRefs, r.maxIntDigits, r.nativeShapes
	t.Watching, t.tasks, t.Births, t.lastID = r.watching, r.tasks, r.births, r.lastID
	t.settled, t.sharedIDs = len(t.watched), maps.Clone(tmpl.sharedIDs)
	more(c)
	c.drain()
	for _, s := range r.interned {
		t.InternStr(s)
	}
	for _, state := range tmpl.states {
		switch state.(type) {
		case Settings, Switcher, Rehoster: // these are called without being asked for
			t.inheritState(state)
		}
	}
	for _, state := range t.states {
		if r, ok := state.(Rehoster); ok {
			r.Rehost(t, from)
		}
	}
}

// inheritState returns the twin of the template's State that has the type of sample, if there is one. The
// interpreter has none of that type yet.
func (t *Thread) inheritState(sample traceable) traceable {
	if t.copier == nil {
		return nil
	}
	for _, state := range t.template.states {
		if sameType(state, sample) {
			Detach(t.copier, &state)
			t.copier.drain()
			t.states = append(t.states, state)
			return state
		}
	}
	return nil
}

// inheritRootShape returns the twin of a native type's root shape in the template, or nil.
func (t *Thread) inheritRootShape(native *Type) (root *Shape) {
	if t.copier != nil {
		root = t.template.shapes[native]
		Detach(t.copier, &root)
		t.copier.drain()
	}
	return root
}

func sameType(a, b traceable) bool {
	return *(*unsafe.Pointer)(unsafe.Pointer(&a)) == *(*unsafe.Pointer)(unsafe.Pointer(&b))
}

// eachPendingState visits the template's States that have not been asked for.
func (t *Thread) eachPendingState(visit func(traceable)) {
	for _, state := range t.template.states {
		if !slices.ContainsFunc(t.states, func(own traceable) bool { return sameType(own, state) }) {
			visit(state)
		}
	}
}

// finishCopying makes every twin that could still be asked for. The interpreter is then like any other, and
// no longer keeps a twin alive just to find it again.
func (t *Thread) finishCopying() {
	c := t.copier
	if c == nil {
		return
	}
	t.eachPendingState(func(state traceable) { t.inheritState(state) })
	classes := t.template.classes
	Detach(c, &classes)
	c.drain()
	for native := range t.template.subclasses {
		t.inheritSubclasses(native)
	}
	for native := range t.template.shapes {
		t.rootShape(native)
	}
	for i := 0; i < len(c.made); i++ {
		if v := c.made[i].Value(); v.Kind() == KindType {
			t.inheritSubclasses(v.Class())
			v.Class().origin = nil
		} else if d, ok := As[Dict](v); ok {
			d.complete()
		}
	}
	t.classes, t.copier = append(classes, t.classes...), nil
}
