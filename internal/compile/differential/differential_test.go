// Package differential tests the optimiser on random programs, against --no-opt and against CPython.
package differential

import (
	"flag"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/randprog"
)

var (
	first    = flag.Uint64("first", 0, "the seed of the first program")
	programs = flag.Uint64("programs", 300, "how many programs to run")
	python   = flag.String("python", "", "a CPython to compare with, in place of --no-opt")
)

// options has messages and tracebacks compared only between coil's two modes.
func options() randprog.Options {
	onCoil := *python == ""
	return randprog.Options{Portable: !onCoil, Introspects: true, Messages: onCoil, Tracebacks: onCoil}
}

func setup() string { return options().Prelude() }

func source(seed uint64) string { return options().Program(seed) }

// runner returns a function that runs a program in a new interpreter, and gives what it prints.
func runner(t *testing.T, noOpt bool) func(seed uint64) string {
	shared, err := compile.Source("prelude.py", setup(), compile.Options{NoOpt: noOpt})
	if err != nil {
		t.Fatal(err)
	}
	return func(seed uint64) string {
		code, err := compile.Source("random.py", source(seed), compile.Options{NoOpt: noOpt})
		if err != nil {
			t.Fatalf("program %d: %v", seed, err)
		}
		var out strings.Builder
		host := &object.Host{Stdout: &out, Stderr: io.Discard, Clock: interp.SystemClock{}, NoOpt: noOpt}
		py := interp.New(host, object.Limits{Memory: 64 << 20, Steps: 1 << 26, Depth: 1000, Output: math.MaxInt64})
		if err := py.Do(t.Context(), func(*object.Thread) (err error) {
			if _, err = py.Exec(shared); err == nil {
				_, err = py.Exec(code)
			}
			return err
		}); err != nil {
			t.Fatalf("program %d, NoOpt=%v: %v", seed, noOpt, err)
		}
		return out.String()
	}
}

func runOnCPython(t *testing.T) []string {
	var texts []string
	for i := range *programs {
		texts = append(texts, setup()+source(*first+i))
	}
	outputs, err := randprog.RunOn(t.Context(), *python, texts)
	if err != nil {
		t.Fatal(err)
	}
	return outputs
}

func TestRandomPrograms(t *testing.T) {
	optimised, expected := runner(t, false), runner(t, true)
	if *python != "" {
		outputs := runOnCPython(t)
		expected = func(seed uint64) string { return outputs[seed-*first] }
	}
	const maxFailures, context = 8, 80
	for seed, failures := *first, 0; seed < *first+*programs && failures < maxFailures; seed++ {
		if *programs == 1 {
			t.Log(source(seed))
		}
		if got, want := optimised(seed), expected(seed); got != want {
			at := 0
			for at < min(len(got), len(want)) && got[at] == want[at] {
				at++
			}
			around := func(s string) string { return s[max(0, at-context):min(len(s), at+context)] }
			t.Errorf("program %d:\n got %s\nwant %s", seed, around(got), around(want))
			failures++
		}
	}
}
