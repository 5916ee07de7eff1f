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
	Meter             meter.Meter
}

// Source compiles decoded text into verified code. The user's faults are a *syntax.Error, and the
// Meter's errors come back unchanged.
func Source(name, text string, opts Options) (*bytecode.Code, error) {
	tree, err := parse(name, text, opts)
	if err != nil {
		return nil, err
	}
	return Tree(tree, opts)
}

// Tree compiles a tree that was parsed, or that syntax.Validate accepts. Its own Mode counts.
func Tree(tree *syntax.Module, opts Options) (*bytecode.Code, error) {
	p, err := run(tree, opts)
	if err != nil {
		return nil, err
	}
	if len(p.Broken) > 0 {
		return nil, p.Tree.Errorf(p.Broken[0].At, "%s", p.Broken[0].Message)
	}
	return p.Functions[0].Code, nil
}

// Analyze compiles as Source does, and returns the tree, the scopes and every decision.
// A broken promise is no error here: the Plan lists them all.
func Analyze(name, text string, opts Options) (*plan.Plan, error) {
	tree, err := parse(name, text, opts)
	if err != nil {
		return nil, err
	}
	p, err := run(tree, opts)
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

func parse(name, text string, opts Options) (*syntax.Module, error) {
	if opts.Meter == nil {
		opts.Meter = meter.None{}
	}
	return syntax.Parse(name, text, opts.Mode, opts.Meter)
}

func run(tree *syntax.Module, opts Options) (*plan.Plan, error) {
	if opts.Meter == nil {
		opts.Meter = meter.None{}
	}
	scopes, err := scope.Analyze(tree, scope.Options{
		DropAnnotations:   opts.DropAnnotations,
		FutureAnnotations: opts.FutureAnnotations,
		TopLevelAwait:     opts.TopLevelAwait,
		Meter:             opts.Meter,
	})
	if err != nil {
		return nil, err
	}
	if err := opts.Meter.Reserve(planBytes * tree.Size); err != nil {
		return nil, err
	}
	p := capture.Analyze(tree, scopes)
	inline.Decide(p)
	escape.Analyze(p)
	if opts.NoOpt {
		escape.Disable(p)
	}
	if err := codegen.Generate(p, codegen.Options{ReturnLast: opts.ReturnLast, Meter: opts.Meter}); err != nil {
		return nil, err
	}
	return p, bytecode.Verify(p.Functions[0].Code)
}
