package trust_test

import (
	"strings"
	"testing"

	"github.com/coil/coil/internal/golden"
	"github.com/coil/coil/internal/vm"
)

func TestThreadsTakeTheSameTurnsInEveryTier(t *testing.T) {
	needMachineCode(t)
	for _, warmUp := range []string{"7", "4000", "12_345"} {
		code, want := mustCompile(t, "WARM_UP = "+warmUp+"\n"+golden.Read(t, "testdata/race.py")), ""
		for _, mode := range []vm.JITMode{vm.JITOff, vm.JITAuto, vm.JITAlways, vm.JITUnsteady} {
			var out strings.Builder
			py := newInstance(mode)
			py.Host.Stdout = &out
			if py.mustRun(t, code); mode == vm.JITOff {
				want = out.String()
			} else if difference := golden.Diff(out.String(), want); difference != "" || py.inlined == 0 && warmUp != "7" {
				t.Errorf("after %s turns, mode %d inlined %d calls; %s", warmUp, mode, py.inlined, difference)
			}
		}
	}
}
