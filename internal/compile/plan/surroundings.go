package plan

import (
	"strings"

	"github.com/coil/coil/internal/compile/scope"
)

// Surroundings is all that a function which is compiled late learns of the rest of its file. It feeds only
// guesses, which the VM checks. It refers to no tree or Plan, so it can outlive them.
type Surroundings struct {
	TopLevel map[string]bool
	// Imports has those of Globals that Imported is asked about.
	Imports map[string][]Binding
	// Borrowers has the global functions and uniquely named methods that call a parameter.
	Borrowers map[Callee]Borrower
}

// A Callee is how a call names a function.
type Callee struct {
	Name   string
	Method bool
}

// A Borrower says which arguments a function is expected only to call.
type Borrower struct {
	Positions uint64
	Keywords  []string
}

// Survey returns the Surroundings of the functions of a Plan, once captures are known.
func (p *Plan) Survey() *Surroundings {
	s := &Surroundings{TopLevel: p.TopLevel, Imports: map[string][]Binding{}, Borrowers: map[Callee]Borrower{}}
	for name, bindings := range p.Globals {
		if first := bindings[0]; strings.HasPrefix(first.Import, "functools") && sameImport(bindings) {
			s.Imports[name] = []Binding{{Import: first.Import}}
		} else if len(bindings) == 1 {
			s.note(Callee{name, false}, first.Function)
		}
	}
	for _, f := range p.Functions {
		if f.Scope.Called != 0 && p.Method(f.Scope.Name) == f {
			s.note(Callee{f.Scope.Name, true}, f)
		}
	}
	return s
}

func (s *Surroundings) note(callee Callee, f *Function) {
	if f == nil || f.Scope.Called == 0 || f.Resumable() {
		return
	}
	args := f.Arguments()
	positional := len(args.PosOnly) + len(args.Args)
	b := Borrower{Positions: f.Scope.Called & (1<<positional - 1)}
	for i, v := range f.Scope.Params[:positional+len(args.KwOnly)] {
		if f.Scope.Called>>i&1 != 0 && i >= len(args.PosOnly) {
			b.Keywords = append(b.Keywords, v.Name)
		}
	}
	s.Borrowers[callee] = b
}

// Method returns the one undecorated method of that name in the file, or nil.
func (p *Plan) Method(name string) *Function {
	if p.methods == nil {
		p.methods = map[string]*Function{}
		for _, f := range p.Functions {
			if f.Scope.Kind != scope.Function || f.Maker.Scope.Kind != scope.Class {
				continue
			}
			own := f.Scope.Name
			if _, again := p.methods[own]; again || f.Decorated {
				f = nil
			}
			p.methods[own] = f
		}
	}
	return p.methods[name]
}
