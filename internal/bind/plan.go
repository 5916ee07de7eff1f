package bind

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"sync"
	"time"

	"github.com/coil/coil/internal/object"
)

// A form is how a Go type appears in Python.
type form uint8

const (
	formNone form = iota // it does not

	formBool
	formInt
	formUint
	formFloat
	formString // the last that is a scalar

	formComplex
	formBig
	formNumber // json.Number
	formJSON   // json.RawMessage
	formTime
	formDuration
	formBytes
	formList
	formSet
	formDict
	formRecord
	formPointer
	formInterface
	formFunc
	formSeq
	formRef
	formDescribed
	formMethods
)

// A plan is what conversion needs to know about a Go type. It never changes once planOf has returned it.
type plan struct {
	typ       reflect.Type
	form      form
	key, elem *plan // key is also the first of a Seq2's pair
	fallible  bool  // a Seq2 whose second is an error
	// marshals and unmarshals say how the type crosses by its own methods.
	marshals, unmarshals codec
	wrapsNumber          bool
	signature            *signature

	// Of a record:
	fields []field
	hidden []string // the JSON names of the exported fields that are not among them
	opaque bool     // it holds something, and has no fields to carry that in
	class  *object.Type

	// faults say why the type cannot cross in each direction.
	faults [2]func() error
}

type direction int

const (
	toPython direction = iota
	toGo
)

// plans maps a reflect.Type to its plan.
var plans sync.Map

func planOf(typ reflect.Type) *plan {
	if p, ok := plans.Load(typ); ok {
		return p.(*plan)
	}
	b := planner{}
	p := b.plan(typ)
	for typ, p := range b {
		plans.LoadOrStore(typ, p)
	}
	return p
}

// A planner holds plans until they are complete, as types may be recursive.
type planner map[reflect.Type]*plan

func (b planner) plan(typ reflect.Type) *plan {
	if p, ok := plans.Load(typ); ok {
		return p.(*plan)
	}
	if p := b[typ]; p != nil {
		return p
	}
	p := &plan{typ: typ, form: specialForm(typ)}
	b[typ] = p
	for way := range p.faults {
		p.faults[way] = sync.OnceValue(func() error { return checker{}.check(p, direction(way)) })
	}
	if p.form != formNone {
		return p
	}
	p.chooseCodecs()
	switch kind := typ.Kind(); kind {
	case reflect.Slice, reflect.Array:
		if p.form, p.elem = formList, b.plan(typ.Elem()); typ.Elem() == reflect.TypeFor[byte]() {
			p.form = formBytes
		}
	case reflect.Map:
		if p.form, p.key, p.elem = formDict, b.plan(typ.Key()), b.plan(typ.Elem()); typ.Elem() == reflect.TypeFor[struct{}]() {
			p.form = formSet
		}
	case reflect.Pointer:
		p.form, p.elem = formPointer, b.plan(typ.Elem())
	case reflect.Struct:
		b.record(p)
	case reflect.Func:
		b.function(p)
	default:
		p.form = simpleForm(kind)
	}
	return p
}

func (b planner) function(p *plan) {
	switch typ := p.typ; {
	case typ.CanSeq():
		p.form, p.elem = formSeq, b.plan(typ.In(0).In(0))
	case typ.CanSeq2() && typ.In(0).In(1).Implements(errorType()):
		p.form, p.elem, p.fallible = formSeq, b.plan(typ.In(0).In(0)), true
	case typ.CanSeq2():
		p.form, p.key, p.elem = formSeq, b.plan(typ.In(0).In(0)), b.plan(typ.In(0).In(1))
	default:
		p.form, p.signature = formFunc, b.signature(typ)
	}
}

func errorType() reflect.Type { return reflect.TypeFor[error]() }

func specialForm(typ reflect.Type) form {
	switch typ {
	case reflect.TypeFor[big.Int]():
		return formBig
	case reflect.TypeFor[json.Number]():
		return formNumber
	case reflect.TypeFor[json.RawMessage]():
		return formJSON
	case reflect.TypeFor[time.Time]():
		return formTime
	case reflect.TypeFor[time.Duration]():
		return formDuration
	case reflect.TypeFor[Func]():
		return formDescribed
	case reflect.TypeFor[Methods]():
		return formMethods
	}
	if typ.Kind() == reflect.Struct && typ.ConvertibleTo(reflect.TypeFor[Ref]()) {
		return formRef
	}
	return formNone
}

