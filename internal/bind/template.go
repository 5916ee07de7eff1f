package bind

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc64"
	"slices"
	"strings"

	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
)

// A Template is a Session as it was between two entries.
type Template struct {
	*interp.Template
	declared []declaration
	hasLoop  bool
	lineage  uint64
}

// Template freezes the Session, which stays as it was.
func (s *Session) Template() (*Template, error) {
	if s.journal != nil {
		return nil, errors.New("coil: an instance with a journal cannot be a template: give the journal to Template.New")
	}
	if s.Unusable != nil {
		return nil, s.Unusable
	}
	ctx := context.Background()
	level, err := s.gate.admit(ctx, 0)
	if err != nil {
		return nil, err
	}
	defer s.gate.level.Store(level)
	if level != 0 {
		return nil, errors.New("coil: Template: cannot copy a script that is running, or its threads")
	}
	if err := s.within(ctx, level, false, (*Thread).PrepareToFreeze); err != nil {
		return nil, err
	}
	var frozen *interp.Template
	var refusal error
	if err := s.within(ctx, level, true, func(*Thread) error {
		frozen, refusal = s.Interpreter.Template()
		return nil
	}); err != nil {
		return nil, err
	}
	if refusal != nil {
		return nil, fmt.Errorf("coil: Template: %w", refusal)
	}
	return &Template{frozen, slices.Clone(s.declared), s.hasLoop, s.lineage}, nil
}

// Restart gives the Session a new interpreter, which is a copy of its template if it has one.
func (s *Session) Restart() {
	s.declared, s.rebound, s.converted, s.switching, s.hasLoop, s.lineage = nil, nil, nil, false, false, 0
	if tmpl := s.From; tmpl != nil {
		s.declared, s.hasLoop, s.lineage = slices.Clone(tmpl.declared), tmpl.hasLoop, tmpl.lineage
	}
	s.Interpreter = s.API.NewInterpreter(s.From)
}

// Checksum identifies a program's source, as a part of the lineage of templates.
func Checksum(source string) uint64 {
	return crc64.Checksum([]byte(source), crc64.MakeTable(crc64.ECMA))
}

// descend adds a program to the lineage. Journals store the result, so this must never change.
func (s *Session) descend(script *Script) { s.lineage = s.lineage*0x9e3779b97f4a7c15 + script.Checksum }

// Twin implements object.Description.
func (f *hostFunc) Twin(c *object.Copier) (object.Description, object.NativeFunc) {
	if c.Thread == nil { // a template of a copy has what that copy has Set
		f = cmp.Or(f.session.rebound[f.slot], f)
	}
	twin := *f
	twin.session, _ = c.Owner.(*Session)
	twin.spare = nil
	if twin.slot == "" {
		return &twin, twin.native()
	}
	return &twin, twin.inherited
}

// inherited calls whatever a copy has last Set in the place of f. A script may have kept f
// under any name, and must not go on calling it, as it may belong to another request.
func (f *hostFunc) inherited(t *Thread, args []Value, kw []*object.Str) (Value, error) {
	s := f.session
	if s.journal != nil && s.rebound[f.slot] == nil {
		if err := s.journal.rebindEarly(t, f.slot); err != nil {
			return nothing, raise(t, err)
		}
	}
	return cmp.Or(s.rebound[f.slot], f).native()(t, args, kw)
}

// rebindEarly has a Set that came before Resume replace a template's function at once, though the name itself is
// bound only after the replay. The unfinished call is then made to the new function.
func (j *Journaled) rebindEarly(t *Thread, slot string) error {
	name, _, _ := strings.Cut(slot, ".")
	for _, waiting := range j.stash {
		if waiting.name == name && waiting.bound != nil {
			modules := t.NewDict()
			defer t.Release(t.Hold(modules.Value()))
			_, err := j.session.convert(t, name, waiting.bound, modules)
			return err
		}
	}
	return nil
}

// occupy records that the host has Set v as the global or member with that path, if it is a host function or has some as methods.
func (s *Session) occupy(path string, v Value) {
	if v.Type() == hostObjectType {
		object.EachOwn(v, false, func(name, method Value) { s.occupy(path+"."+name.Str().String(), method) })
	}
	if v.Kind() != object.KindBuiltin {
		return
	}
	if f, ok := v.Builtin().Description.(*hostFunc); ok && f.slot == "" {
		if f.slot = path; s.From != nil {
			if s.rebound == nil {
				s.rebound = map[string]*hostFunc{}
			}
			s.rebound[path], v.Builtin().Fn = f, f.inherited
		}
	}
}

// Copied implements object.Copied.
func (it *hostIterator) Copied(c *object.Copier) {
	if !it.done && !it.abandoned || it.ahead != nil {
		c.Refuse("the Go iterator " + it.name)
	}
	it.pull = &pull{name: it.name, plan: it.plan, done: it.done, abandoned: it.abandoned}
	it.session, _ = c.Owner.(*Session)
}

// Copied implements object.Copied.
func (call *asyncCall) Copied(c *object.Copier) {
	if call.future.IsNothing() {
		c.Refuse("a call of " + call.fn.name + " that has not been awaited")
	}
	twin, _ := call.fn.Twin(c)
	call.fn, call.in = twin.(*hostFunc), nil
}
