package trust_test

import (
	"flag"
	"io"
	"os"
	"os/exec"
	"runtime"
	"runtime/pprof"
	"strconv"
	"sync"
	"testing"

	"github.com/coil/coil/internal/golden"
	"github.com/coil/coil/internal/vm"
)

var collections = flag.Int("collections", 20, "how many of Go's collections the stress test lasts")

const inChild = "COIL_STRESS_CHILD"

// The child's runtime collects without a pause, checks each marking by a second one with the world stopped, and
// overwrites what it frees. The profiler's signals arrive in machine code.
func TestMachineCodeUnderAHostileCollector(t *testing.T) {
	needMachineCode(t)
	if os.Getenv(inChild) != "" {
		stress(t)
		return
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-collections="+strconv.Itoa(*collections))
	child.Env = append(os.Environ(), inChild+"=1", "GOGC=1", "GODEBUG=gccheckmark=1,clobberfree=1", "GOMAXPROCS=4")
	if output, err := child.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%.3000s", err, output)
	}
}

func stress(t *testing.T) {
	if err := pprof.StartCPUProfile(io.Discard); err != nil {
		t.Fatal(err)
	}
	defer pprof.StopCPUProfile()
	setUp, round := mustCompile(t, golden.Read(t, "testdata/stress.py")), mustCompile(t, "one_round()")
	var warm, done sync.WaitGroup
	modes := []vm.JITMode{vm.JITAuto, vm.JITAuto, vm.JITAuto, vm.JITAlways, vm.JITAlways, vm.JITUnsteady}
	warm.Add(len(modes))
	for _, mode := range modes {
		done.Go(func() {
			py := newInstance(mode)
			err := py.run(t.Context(), setUp)
			warm.Done()
			warm.Wait()
			for end := collectionsSoFar() + *collections; err == nil && collectionsSoFar() < end; {
				err = py.run(t.Context(), round)
			}
			if err != nil || py.inlined == 0 || py.discarded == 0 {
				t.Errorf("mode %d inlined %d calls and discarded %d units: %v", mode, py.inlined, py.discarded, err)
			}
		})
	}
	done.Wait()
}

func collectionsSoFar() int {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.NumGC)
}
