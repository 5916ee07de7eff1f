package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/pprof/profile"
)

// The script fails, since a profile is written however it ends.
func TestProfileHasLinesAndInlinedFrames(t *testing.T) {
	file := filepath.Join(t.TempDir(), "out.pprof")
	output, _ := exec.Command("coil", "run", "--profile", file, "-c", `import itertools
def outer():
    def inner():
        return sum(itertools.islice(itertools.count(), 20_000_000)) / 0
    return inner()
outer()`).CombinedOutput()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err, string(output))
	}
	p, err := profile.ParseData(data)
	if err != nil {
		t.Fatal(err)
	}
	var stacks []string
	for _, sample := range p.Sample {
		var stack strings.Builder
		for _, location := range sample.Location {
			fmt.Fprintf(&stack, "%s:%d ", location.Line[0].Function.Name, location.Line[0].Line)
		}
		if stack.String() == "outer.<locals>.inner:4 outer:5 <module>:6 " && sample.Value[0] > 0 {
			return
		}
		stacks = append(stacks, stack.String())
	}
	t.Fatalf("the stacks are %q", stacks)
}

// The call is one long stretch without a poll, and then the script ends.
func TestProfileCountsALongBuiltinInFull(t *testing.T) {
	file := filepath.Join(t.TempDir(), "out.pprof")
	command := exec.Command("coil", "run", "--profile", file, "-c", `def work():
    data = bytes(range(256)) * 200_000
    for _ in range(4):
        data.swapcase()
work()`)
	output, _ := command.CombinedOutput()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err, string(output))
	}
	p, err := profile.ParseData(data)
	if err != nil {
		t.Fatal(err)
	}
	var sampled time.Duration
	for _, sample := range p.Sample {
		if sample.Location[0].Line[0].Function.Name == "work" {
			sampled += time.Duration(sample.Value[1])
		}
	}
	// Both figures are processor time, so the machine's load does not part them.
	if used := command.ProcessState.UserTime(); sampled < used/4 {
		t.Errorf("the profile has %v of the %v that the process used", sampled, used)
	}
}
