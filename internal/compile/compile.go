// Package compile turns Python source into bytecode, by running the passes in order:
//
//	scope    what each name means, and the user's errors
//	capture  copy or share, for each captured variable
//	inline   the closures and generator expressions that run in their maker's frame
//	escape   frame, borrowed or heap, for each other closure; register or cell, for each variable
//	codegen  instructions; with live, the states of each generator
//
// The passes leave the tree alone and record their decisions in a plan.Plan.
package compile

import (
	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/capture"
	"github.com/coil/coil/internal/compile/codegen"
	"github.com/coil/coil/internal/compile/escape"
	"github.com/coil/coil/internal/compile/inline"
	"github.com/coil/coil/internal/compile/live"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// Options vary a compilation. The zero value compiles a module, optimised and unmetered.
type Options struct {
	Mode              syntax.Mode
	NoOpt             bool // every captured variable a cell, every closure on the heap, every local kept
	DropAnnotations   bool
	ReturnLast        bool // in Exec mode, return the value of a final expression statement
	TopLevelAwait     bool
	FutureAnnotations bool
	Late              bool // for Source: most functions are only checked now, and compiled when they are first needed
	Shared            bool // with Late: several instances may run the code
	Meter             meter.Meter
}

// Source compiles decoded text into verified code. The user's faults are a *syntax.Error, and the
// Meter's errors come back unchanged.
func Source(name, text string, opts Options) (*bytecode.Code, error) {
	work := borrowWorkspace()
	defer work.release(len(text))
	tree, err := work.nodes.Parse(name, text, opts.Mode, opts.meter())
	if err != nil {
		return nil, err
	}
	return work.code(tree, opts)
}

// Tree compiles a tree that was parsed, or that syntax.Validate accepts. Its own Mode counts.
func Tree(tree *syntax.Module, opts Options) (*bytecode.Code, error) {
	opts.Late = false // the tree may no longer say what its text does
	work := borrowWorkspace()
	defer work.release(tree.Size)
	return work.code(tree, opts)
}

// Analyze compiles as Source does, and returns the tree, the scopes and every decision.
// A broken promise is no error here: the Plan lists them all.
func Analyze(name, text string, opts Options) (*plan.Plan, error) {
	opts.Late = false
	tree, err := syntax.Parse(name, text, opts.Mode, opts.meter())
	if err != nil {
		return nil, err
	}
	p, err := new(workspace).run(tree, opts)
	if err != nil {
		return nil, err
	}
	for _, f := range p.Functions {
		if f.Code != nil && f.Resumable() {
			f.States = live.States(f.Code)
		}
	}
	return p, nil
}

// planBytes is about what the Plan takes for each byte of source.
const planBytes = 16

func (o Options) meter() meter.Meter {
	if o.Meter == nil {
		return meter.None{}
	}
	return o.Meter
}

// code compiles a tree, and refuses a broken promise.
func (w *workspace) code(tree *syntax.Module, opts Options) (*bytecode.Code, error) {
	p, err := w.run(tree, opts)
	if err != nil {
		return nil, err
	}
	if len(p.Broken) > 0 {
		return nil, p.Tree.Errorf(p.Broken[0].At, "%s", p.Broken[0].Message)
	}
	return p.Functions[0].Code, nil
}

func (w *workspace) run(tree *syntax.Module, opts Options) (*plan.Plan, error) {
	imported := opts.Late
	opts.Late = imported && !opts.NoOpt && canWait(tree)
	p, err := w.decide(tree, opts, nil)
	if err != nil {
		return nil, err
	}
	file := &bytecode.File{Name: tree.Filename, Text: tree.Source, Size: tree.Size}
	if imported {
		file.Imports = likelyImports(nil, tree.Body)
	}
	err = codegen.Generate(p, p.Functions[0], codegen.Options{ReturnLast: opts.ReturnLast, File: file, Meter: opts.meter(), Buffers: &w.buffers})
	if err != nil {
		return nil, err
	}
	if opts.Late {
		postpone(p, opts)
	}
	return p, bytecode.Verify(p.Functions[0].Code)
}

// decide runs the passes before code generation. around is nil unless tree is only a part of its file.
func (w *workspace) decide(tree *syntax.Module, opts Options, around *plan.Surroundings) (*plan.Plan, error) {
	scopes, err := scope.Analyze(tree, scope.Options{
		DropAnnotations:   opts.DropAnnotations,
		FutureAnnotations: opts.FutureAnnotations,
		TopLevelAwait:     opts.TopLevelAwait,
		Late:              opts.Late,
		Arena:             &w.scopes,
		Meter:             opts.meter(),
	})
	if err != nil {
		return nil, err
	}
	planned := tree.Size
	for def, excerpt := range tree.Excerpts {
		if s := scopes.Of(def); s != nil && s.Late {
			planned -= excerpt.Size()
		}
	}
	if err := opts.meter().Reserve(planBytes * max(planned, 0)); err != nil {
		return nil, err
	}
	p := capture.Analyze(tree, scopes, &w.plans)
	if around != nil {
		p.Surroundings, p.TopLevel, p.Globals = around, around.TopLevel, around.Imports
	} else if opts.Late {
		p.Surroundings = p.Survey()
	}
	inline.Decide(p)
	escape.Analyze(p)
	if opts.NoOpt {
		escape.Disable(p)
	}
	return p, nil
}
