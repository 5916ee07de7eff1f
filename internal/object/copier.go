package object

import (
	"reflect"
	"unsafe"
)

// A Copier makes twins: of an interpreter's objects for a Template, or of a Template's for a copy. It does not
// recurse, and runs no Python code.
//
// A twin starts as its original's bytes, and a task then detaches it: each of its pointers is replaced by that to
// the twin of its target. So until drain returns, nothing but the addresses of twins may be relied on.
// copy_plan.go says how a native struct tells what is to become of its fields.
type Copier struct {
	// Thread is the copy, or nil while a Template is being made.
	Thread *Thread
	// Owner is what was given to Freeze or Inherit.
	Owner any

	twins twinTable
	made  []*Header // the twins that are objects
	tasks []copyTask
	later []func()
	bytes int64
	// specialsChanged is set once the special methods of any class may differ from those of its original.
	specialsChanged bool

	current copyTask

	// These are for freezing.
	depth       int // of tuples
	unshareable map[*Header]bool
	refusal     *Refusal
}

func newCopier(t *Thread, owner any) *Copier {
	// These suit a request that runs a few functions.
	return &Copier{Thread: t, Owner: owner, twins: newTwinTable(128), made: make([]*Header, 0, 96), tasks: make([]copyTask, 0, 12)}
}

type copyTask struct {
	twin   unsafe.Pointer
	plan   *copyPlan
	object *Header // the original of the object that twin is or is part of
	name   *Str    // for a Refusal: the nearest that leads to it
}

// A Refusal says what keeps an interpreter from being frozen.
type Refusal struct {
	What string
	Name string // the variable, attribute or key under which it was found, if any
}

func (r *Refusal) Error() string {
	if r.Name == "" {
		return "cannot copy " + r.What
	}
	return "cannot copy " + r.What + ", found under the name " + r.Name
}

// Refuse makes freezing fail, because of what is being copied. Without a description, that is named by its type.
func (c *Copier) Refuse(what string) {
	if c.refusal != nil {
		return
	}
	if what == "" && c.current.object != nil {
		what = "an object of type " + c.current.object.typ.Layout.MessageName()
	}
	if c.refusal = (&Refusal{What: what}); c.current.name != nil {
		c.refusal.Name = c.current.name.s
	}
}

// Later has work done in a copy once the twins that are being made are whole.
func (c *Copier) Later(work func()) {
	if c.Thread != nil {
		c.later = append(c.later, work)
	}
}

// Charge accounts for memory that a twin has been given.
func (c *Copier) Charge(bytes int) {
	if c.bytes += int64(bytes); c.Thread != nil {
		c.Thread.Charge(bytes)
	}
}

// Value returns the twin of v, which may be nothing.
func (c *Copier) Value(v Value) Value { return Value{c.object(v.p), v.n} }

// Detach replaces all that *p refers to by twins.
func Detach[T any](c *Copier, p *T) { c.detach(unsafe.Pointer(p), planFor(reflect.TypeFor[T]())) }

func (c *Copier) object(h *Header) *Header {
	if h == nil || h.flags&flagShared != 0 {
		return h
	}
	if twin := c.twins.find(unsafe.Pointer(h)); twin != nil {
		return (*Header)(twin)
	}
	if c.Thread == nil {
		if shared := c.share(h); shared != nil {
			c.twins.add(unsafe.Pointer(h), unsafe.Pointer(shared))
			return shared
		}
	}
	twin, plan := c.shell(h)
	twin.mark = 0
	c.twins.add(unsafe.Pointer(h), unsafe.Pointer(twin))
	c.made = append(c.made, twin)
	c.tasks = append(c.tasks, copyTask{unsafe.Pointer(twin), plan, h, c.current.name})
	if h.flags&flagSideAttrs != 0 {
		*sideAttrs(twin) = c.attrs(*sideAttrs(h))
	}
	return twin
}

// part returns the twin of a struct that is no object.
func (c *Copier) part(p unsafe.Pointer, plan *copyPlan) unsafe.Pointer {
	if p == nil || plan.scratch {
		return nil
	}
	twin := c.twins.find(p)
	if twin == nil {
		twin = c.allocate(plan)
		typedmemmove(plan.goType, twin, p)
		c.twins.add(p, twin)
		c.schedule(twin, plan)
	}
	return twin
}

func (c *Copier) allocate(plan *copyPlan) unsafe.Pointer {
	c.Charge(int(plan.size))
	return mallocgc(plan.size, plan.goType, true)
}

func (c *Copier) schedule(twin unsafe.Pointer, plan *copyPlan) {
	if len(c.stepsOf(plan)) > 0 {
		c.tasks = append(c.tasks, copyTask{twin, plan, c.current.object, c.current.name})
	}
}

// drain makes all the twins whole.
func (c *Copier) drain() {
	for len(c.tasks) > 0 {
		c.current, c.tasks = c.tasks[len(c.tasks)-1], c.tasks[:len(c.tasks)-1]
		c.detach(c.current.twin, c.current.plan)
	}
	c.current = copyTask{}
	for len(c.later) > 0 {
		work := c.later[0]
		c.later = c.later[1:]
		work()
	}
}

func (c *Copier) stepsOf(plan *copyPlan) []copyStep {
	if c.Thread != nil {
		return plan.thawing
	}
	return plan.steps
}

// detach carries out a plan on the bytes at p.
func (c *Copier) detach(p unsafe.Pointer, plan *copyPlan) {
	for _, s := range c.stepsOf(plan) {
		if field := unsafe.Add(p, s.offset); s.do == nil {
			if h := *(**Header)(field); h != nil && h.flags&flagShared == 0 {
				*(**Header)(field) = c.object(h)
			}
		} else {
			s.do(c, field)
		}
	}
}

// These are kept by the runtime for go:linkname. They copy and clear with the write barriers that the type needs.

//go:linkname typedmemmove reflect.typedmemmove
func typedmemmove(goType, to, from unsafe.Pointer)

//go:linkname typedmemclr reflect.typedmemclr
func typedmemclr(goType, p unsafe.Pointer)

//go:linkname newArray reflect.unsafe_NewArray
func newArray(goType unsafe.Pointer, n int) unsafe.Pointer
