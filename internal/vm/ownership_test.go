package vm_test

import (
	"strings"
	"testing"

	"github.com/coil/coil/internal/golden"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/scripttest"
)

func TestOwnershipNeedsNoCollection(t *testing.T) {
	const script = "../../testdata/lifetimes/owned"
	for _, mode := range scripttest.Modes {
		var out strings.Builder
		py := mode.New(object.Host{Stdout: &out})
		run(t, py, "import gc; gc.collect()")
		for range 1 << 20 { // more than the script's work can pay back
			py.Owe()
		}
		runIn(t, mode, py, golden.Read(t, script+".py"))
		if difference := golden.Diff(out.String(), golden.Read(t, script+".out")); difference != "" {
			t.Errorf("%s, %s", mode.Name, difference)
		}
	}
}

// Collections count as steps, so ten times the objects must take about ten times the steps.
func TestCleanUpIsLinearBesideALargeHeap(t *testing.T) {
	steps := func(count string) int64 {
		py := scripttest.Modes[0].New(object.Host{})
		run(t, py, "count = "+count+`
heap = [[i] for i in range(count)]
class Guard:
    def __del__(self): pass
def work():
    box = [Guard()]
    box[0].me = box
for _ in range(count): work()
`)
		return py.Steps()
	}
	if few, many := steps("5_000"), steps("50_000"); many > 13*few {
		t.Errorf("%d steps grew to %d", few, many)
	}
}

func TestAnInstanceFinalisesOnlyWhatIsUnreachable(t *testing.T) {
	var out strings.Builder
	py := scripttest.Modes[0].New(object.Host{Stdout: &out})
	run(t, py, `
class Loud:
    def __init__(self, name): self.name, self.me = name, self
    def __del__(self): print(self.name)
kept = Loud("kept")
globals().update(dropped=Loud("dropped")); globals().update(dropped=None)
`)
	run(t, py, "print('next run')")
	run(t, py, "del kept")
	if got := out.String(); got != "dropped\nnext run\nkept\n" {
		t.Errorf("printed %q", got)
	}
}
