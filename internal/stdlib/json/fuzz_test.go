package json_test

import (
	stdjson "encoding/json"
	"strings"
	"testing"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func newInterpreter() *interp.Interpreter {
	return interp.New(&object.Host{}, object.Limits{Memory: 1 << 28, Steps: 1 << 30, Depth: 1000, Output: 1, Tasks: 1})
}

// rewrite returns dumps(loads(doc)).
func rewrite(t *object.Thread, doc string) (string, error) {
	v, err := ops.CallImported(t, "json", "loads", t.Str(doc))
	if err == nil {
		v, err = ops.CallImported(t, "json", "dumps", v)
	}
	text, _ := v.AsString()
	return text, err
}

// FuzzLoads checks that loads accepts what Go's parser does, and that what dumps writes reads back the same.
func FuzzLoads(f *testing.F) {
	for _, doc := range []string{`{"a": [1, -0.5e3, null], "é": "\ud83d\ude00\n"}`, `[1,]`, `"\u12`, ` -Infinity `, `12345678901234567890.5`} {
		f.Add(doc)
	}
	py := newInterpreter()
	f.Fuzz(func(t *testing.T, doc string) {
		if !ustr.Valid(doc) || len(doc) > 4000 { // longer integers are refused
			return
		}
		err := py.Do(t.Context(), func(thread *object.Thread) error {
			first, err := rewrite(thread, doc)
			hasConstant := strings.Contains(doc, "NaN") || strings.Contains(doc, "Infinity")
			if valid := stdjson.Valid([]byte(doc)); valid != (err == nil) && (valid || !hasConstant) {
				t.Errorf("valid is %v, but loads gave %v", valid, err)
			}
			if object.Raised(err, object.ValueError) {
				return nil
			} else if err != nil {
				return err
			}
			second, err := rewrite(thread, first)
			if second != first {
				t.Errorf("%s came back as %s", first, second)
			}
			return err
		})
		if err != nil {
			t.Error(err)
		}
	})
}
