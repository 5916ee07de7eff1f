package object

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
)

// This file works out from a Go type how a Copier treats it. Numbers and strings stay. Objects, and the structs of coil's
// that pointers lead to, get twins. Slices and maps are duplicated, so two that overlap no longer do. Compiled code
// and time zones are shared. Anything else is a fault, which TestEveryNativeTypeIsCopiedOrRefused finds, unless its
// field has one of these tags:
//
//	copy:"share"   it stays as it is, because it never changes or Copied sees to it
//	copy:"zero"    it is a cache or scratch space, and starts empty
//	copy:"fresh"   it points at scratch space, of which the twins that shared one get a new one
//	copy:"boxed"   it is an interface that holds a struct, which is copied like any other
//	copy:"refuse"  unless it is zero, no Template can be made
//	copy:"keep"    it is copied as usual, and every field of its struct that has no tag starts empty

// Copies share a tuple, a str or the like that a script could not change. So one that Go code writes to and uses again
// needs copy:"zero", though no test can tell that from its type.

// Scratch, as the type of a blank field, marks a State that holds nothing worth keeping between runs.
type Scratch struct{}

// Copied is implemented by a struct that needs more than its tags can say. It is called on each twin once its own
// fields are detached. A struct that embeds one cannot have another.
type Copied interface{ Copied(c *Copier) }

type copyPlan struct {
	goType  unsafe.Pointer // the runtime's descriptor
	size    uintptr
	steps   []copyStep
	thawing []copyStep // those of steps that a frozen original still needs
	scratch bool
}

// A copyStep detaches one field. With no function, that is a pointer to an object.
type copyStep struct {
	offset uintptr
	do     func(c *Copier, field unsafe.Pointer)
	once   bool // freezing has done it
}

var (
	copyPlans sync.Map // by reflect.Type; only finished ones
	planning  sync.Mutex
)

func planFor(t reflect.Type) *copyPlan {
	if plan, ok := copyPlans.Load(t); ok {
		return plan.(*copyPlan)
	}
	planning.Lock()
	defer planning.Unlock()
	p := planner{begun: map[reflect.Type]*copyPlan{}}
	plan := p.plan(t)
	for t, finished := range p.begun {
		copyPlans.Store(t, finished)
	}
	return plan
}

type planner struct {
	begun  map[reflect.Type]*copyPlan
	faults []string
}

func goTypeOf(t reflect.Type) unsafe.Pointer { return *dataWord(unsafe.Pointer(&t)) }

func (p *planner) plan(t reflect.Type) *copyPlan {
	if plan := p.begun[t]; plan != nil {
		return plan
	}
	plan := &copyPlan{goType: goTypeOf(t), size: t.Size()}
	p.begun[t] = plan
	if t.Kind() == reflect.Struct && t.NumField() > 0 && t.Field(0).Type == reflect.TypeFor[Scratch]() {
		plan.scratch = true
	} else {
		plan.steps = p.steps(t, 0, t.String())
		plan.thawing = slices.DeleteFunc(slices.Clone(plan.steps), func(s copyStep) bool { return s.once })
	}
	return plan
}

// steps returns those for a t at an offset. where names it in a fault.
func (p *planner) steps(t reflect.Type, offset uintptr, where string) (steps []copyStep) {
	step := func(do func(*Copier, unsafe.Pointer)) []copyStep { return []copyStep{{offset: offset, do: do}} }
	switch t.Kind() {
	case reflect.Struct:
		return p.structSteps(t, offset)
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			if steps = append(steps, p.steps(t.Elem(), offset+i*t.Elem().Size(), where)...); steps == nil {
				break
			}
		}
		return steps
	case reflect.Slice:
		return step(p.plan(t.Elem()).duplicateSlice)
	case reflect.Map:
		return step(mapPlan{t, p.plan(t.Key()), p.plan(t.Elem())}.duplicate)
	case reflect.Pointer:
		switch target := t.Elem(); {
		case target == reflect.TypeFor[time.Location]() || target.PkgPath() == reflect.TypeFor[bytecode.Code]().PkgPath():
			return nil
		case target == reflect.TypeFor[Instance]():
			return step(func(c *Copier, field unsafe.Pointer) { *(**Instance)(field) = c.attrs(*(**Instance)(field)) })
		case startsWithHeader(target):
			return step(nil)
		case isOurs(target) && target != reflect.TypeFor[Thread]() && target != reflect.TypeFor[Value]():
			plan := p.plan(target)
			return step(func(c *Copier, field unsafe.Pointer) {
				*(*unsafe.Pointer)(field) = c.part(*(*unsafe.Pointer)(field), plan)
			})
		}
	case reflect.Interface:
		if t.Implements(reflect.TypeFor[traceable]()) || t.Implements(reflect.TypeFor[Object]()) {
			return step(func(c *Copier, field unsafe.Pointer) { c.detachInterface(reflect.NewAt(t, field).Elem()) })
		}
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
	default:
		return nil
	}
	p.faults = append(p.faults, where+", a "+t.String())
	return step(refuseUnlessZero(t))
}

