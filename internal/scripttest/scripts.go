package scripttest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coil/coil/internal/golden"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/syntax"
)

// A Script is a testdata/AREA/NAME.py that has a NAME.out.
type Script struct {
	Area, File   string
	Source, Want string
}

// Each runs test on every script, in parallel, as the subtest AREA/NAME.py. The test's package must be
// directly under internal.
func Each(t *testing.T, test func(*testing.T, Script)) { EachIn(t, "*", test) }

// EachIn is Each for the areas that match a pattern.
func EachIn(t *testing.T, areas string, test func(*testing.T, Script)) {
	for _, output := range golden.Glob(t, "../../testdata/"+areas+"/*.out") {
		file := strings.TrimSuffix(output, ".out") + ".py"
		area := filepath.Base(filepath.Dir(file))
		t.Run(area+"/"+filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			source, err := syntax.Decode(file, golden.Read(t, file))
			if err != nil {
				t.Fatal(err)
			}
			test(t, Script{area, file, source, golden.Read(t, output)})
		})
	}
}

// Check fails unless the script prints what it should in a mode. It may import the modules beside it,
// and its working directory is an empty, writable folder.
func (s Script) Check(t *testing.T, mode Mode) {
	t.Helper()
	name := filepath.Base(s.File)
	code, err := mode.Compile(name, s.Source)
	if err != nil {
		t.Fatal(err)
	}
	scratch, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = scratch.Close() })
	got, err := mode.Run(t.Context(), object.Host{
		Args:       []string{name},
		Cwd:        "/scratch",
		Mounts:     []object.Mount{{Path: "/scratch", FS: scratch.FS(), Root: scratch}},
		ModulePath: []object.Mount{{Path: "/modules", FS: os.DirFS(filepath.Dir(s.File))}},
	}, code)
	if err != nil {
		t.Fatalf("%s: %v", mode.Name, err)
	}
	if difference := golden.Diff(got, s.Want); difference != "" {
		t.Errorf("%s, %s", mode.Name, difference)
	}
}
