package syntaxtree_test

import (
	"os"
	"testing"
	"unicode/utf8"

	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// harness returns the sample source, and a way to call the functions of testdata/mutate.py.
func harness(f *testing.F) (sample string, call func(t *testing.T, function, source string, more ...object.Value)) {
	data, err := os.ReadFile("testdata/sample.py")
	if err != nil {
		f.Fatal(err)
	}
	host := &object.Host{ModulePath: []object.Mount{{Path: "/testdata", FS: os.DirFS("testdata")}}}
	py := interp.New(host, object.Limits{Memory: 1 << 28, Steps: 1 << 30, Depth: 1000, Output: 1, Tasks: 1})
	return string(data), func(t *testing.T, function, source string, more ...object.Value) {
		if !utf8.ValidString(source) || len(source) > 4000 {
			return
		}
		err := py.Do(t.Context(), func(thread *object.Thread) error {
			_, err := ops.CallImported(thread, "mutate", function, append([]object.Value{thread.Str(source)}, more...)...)
			return err
		})
		if err != nil {
			t.Error(err)
		}
	}
}

// FuzzCompile checks that whatever tree the validator accepts compiles to verified code, or to a SyntaxError.
func FuzzCompile(f *testing.F) {
	sample, call := harness(f)
	for seed := range 100 {
		f.Add(sample, seed)
	}
	f.Fuzz(func(t *testing.T, source string, seed int) { call(t, "compile_damaged", source, object.Int(seed)) })
}

func FuzzRoundTrip(f *testing.F) {
	sample, call := harness(f)
	for _, source := range []string{sample, "f'{{{x:{y}}\\N{DASH}'", "if x:\r\n\ty = 1 + \\\n 2 # c", "'''", "0x_"} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) { call(t, "round_trip", source) })
}