func (p *planner) structSteps(t reflect.Type, offset uintptr) (steps []copyStep) {
	hook, hasHook := reflect.Zero(reflect.PointerTo(t)).Interface().(Copied)
	untagged := ""
	for f := range t.Fields() {
		if f.Tag.Get("copy") == "keep" {
			untagged = "zero"
		}
	}
	for f := range t.Fields() {
		at, goType := offset+f.Offset, goTypeOf(f.Type)
		switch cmp.Or(f.Tag.Get("copy"), untagged) {
		case "share":
		case "zero":
			steps = append(steps, copyStep{at, func(_ *Copier, field unsafe.Pointer) { typedmemclr(goType, field) }, true})
		case "fresh":
			steps = append(steps, copyStep{at, (&copyPlan{goType: goTypeOf(f.Type.Elem()), size: f.Type.Elem().Size()}).renew, false})
		case "boxed":
			steps = append(steps, copyStep{offset: at, do: func(c *Copier, field unsafe.Pointer) { c.detachBoxed(reflect.NewAt(f.Type, field).Elem()) }})
		case "refuse":
			steps = append(steps, copyStep{at, refuseUnlessZero(f.Type), true})
		default:
			steps = append(steps, p.steps(f.Type, at, t.String()+"."+f.Name)...)
		}
		hasHook = hasHook && (!f.Anonymous || !reflect.PointerTo(f.Type).Implements(reflect.TypeFor[Copied]()))
	}
	if core := coreStep(t); core != nil {
		steps = append(steps, copyStep{offset: offset, do: core})
	}
	if !hasHook {
		return steps
	}
	return append(steps, copyStep{offset: offset, do: func(c *Copier, twin unsafe.Pointer) {
		receiver := hook
		*dataWord(unsafe.Pointer(&receiver)) = twin
		receiver.Copied(c)
	}})
}

func startsWithHeader(t reflect.Type) bool {
	for t != reflect.TypeFor[Header]() {
		if t.Kind() != reflect.Struct || t.NumField() == 0 {
			return false
		}
		t = t.Field(0).Type
	}
	return true
}

// isOurs reports whether t is a struct of coil's own. A pointer to anything else may point into the middle of something.
func isOurs(t reflect.Type) bool {
	root := strings.TrimSuffix(reflect.TypeFor[Header]().PkgPath(), "object")
	return t.Kind() == reflect.Struct && strings.HasPrefix(t.PkgPath(), root)
}

func refuseUnlessZero(t reflect.Type) func(*Copier, unsafe.Pointer) {
	return func(c *Copier, field unsafe.Pointer) {
		if !reflect.NewAt(t, field).Elem().IsZero() {
			c.Refuse("")
		}
	}
}

// renew is the step for copy:"fresh".
func (plan *copyPlan) renew(c *Copier, field unsafe.Pointer) {
	if p := (*unsafe.Pointer)(field); *p != nil {
		if c.twins.find(*p) == nil {
			c.twins.add(*p, c.allocate(plan))
		}
		*p = c.twins.find(*p)
	}
}

type sliceHeader struct {
	array            unsafe.Pointer
	length, capacity int
}

// duplicateSlice is the step for a slice of the plan's type.
func (plan *copyPlan) duplicateSlice(c *Copier, field unsafe.Pointer) {
	s := (*sliceHeader)(field)
	if s.array == nil {
		return
	}
	c.Charge(s.capacity * int(plan.size))
	from := *s
	s.array = newArray(plan.goType, s.capacity)
	typedslicecopy(plan.goType, *s, from)
	for i := 0; i < s.length && len(c.stepsOf(plan)) > 0; i++ {
		c.detach(unsafe.Add(s.array, uintptr(i)*plan.size), plan)
	}
}

//go:linkname typedslicecopy reflect.typedslicecopy
func typedslicecopy(goType unsafe.Pointer, to, from sliceHeader) int

type mapPlan struct {
	typ        reflect.Type
	key, value *copyPlan
}

func (plan mapPlan) duplicate(c *Copier, field unsafe.Pointer) {
	if *(*unsafe.Pointer)(field) == nil {
		return
	}
	original := reflect.NewAt(plan.typ, field).Elem()
	c.Charge(original.Len() * int(plan.key.size+plan.value.size+8))
	twin, key, value := reflect.MakeMapWithSize(plan.typ, original.Len()), reflect.New(plan.typ.Key()), reflect.New(plan.typ.Elem())
	for entries := original.MapRange(); entries.Next(); {
		key.Elem().SetIterKey(entries)
		value.Elem().SetIterValue(entries)
		c.detach(key.UnsafePointer(), plan.key)
		c.detach(value.UnsafePointer(), plan.value)
		twin.SetMapIndex(key.Elem(), value.Elem())
	}
	original.Set(twin)
}

// detachInterface is the step for an interface that only pointers to native structs and States implement.
func (c *Copier) detachInterface(v reflect.Value) {
	if v.IsNil() {
		return
	}
	word := dataWord(v.Addr().UnsafePointer())
	if target := v.Elem().Type().Elem(); startsWithHeader(target) {
		*word = unsafe.Pointer(c.object((*Header)(*word)))
	} else if *word = c.part(*word, planFor(target)); *word == nil {
		v.SetZero()
	}
}

func (c *Copier) detachBoxed(v reflect.Value) {
	if !v.IsNil() {
		twin := reflect.New(v.Elem().Type())
		twin.Elem().Set(v.Elem())
		c.detach(twin.UnsafePointer(), planFor(v.Elem().Type()))
		v.Set(twin.Elem())
	}
}
