package importer_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// outcome is what a new interpreter shows after importing the module "tool".
type outcome struct {
	code    *bytecode.Code // of its function f
	steps   int64
	modules []string
}

func importTool(t *testing.T, source string) (o outcome) {
	t.Helper()
	host := &object.Host{ModulePath: []object.Mount{{Path: "/" + t.Name(), FS: fstest.MapFS{"tool.py": {Data: []byte(source)}}}}}
	py := interp.New(host, object.Limits{Memory: 1 << 28, Steps: 1 << 30, Depth: 1000, Output: 1, Tasks: 1})
	err := py.Do(t.Context(), func(thread *object.Thread) error {
		f, err := ops.ImportAttr(thread, "tool", "f")
		if err != nil {
			return err
		}
		o.code, o.steps = f.Function().Proto.Code, thread.Steps()
		for name := range thread.Modules.All() {
			o.modules = append(o.modules, name.Str().String())
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestInstancesShareAModulesCode(t *testing.T) {
	first, second := importTool(t, "def f(): return 1"), importTool(t, "def f(): return 1")
	if first.code != second.code {
		t.Error("the module was compiled twice")
	}
	if first.steps != second.steps {
		t.Errorf("the first import took %d steps, and the second %d", first.steps, second.steps)
	}
	if edited := importTool(t, "def f(): return 2"); edited.code == first.code {
		t.Error("an edited module kept its old code")
	}
}

func TestAnOrdinaryImportLoadsNoMachinery(t *testing.T) {
	got := importTool(t, "import sys, keyword\ntry: import absent\nexcept ImportError: f = lambda: 0\nassert __spec__.parent == ''").modules
	if want := []string{"__main__", "tool", "sys", "keyword"}; !slices.Equal(got, want) {
		t.Errorf("sys.modules has %v, want %v", got, want)
	}
}

func TestInstancesShareAFunctionsBody(t *testing.T) {
	const source = "def f(n): return [i for i in range(n)]\nf(3)"
	first, second := importTool(t, source), importTool(t, source)
	if first.code.Header == nil || first.code != second.code {
		t.Error("the function was not compiled late, or was compiled twice")
	}
	if first.steps != second.steps {
		t.Errorf("the first import took %d steps, and the second %d", first.steps, second.steps)
	}
}
