package randprog_test

import (
	"flag"
	"fmt"
	"hash/crc32"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/golden"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/randprog"
	"github.com/coil/coil/internal/scripttest"
)

var (
	first    = flag.Uint64("first", 0, "the seed of the first program")
	programs = flag.Uint64("programs", 500, "how many programs of each family to run")
	python   = flag.String("python", "", "a CPython to compare with")
)

const maxFailures = 8

// Little stays alive from one program to the next, so Go would otherwise collect all the time.
func TestMain(m *testing.M) {
	debug.SetGCPercent(1000)
	m.Run()
}

// A runner runs programs that have the same options.
type runner struct {
	*testing.T
	randprog.Options
	preludes compiled
	failures int
}

// compiled has the code of one source, by whether it is without the optimiser.
type compiled map[bool]*bytecode.Code

func (r *runner) compile(cache compiled, mode scripttest.Mode, name string, source func() string) *bytecode.Code {
	if cache[mode.NoOpt] == nil {
		code, err := mode.Compile(name, source())
		if err != nil {
			r.Fatalf("%v\n%s", err, source())
		}
		cache[mode.NoOpt] = code
	}
	return cache[mode.NoOpt]
}

var address = regexp.MustCompile(` at 0x[0-9a-f]+`)

func withoutAddresses(output string) string { return address.ReplaceAllLiteralString(output, "") }

// outputs returns what a program prints in each of the modes.
func (r *runner) outputs(seed uint64, modes []scripttest.Mode) (outputs []string) {
	source, codes := r.Program(seed), compiled{}
	if *programs == 1 {
		r.Log(source)
	}
	for _, mode := range modes {
		prelude := r.compile(r.preludes, mode, "prelude.py", r.Prelude)
		output, err := mode.Run(r.Context(), object.Host{}, prelude, r.compile(codes, mode, "random.py", func() string { return source }))
		if err != nil {
			r.fail("program %d, %s: %v", seed, mode.Name, err)
		}
		outputs = append(outputs, withoutAddresses(output))
	}
	return outputs
}

func (r *runner) fail(format string, args ...any) {
	r.Errorf(format, args...)
	if r.failures++; r.failures == maxFailures {
		r.FailNow()
	}
}

// compare checks that a program printed want in every mode.
func (r *runner) compare(seed uint64, outputs []string, want, wantedBy string) {
	for i, got := range outputs {
		if difference := golden.Diff(got, want); difference != "" {
			r.fail("program %d, %s against %s, %s", seed, scripttest.Modes[i].Name, wantedBy, difference)
			return
		}
	}
}

func (r *runner) onCPython(first, count uint64) []string {
	var texts []string
	for i := range count {
		texts = append(texts, r.Prelude()+r.Program(first+i))
	}
	outputs, err := randprog.RunOn(r.Context(), *python, texts)
	if err != nil {
		r.Fatal(err)
	}
	for i, output := range outputs {
		outputs[i] = withoutAddresses(output)
	}
	return outputs
}

func eachFamily(t *testing.T, options randprog.Options, test func(*runner)) {
	for _, family := range []randprog.Family{randprog.Closures, randprog.Values} {
		options.Family = family
		t.Run(string(family), func(t *testing.T) { test(&runner{T: t, Options: options, preludes: compiled{}}) })
	}
}

func TestModesAgree(t *testing.T) {
	eachFamily(t, randprog.Options{Introspects: true, Messages: true, Tracebacks: true}, func(r *runner) {
		plainest := len(scripttest.Modes) - 1
		for seed := *first; seed < *first+*programs; seed++ {
			outputs := r.outputs(seed, scripttest.Modes)
			r.compare(seed, outputs, outputs[plainest], scripttest.Modes[plainest].Name)
		}
	})
}

var portable = randprog.Options{Portable: true, Introspects: true}

func TestCPythonAgrees(t *testing.T) {
	if *python == "" {
		t.Skip("run with -python")
	}
	eachFamily(t, portable, func(r *runner) {
		for i, want := range r.onCPython(*first, *programs) {
			seed := *first + uint64(i)
			r.compare(seed, r.outputs(seed, scripttest.Modes), want, "CPython")
		}
	})
}

// All modes share package ops and the types, so a fault there is the same in each. This test finds it
// without CPython, from a checksum of what CPython printed for each of the first programs.
func TestRecordedOutputs(t *testing.T) {
	const file, count = "testdata/values.sums", 1500
	r := &runner{T: t, Options: portable, preludes: compiled{}}
	r.Family = randprog.Values
	line := func(seed int, output string) string {
		return fmt.Sprintf("%d %08x\n", seed, crc32.ChecksumIEEE([]byte(output)))
	}
	if *python != "" {
		var sums strings.Builder
		for seed, output := range r.onCPython(0, count) {
			sums.WriteString(line(seed, output))
		}
		golden.Check(t, file, sums.String())
	}
	recorded := "\n" + golden.Read(t, file)
	for seed := range count {
		if !strings.Contains(recorded, "\n"+line(seed, r.outputs(uint64(seed), scripttest.Modes[:1])[0])) {
			r.fail("program %d does not print what CPython did; to see how, run with -run CPython/values -first %[1]d -programs 1 -python python3.14", seed)
		}
	}
}
