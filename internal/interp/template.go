package interp

import (
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/vm"
)

// A Template is an interpreter as it was between two runs. Any number of goroutines may make copies of it.
type Template struct {
	frozen   *object.Template
	host     *object.Host
	heritage heritage
}

type heritage struct {
	main *object.Module
	vm   vm.Heritage
}

// Template freezes the interpreter. It is all the work of a run, which follows that of PrepareToFreeze. The error
// is an *object.Refusal.
func (py *Interpreter) Template() (tmpl *Template, err error) {
	py.Main.Dict.MakeRoom(&py.Thread) // for what the host will Set in each copy
	inherited, owner := py.Heritage()
	tmpl = &Template{host: py.Host.Snapshot(), heritage: heritage{py.Main, inherited}}
	if tmpl.frozen, err = py.Freeze(owner, func(c *object.Copier) { object.Detach(c, &tmpl.heritage) }); err != nil {
		return nil, err
	}
	return tmpl, nil
}

// New makes a copy, with a Host of its own. owner is what host functions find in the object.Copier.
func (tmpl *Template) New(host *object.Host, limits object.Limits, owner any) *Interpreter {
	py, own := blank(host, limits), tmpl.heritage
	host.Continue(tmpl.host)
	py.Inherit(tmpl.frozen, tmpl.host, owner, func(c *object.Copier) { object.Detach(c, &own) })
	py.Main = own.main
	py.TakeOver(own.vm)
	return py
}
