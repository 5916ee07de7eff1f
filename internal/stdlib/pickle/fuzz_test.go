package pickle_test

import (
	"testing"

	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// FuzzLoads checks that no pickle makes the reader panic, and that the writer's account of what it made reads back.
func FuzzLoads(f *testing.F) {
	for _, data := range []string{
		"(lp0\nI1\naL2L\naF1.5\naVa\\u00e9\np1\nag1\naS'b\\n'\na(dp2\nNI01\nsa.",
		"\x80\x02]q\x00(K\x01\x8a\x02\xff\x7fh\x00X\x01\x00\x00\x00a\x85G?\xf8\x00\x00\x00\x00\x00\x00e.",
		"\x80\x05\x95\x17\x00\x00\x00\x00\x00\x00\x00(\x8f\x94(\x88\x90(\x8c\x01a\x91\x96\x01\x00\x00\x00\x00\x00\x00\x00xt.",
		"c__builtin__\ncomplex\n(I1\nI2\ntR2\x86.", "((01r\xff\xff\xff\xff\x8e\xff\xff\xff\xff\xff\xff\xff\x7f",
	} {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		py := interp.New(&object.Host{}, object.Limits{Memory: 1 << 24, Steps: 1 << 20, Depth: 1000, Output: 1, Tasks: 1})
		err := py.Do(t.Context(), func(thread *object.Thread) error {
			v, err := ops.CallImported(thread, "_pickle", "loads", thread.Bytes(string(data)))
			if err == nil {
				v, err = ops.CallImported(thread, "_pickle", "dumps", v)
			}
			if err != nil {
				return err
			}
			if _, err = ops.CallImported(thread, "_pickle", "loads", v); err != nil && thread.Stopped() == nil {
				t.Errorf("cannot load %q: %v", v.Bytes().S, err)
			}
			return nil
		})
		if fault, ok := err.(*interp.InternalError); ok {
			t.Errorf("%v\n%s", fault, fault.Stack)
		}
	})
}
