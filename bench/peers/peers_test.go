package peers

import (
	"context"
	"testing"

	"github.com/dop251/goja"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/coil/coil"
)

func add(a, b int) int { return a + b }

// starlarkAdd is the binding that the other two make by reflection.
var starlarkAdd = starlark.NewBuiltin("add", func(_ *starlark.Thread, fn *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var a, b int
	if err := starlark.UnpackPositionalArgs(fn.Name(), args, kwargs, 2, &a, &b); err != nil {
		return nil, err
	}
	return starlark.MakeInt(add(a, b)), nil
})

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func expect(b *testing.B, got, want int) {
	if got != want {
		b.Fatalf("got %d, want %d", got, want)
	}
}

func compileStarlark(source string) *starlark.Program {
	_, program, err := starlark.SourceProgramOptions(&syntax.FileOptions{}, "bench.star", source, func(name string) bool { return name == "add" })
	check(err)
	return program
}

// The Python is also Starlark.
const (
	sumPython = "def total(n):\n    sum = 0\n    for i in range(n):\n        sum = add(sum, i)\n    return sum\n"
	sumJS     = "function total(n) { let sum = 0; for (let i = 0; i < n; i++) sum = add(sum, i); return sum }\n"

	closurePython = "def adder(n):\n    return lambda x: x + n\nplus = adder(7)\n"
	closureJS     = "function adder(n) { return x => x + n }\nvar plus = adder(7)\n"
)

// BenchmarkFreshInstance makes an instance, binds a function, runs a compiled script that calls it ten
// times, and reads the result.
func BenchmarkFreshInstance(b *testing.B) {
	b.Run("coil", func(b *testing.B) {
		program := must(coil.Compile("bench.py", sumPython+"total(10)"))
		for b.Loop() {
			py, n := coil.New(), 0
			check(py.Set("add", add))
			check(must(py.Run(b.Context(), program)).Decode(&n))
			expect(b, n, 45)
		}
	})
	b.Run("goja", func(b *testing.B) {
		program := must(goja.Compile("bench.js", sumJS+"total(10)", true))
		for b.Loop() {
			js := goja.New()
			check(js.Set("add", add))
			expect(b, int(must(js.RunProgram(program)).ToInteger()), 45)
		}
	})
	b.Run("starlark", func(b *testing.B) {
		program := compileStarlark(sumPython + "result = total(10)")
		for b.Loop() {
			globals := must(program.Init(new(starlark.Thread), starlark.StringDict{"add": starlarkAdd}))
			expect(b, must(starlark.AsInt32(globals["result"])), 45)
		}
	})
}

// closures runs a benchmark on a function of each engine that takes and returns an int.
func closures[N int | int32](b *testing.B, python, js, name string, argument N, want int) {
	b.Run("coil", func(b *testing.B) {
		py, ctx := coil.New(), b.Context()
		check(py.Set("add", add))
		must(py.Run(ctx, must(coil.Compile("bench.py", python))))
		var fn func(context.Context, N) (int, error)
		check(py.Get(name, &fn))
		for b.Loop() {
			expect(b, must(fn(ctx, argument)), want)
		}
	})
	b.Run("goja", func(b *testing.B) {
		runtime := goja.New()
		check(runtime.Set("add", add))
		must(runtime.RunString(js))
		var fn func(N) (int, error)
		check(runtime.ExportTo(runtime.Get(name), &fn))
		for b.Loop() {
			expect(b, must(fn(argument)), want)
		}
	})
	b.Run("starlark", func(b *testing.B) {
		thread := new(starlark.Thread)
		fn := must(compileStarlark(python).Init(thread, starlark.StringDict{"add": starlarkAdd}))[name]
		for b.Loop() {
			result := must(starlark.Call(thread, fn, starlark.Tuple{starlark.MakeInt(int(argument))}, nil))
			expect(b, must(starlark.AsInt32(result)), want)
		}
	})
}

// BenchmarkGoCallsScript is one call of a closure.
func BenchmarkGoCallsScript(b *testing.B) { closures(b, closurePython, closureJS, "plus", 1000, 1007) }

// BenchmarkGoCallsScriptByReflection is the same with a func type for which coil has no direct form.
func BenchmarkGoCallsScriptByReflection(b *testing.B) {
	closures(b, closurePython, closureJS, "plus", int32(1000), 1007)
}

// BenchmarkScriptCallsGo is a thousand calls of a Go function.
func BenchmarkScriptCallsGo(b *testing.B) { closures(b, sumPython, sumJS, "total", 1000, 499500) }
