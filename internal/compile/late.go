package compile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/codegen"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// canWait reports whether a module's functions can be compiled apart. One that names cell_contents changes
// how all of them capture, and the promises of the module closures are checked at import.
func canWait(tree *syntax.Module) bool {
	return len(tree.Excerpts) > 0 && !strings.Contains(tree.Source, "cell_contents") && !strings.Contains(tree.Source, "closures")
}

// A lateFile is what the late functions of one module share.
type lateFile struct {
	opts         Options // without a Meter
	surroundings *plan.Surroundings
}

// A lateBody compiles a def, or its __annotate__ function, from the text. Keeping the tree would take
// more memory than the code does.
type lateBody struct {
	*lateFile
	header   *bytecode.Code
	excerpt  syntax.Excerpt
	owner    string // the qualified name of the class around it, if any
	annotate bool
	done     atomic.Pointer[lateResult]
}

type lateResult struct {
	code *bytecode.Code
	cost meter.Tally
}

// postpone gives each header in a Plan the means to compile its body.
func postpone(p *plan.Plan, opts Options) {
	opts.Late, opts.Meter, opts.FutureAnnotations = false, nil, p.Scopes.FutureAnnotations
	file := &lateFile{opts, p.Surroundings}
	for _, f := range p.Functions {
		if !f.Scope.Late || f.Code == nil {
			continue
		}
		body := &lateBody{lateFile: file, header: f.Code, excerpt: p.Tree.Excerpts[f.Scope.Node.(*syntax.FunctionDef)], annotate: f.Scope.Kind == scope.Annotations}
		if class := f.Scope.Parent; class.Kind == scope.Class {
			body.owner = class.Qualname
		}
		f.Code.Late = body
	}
}

// Compile implements bytecode.Late. Goroutines that race both do the work, and both get the first result.
func (b *lateBody) Compile(memory int64) (*bytecode.Code, meter.Tally, error) {
	if b.done.Load() == nil {
		cost := meter.Tally{Limit: memory}
		code, err := b.compile(&cost)
		if fault, ok := errors.AsType[*syntax.Error](err); ok {
			err = bytecode.Refusal(fmt.Sprintf("%s (%s, line %d)", fault.Msg, fault.Filename, fault.Line))
		}
		if err != nil {
			return nil, cost, err
		}
		b.done.CompareAndSwap(nil, &lateResult{code, cost})
	}
	done := b.done.Load()
	if done.cost.Bytes > memory {
		return nil, done.cost, meter.ErrTooLarge
	}
	return done.code, done.cost, nil
}

// Kept implements bytecode.Late.
func (b *lateBody) Kept() *bytecode.Code {
	if done := b.done.Load(); done != nil && !b.opts.Shared {
		return done.code
	}
	return nil
}

// compile runs the passes on a module that has only the def, inside empty classes with the right names.
func (b *lateBody) compile(m meter.Meter) (*bytecode.Code, error) {
	work, file := borrowWorkspace(), b.header.File
	defer work.release(b.excerpt.Size())
	tree, err := work.nodes.ParseExcerpt(file.Name, file.Text, b.excerpt, m)
	if err != nil {
		return nil, err
	}
	def := tree.Body[0]
	if b.owner != "" {
		for _, name := range slices.Backward(strings.Split(b.owner, ".")) {
			tree.Body = []syntax.Stmt{&syntax.ClassDef{Span: def.Pos(), Name: name, Body: tree.Body}}
		}
	}
	opts := b.opts
	opts.Meter = m
	p, err := work.decide(tree, opts, b.surroundings)
	if err != nil {
		return nil, err
	}
	f := p.MadeBy(def)
	if b.annotate {
		f = p.FunctionOf[f.Scope.Annotations]
	}
	if err := codegen.Generate(p, f, codegen.Options{File: file, Meter: m, Buffers: &work.buffers}); err != nil {
		return nil, err
	}
	// Functions were made from the header, so its captures are their layout.
	if !slices.Equal(f.Code.Captures, b.header.Captures) {
		return nil, fmt.Errorf("bad bytecode in %s: its captures are not those of its header", f.Code.Qualname)
	}
	f.Code.Header, f.Code.Annotate = b.header, b.header.Annotate
	return f.Code, bytecode.Verify(f.Code)
}
