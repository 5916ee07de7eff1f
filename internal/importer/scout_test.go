package importer_test

import (
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// importApp returns the output of importing "app", how that ended, and its steps.
func importApp(t *testing.T, files fs.FS, ahead bool, limits object.Limits) string {
	t.Helper()
	var out strings.Builder
	py := interp.New(&object.Host{
		Stdout: &out, ModulePath: []object.Mount{{Path: "/lib", FS: files}}, Command: &host.Command{SpareProcessor: ahead},
	}, limits)
	var steps int64
	err := py.Do(t.Context(), func(thread *object.Thread) error {
		_, err := ops.ImportAttr(thread, "app", "__name__")
		steps = thread.Steps()
		return err
	})
	return fmt.Sprintf("%s%v, %d steps", out.String(), err, steps)
}

var ample = object.Limits{Memory: 1 << 28, Steps: 1 << 30, Depth: 1000, Output: 1 << 20, Tasks: 1}

func TestCompilingAheadChangesNothing(t *testing.T) {
	files := fstest.MapFS{
		"app/__init__.py": {Data: []byte("import keyword\nfrom . import m0\ntry: import app.bad\nexcept SyntaxError as e: print(e)\nfrom .sub.deep import x")},
		"app/bad.py":      {Data: []byte("def f(): break")},
		"app/sub/deep.py": {Data: []byte("from .. import m3\nx = 1")},
		"app/m12.py":      {Data: []byte("try: import absent, app.never\nexcept ImportError: pass")},
		"app/never.py":    {Data: []byte("print('never')")},
	}
	for i := range 12 {
		text := fmt.Sprintf("%sprint(%d, f(2))\nimport app.m%d", strings.Repeat("def f(x): return [x * y for y in (1, 2)]\n", 100), i, i+1)
		files[fmt.Sprintf("app/m%d.py", i)] = &fstest.MapFile{Data: []byte(text)}
	}
	fewSteps, littleMemory := ample, ample
	fewSteps.Steps, littleMemory.Memory = 60_000, 500_000
	for _, limits := range []object.Limits{ample, fewSteps, littleMemory} {
		want := importApp(t, files, false, limits)
		for range 5 {
			if got := importApp(t, files, true, limits); got != want {
				t.Fatalf("got\n%s\nwant\n%s", got, want)
			}
		}
	}
}

// editedFS changes late.py once it has been read, and holds gate.py back until then.
type editedFS struct {
	fstest.MapFS
	once sync.Once
	read chan struct{}
}

func (e *editedFS) Open(name string) (fs.File, error) {
	files := e.MapFS
	switch name {
	case "gate.py":
		select {
		case <-e.read:
		case <-time.After(time.Minute):
			return nil, fs.ErrClosed
		}
	case "late.py":
		files = fstest.MapFS{name: {Data: []byte("print('new')")}}
		e.once.Do(func() { files = e.MapFS; close(e.read) })
	}
	return files.Open(name)
}

func TestAFileEditedAfterItWasCompiledAheadIsCompiledAgain(t *testing.T) {
	files := &editedFS{read: make(chan struct{}), MapFS: fstest.MapFS{
		"app.py": {Data: []byte("__import__('gate')\nimport late")}, "gate.py": {}, "late.py": {Data: []byte("print('old')")},
	}}
	if got := importApp(t, files, true, ample); !strings.HasPrefix(got, "new\n<nil>") {
		t.Error(got)
	}
}
