package scripttest_test

import (
	"slices"
	"sync/atomic"
	"testing"

	"github.com/coil/coil/internal/jit"
	"github.com/coil/coil/internal/scripttest"
)

// witness keeps the units of a run.
type witness struct{ units []*jit.Unit }

func (w *witness) Compiled(u *jit.Unit)                 { w.units = append(w.units, u) }
func (*witness) Refused(jit.Request, error)             {}
func (*witness) Rebound(string)                         {}
func (*witness) Discarded(*jit.Unit, []*jit.Exit, bool) {}

// sawCodeRun reports whether a unit was left in the middle, as only one that runs can be.
func (w *witness) sawCodeRun() bool {
	for _, u := range w.units {
		if len(u.TakenExits()) > 0 {
			return true
		}
	}
	return false
}

// The modes would agree just as well if none of them compiled anything.
func TestModesRunTheMachineCodeThatTheyShould(t *testing.T) {
	if !jit.Available() {
		t.Skip("machine code cannot run here")
	}
	wanted := map[string]bool{"jit hasty": true, "jit always": true, "jit unsteady, no-opt": true}
	scripttest.EachIn(t, "machine_code", func(t *testing.T, script scripttest.Script) {
		for _, mode := range scripttest.Modes {
			if mode.Name == "default" {
				continue // what it compiles is a matter of tuning
			}
			w := new(witness)
			mode.Observer = w
			if script.Check(t, mode); w.sawCodeRun() != wanted[mode.Name] {
				t.Errorf("%s compiled %d units; some ran: %v", mode.Name, len(w.units), w.sawCodeRun())
			}
		}
	})
}

func TestJITAlwaysReachesScriptsThatAreNotHot(t *testing.T) {
	i := slices.IndexFunc(scripttest.Modes, func(m scripttest.Mode) bool { return m.Name == "jit always" })
	if !jit.Available() || i < 0 {
		t.Skip("machine code cannot run here")
	}
	var scripts, compiled atomic.Int32
	t.Run("closures", func(t *testing.T) {
		scripttest.EachIn(t, "closures", func(t *testing.T, script scripttest.Script) {
			mode, w := scripttest.Modes[i], new(witness)
			mode.Observer = w
			script.Check(t, mode)
			if scripts.Add(1); len(w.units) > 0 {
				compiled.Add(1)
			}
		})
	})
	if 4*compiled.Load() < 3*scripts.Load() {
		t.Errorf("only %d of %d scripts had machine code", compiled.Load(), scripts.Load())
	}
}
