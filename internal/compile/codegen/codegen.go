// Package codegen turns a tree and its Plan into bytecode.
//
// Invariants:
//
//  1. Variables take the low registers and temporaries form a stack above them, so a call is always
//     built at the top. The variables of a comprehension or inlined body are on that stack too.
//  2. An expression writes a variable's register only as its last act. So x = f(x) needs no copy.
//  3. A variable's register serves as an operand only if nothing can rebind it before it is read.
//  4. Exception state is static: each way out of a block has its own copy of the block's clean-up.
//
// A variable is reached through its place, not through its scope, which lets one function's body be
// generated in another's frame.
package codegen

import (
	"github.com/coil/coil/internal/algo/meter"
	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/live"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// Options vary the generation.
type Options struct {
	ReturnLast bool // the module returns the value of a final expression statement
	File       *bc.File
	Meter      meter.Meter
	Buffers    *Buffers
}

// Limits on what duplicated and inlined code may grow to.
const (
	baseBudget    = 200_000 // instructions and constants, in a module
	budgetPerByte = 8       // and more for each byte of its source
	headerCost    = 6       // what a header counts as, in instructions
	maxBlocks     = 128     // nested loops and handlers, each of which costs the verifier a pass
	maxFlowBytes  = 1 << 28 // the tables that liveness and the verifier need for one function
)

// Generate sets the Code of f and of every Function that it makes. A late one gets only a header.
func Generate(p *plan.Plan, f *plan.Function, opts Options) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.err
		default:
			panic(r)
		}
	}()
	m := &module{
		Plan:    p,
		Options: opts,
		budget:  baseBudget + budgetPerByte*p.Tree.Size,
	}
	m.compile(f)
	return nil
}

// A failure unwinds the generator when it meets a limit.
type failure struct{ err error }

type module struct {
	*plan.Plan
	Options
	budget int
	unpaid int
}

// spend accounts for n instructions or constants.
func (m *module) spend(at syntax.Span, n int) {
	const batch, bytesEach = 256, 96
	if m.budget -= n; m.budget < 0 {
		m.tooComplex(at)
	}
	if m.unpaid += n; m.unpaid >= batch {
		m.charge(m.unpaid*8, m.unpaid*bytesEach)
		m.unpaid = 0
	}
}

func (m *module) charge(steps, bytes int) {
	err := m.Meter.Spend(steps)
	if err == nil {
		err = m.Meter.Reserve(bytes)
	}
	if err != nil {
		panic(failure{err})
	}
}

func (m *module) tooComplex(at syntax.Span) {
	panic(failure{m.Tree.Errorf(at, "code is too complex to compile")})
}

// A unit generates one Code.
type unit struct {
	*module
	buffer
	fn   *plan.Function
	code *bc.Code

	context
	top      int32 // the first free register
	blocks   []block
	guarded  int          // try and with statements around this point
	returnTo *inlinedCall // nil unless this is an inlined body
	stubs    []func()     // handlers that go after the body
	hosted   map[*plan.Function]int32

	annotatedIndex map[*syntax.AnnAssign]int // the position of each in its scope's Annotated
}

// A context is what changes when one function's body is generated inside another's.
type context struct {
	scope          *scope.Scope
	inline, region int32
	cursors        []int32 // of the loops around
}

// compile returns f's Code, which is the same wherever f is made.
func (m *module) compile(f *plan.Function) *bc.Code {
	if f.Code != nil {
		return f.Code
	}
	if f.Scope.Late {
		m.spend(f.Site.Node.Pos(), headerCost+len(f.Scope.Params))
		f.Code = m.header(f)
		return f.Code
	}
	u := &unit{module: m, buffer: m.Buffers.take(), fn: f, context: context{scope: f.Scope, inline: bc.None, region: bc.None}}
	u.code = m.header(f)
	f.Code = u.code
	u.tables.lend(u.code)
	u.prologue()
	u.body()
	for i := 0; i < len(u.stubs); i++ {
		u.stubs[i]()
	}
	u.assemble()
	flowBytes := (2*len(u.labels) + len(u.code.Instrs)/8) * u.code.Registers
	if f.Resumable() {
		flowBytes += 4 * len(f.Suspensions) * u.code.Registers
	}
	if flowBytes > maxFlowBytes {
		m.tooComplex(u.entry())
	}
	m.charge(flowBytes/16, flowBytes)
	if f.Resumable() {
		live.Assign(u.code)
	}
	u.tables.takeBack(u.code)
	m.Buffers.give(u.buffer)
	return u.code
}

func (u *unit) body() {
	switch n := u.scope.Node; u.scope.Kind {
	case scope.Module:
		u.moduleBody()
	case scope.Class:
		u.classBody(n.(*syntax.ClassDef))
	case scope.Function, scope.Lambda:
		u.functionBody(n)
	case scope.GeneratorExp:
		u.generatorBody(n.(*syntax.GeneratorExp))
	case scope.TypeParams:
		u.typeParamsBody(n)
	case scope.Annotations:
		u.annotateBody(n)
	case scope.TypeVariable:
		u.evaluatorBody(u.fn.Site.Node.(syntax.Expr))
	case scope.TypeAlias:
		u.evaluatorBody(n.(*syntax.TypeAlias).Value)
	}
}

func (u *unit) moduleBody() {
	body, at := u.Tree.Body, u.entry()
	if text, ok := syntax.Docstring(body); ok && u.Tree.Mode == syntax.Exec {
		u.storeName(body[0], "__doc__", u.constant(bc.CleanDoc(text)))
	}
	u.beginAnnotations(at)
	if last := len(body) - 1; last >= 0 && (u.Tree.Mode == syntax.Eval || u.ReturnLast && u.Tree.Mode == syntax.Exec) {
		if s, ok := body[last].(*syntax.ExprStmt); ok {
			u.block(body[:last])
			u.returnValue(s, s.Value)
			return
		}
	}
	u.block(body)
	u.returnValue(u.last(), nil)
}

func (u *unit) functionBody(n syntax.Node) {
	if lambda, ok := n.(*syntax.Lambda); ok {
		u.returnValue(lambda.Body, lambda.Body)
		return
	}
	u.block(n.(*syntax.FunctionDef).Body)
	u.returnValue(u.last(), nil)
}
