package inline

import (
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// maxFusedDepth bounds the copies of a body: one for each fused expression around it.
const maxFusedDepth = 3

// fuse makes the generator expression f a loop in its maker if it feeds a builtin that drains it.
func fuse(p *plan.Plan, f *plan.Function) {
	call, ok := f.Site.Parent.(*syntax.Call)
	if !ok {
		return
	}
	consumer, ok := consumerOf(call)
	if !ok {
		return
	}
	depth := 0
	for outer := f.Maker; outer.Placement == plan.Fused; outer = outer.Maker {
		depth++
	}
	text := ""
	switch name, _ := call.Func.(*syntax.Name); {
	case name != nil && !p.IsBuiltin(name, f.Site.Scope):
		text = name.ID + " may not be the builtin here"
	case len(call.Args) == 0 || syntax.Node(call.Args[0]) != f.Site.Node:
		text = "it is not the first argument"
	case plan.Spreads(call):
		text = "the call has * or **"
	case f.Scope.Coroutine:
		text = "it is asynchronous"
	case f.KeepsLocals || f.ReadsFrame || f.Maker.KeepsLocals:
		text = inspection(f)
	case !plainArguments(consumer, call):
		text = "the call has other arguments"
	case depth >= maxFusedDepth:
		text = "it is nested too deeply"
	}
	if text != "" {
		f.NotInline = &plan.Reason{At: call.Span, Text: text}
		return
	}
	f.Placement, f.Consumer = plan.Fused, consumer
	f.Why = &plan.Reason{At: call.Span, Text: "it feeds " + consumer.String() + " directly"}
	p.Calls[call] = &plan.Call{Node: call, Kind: plan.FusedCall, Callee: f}
}

// consumerOf returns the builtin that a call names, if it is one that fuses.
func consumerOf(call *syntax.Call) (bytecode.Consumer, bool) {
	switch callee := call.Func.(type) {
	case *syntax.Attribute:
		return bytecode.ConsumeJoin, callee.Attr == "join"
	case *syntax.Name:
		for c := range bytecode.ConsumeJoin {
			if c.String() == callee.ID {
				return c, true
			}
		}
	}
	return 0, false
}

// plainArguments reports whether the loop can honour the call's other arguments.
func plainArguments(consumer bytecode.Consumer, call *syntax.Call) bool {
	var keywords []string
	switch consumer {
	case bytecode.ConsumeSum:
		if len(call.Args) == 2 {
			return len(call.Keywords) == 0
		}
		keywords = []string{"start"}
	case bytecode.ConsumeMin, bytecode.ConsumeMax:
		keywords = []string{"key", "default"}
	case bytecode.ConsumeSorted:
		keywords = []string{"key", "reverse"}
	}
	return len(call.Args) == 1 &&
		!slices.ContainsFunc(call.Keywords, func(k *syntax.Keyword) bool { return !slices.Contains(keywords, k.Name) })
}
