package compile_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/golden"
)

func sources(t testing.TB, pattern string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, path := range golden.Glob(t, pattern) {
		texts[path] = golden.Read(t, path)
	}
	return texts
}

// checkRendering compares what render makes of each source in dir with the file beside it.
func checkRendering(t *testing.T, dir string, render func(*plan.Plan) string) {
	for path, text := range sources(t, dir+"/*.py") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			if _, err := compile.Analyze(path, text, compile.Options{NoOpt: true}); err != nil {
				t.Fatal(err)
			}
			p, err := compile.Analyze(path, text, compile.Options{})
			if err != nil {
				t.Fatal(err)
			}
			golden.Check(t, strings.TrimSuffix(path, ".py")+".txt", render(p))
		})
	}
}

func TestCode(t *testing.T) {
	checkRendering(t, "testdata/code", func(p *plan.Plan) string { return bytecode.Disassemble(p.Functions[0].Code) })
}

func TestDecisions(t *testing.T) { checkRendering(t, "testdata/decisions", decisions) }

func chain(r *plan.Reason) (text string) {
	for ; r != nil; r = r.Next {
		text += fmt.Sprintf(" <- %s (%d)", r.Text, r.At.Line)
	}
	return text
}

// decisions lists all that was decided, but for the placement of the module's own definitions.
func decisions(p *plan.Plan) string {
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	for _, f := range p.Functions[1:] {
		add("%d: %s", f.Site.Node.Pos().Line, f.Scope.Qualname)
		if f.Maker.Maker != nil || f.Placement != plan.Heap {
			add("    %s, allocations %d%s", f.Placement, f.Allocations(), chain(f.Why))
		}
		if f.NotInline != nil && (f.Placement == plan.Frame || f.Holder == nil) {
			add("    not inlined%s", chain(f.NotInline))
		}
		for _, call := range f.Calls {
			add("    call at %d: %s", call.Node.Line, call.Kind)
		}
		if f.Forwards {
			add("    forwards")
		}
		for i, v := range f.Variables {
			switch {
			case f.Borrows>>i&1 != 0:
				add("    borrows %s", v.Name)
			case v.ByValue:
				add("    %s: value", v.Name)
			case v.Host != nil:
				add("    %s: cell inside %s%s", v.Name, v.Host.Scope.Name, chain(v.Why))
			case v.Captured:
				add("    %s: %s%s", v.Name, v.Storage, chain(v.Why))
			}
		}
		for _, state := range f.States {
			add("    state at %d keeps %v", state.At.Line, state.Keeps)
		}
	}
	for _, broken := range p.Broken {
		add("%d: %s", broken.At.Line, broken.Message)
	}
	return strings.Join(lines, "\n") + "\n"
}