func simpleForm(kind reflect.Kind) form {
	switch {
	case kind == reflect.Bool:
		return formBool
	case kind >= reflect.Int && kind <= reflect.Int64:
		return formInt
	case kind >= reflect.Uint && kind <= reflect.Uintptr:
		return formUint
	case kind == reflect.Float32 || kind == reflect.Float64:
		return formFloat
	case kind == reflect.Complex64 || kind == reflect.Complex128:
		return formComplex
	case kind == reflect.String:
		return formString
	case kind == reflect.Interface:
		return formInterface
	}
	return formNone
}

// A signature is the plan of a func type.
type signature struct {
	context  bool    // it starts with a context, which is not among the params
	params   []*plan // without a variadic one
	rest     *plan   // the element of a variadic parameter
	keywords *plan   // the record that the last of params is or points to
	result   *plan
	fallible bool // it ends with an error, of any type
	results  int  // besides that error

	// What a Func adds, in a copy of its own.
	async, described bool
	doc              string
	names            []string // of the positional parameters, and then a variadic one
	required         int      // how many of those have no default
}

func (b planner) signature(typ reflect.Type) *signature {
	s := &signature{results: typ.NumOut()}
	for i := range typ.NumIn() {
		switch in := typ.In(i); {
		case i == 0 && in == reflect.TypeFor[context.Context]():
			s.context = true
		case typ.IsVariadic() && i == typ.NumIn()-1:
			s.rest = b.plan(in.Elem())
		default:
			s.params = append(s.params, b.plan(in))
		}
	}
	if len(s.params) > 0 && s.rest == nil {
		last := s.params[len(s.params)-1]
		if last.typ.Kind() == reflect.Pointer {
			last = b.plan(last.typ.Elem())
		}
		if last.form == formRecord && !last.opaque && last.unmarshals != byText && last.marshals != byNumber {
			s.keywords = last
		}
	}
	if s.fallible = s.results > 0 && typ.Out(s.results-1).Implements(errorType()); s.fallible {
		s.results--
	}
	if s.results > 0 {
		s.result = b.plan(typ.Out(0))
	}
	return s
}

// check returns why no value of the type can cross that way, or nil.
func (p *plan) check(way direction) error {
	if err := p.faults[way](); err != nil {
		return refuse(object.TypeError, "%v", err)
	}
	return nil
}

func (p *plan) codec(way direction) codec {
	if way == toPython {
		return p.marshals
	}
	return p.unmarshals
}

// nothingToCarry is the fault of an opaque struct.
func (p *plan) nothingToCarry() *mismatch {
	return refuse(object.TypeError, "the Go type %s has no exported field to copy: give it marshalling methods, or wrap it in Methods", p.typ)
}

type crossing struct {
	*plan
	way direction
}

// A checker remembers the crossings that it has looked at.
type checker map[crossing]bool

func (c checker) check(p *plan, way direction) error {
	if p == nil || c[crossing{p, way}] || p.codec(way) != byForm {
		return nil
	}
	c[crossing{p, way}] = true
	switch {
	case p.form == formNone, way == toGo && (p.form == formDescribed || p.form == formMethods):
		return fmt.Errorf("the Go type %s has no Python form", p.typ)
	case p.typ == reflect.TypeFor[context.Context]():
		return fmt.Errorf("a context must be the first parameter")
	case p.opaque && way == toPython: // to Go, it can still be the receiver of a Methods
		return errors.New(p.nothingToCarry().message)
	case p.form == formSeq && way == toGo && (!p.fallible || p.typ.In(0).In(1) != errorType()):
		return fmt.Errorf("%s cannot report a Python exception: use iter.Seq2[T, error]", p.typ)
	case p.form == formFunc:
		return c.function(p, way)
	}
	for _, f := range p.fields {
		if f.form == formPointer && f.elem.opaque { // nothing is lost while it is nil
			continue
		}
		if err := c.check(f.plan, way); err != nil {
			return fmt.Errorf("field %s: %w", p.typ.FieldByIndex(f.index).Name, err)
		}
	}
	if err := c.check(p.key, way); err != nil {
		return err
	}
	return c.check(p.elem, way)
}

func (c checker) function(p *plan, way direction) error {
	s := p.signature
	if s.results > 1 || s.result != nil && s.result.typ == errorType() {
		return fmt.Errorf("%s must return nothing, T, error or (T, error)", p.typ)
	}
	if way == toGo && (!s.fallible || p.typ.Out(s.results) != errorType()) {
		return fmt.Errorf("%s cannot report a Python exception: its last result must be an error", p.typ)
	}
	for _, param := range append([]*plan{s.rest}, s.params...) {
		if err := c.check(param, 1-way); err != nil {
			return fmt.Errorf("%s: %w", p.typ, err)
		}
	}
	if err := c.check(s.result, way); err != nil {
		return fmt.Errorf("%s: %w", p.typ, err)
	}
	return nil
}
