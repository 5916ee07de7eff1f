package randprog_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/coil/coil/internal/randprog"
	"github.com/coil/coil/internal/scripttest"
)

// endings returns after how many steps each object was finalised, and the rest of the output.
func endings(output string) (steps map[string]int, rest string) {
	steps = map[string]int{}
	var others strings.Builder
	count := 0
	for line := range strings.Lines(output) {
		if object, ok := strings.CutPrefix(line, "end "); ok {
			steps[strings.TrimSpace(object)] = count
			continue
		}
		if line == "step\n" {
			count++
		}
		others.WriteString(line)
	}
	return steps, others.String()
}

// The programs check for themselves that nothing which they can reach has been finalised. A collection may
// be prompted by a value that is left in a register, so the modes must agree on all but the moment.
func TestLifetimesInEveryMode(t *testing.T) {
	r := &runner{T: t, Options: randprog.Options{Family: randprog.Lifetimes}, preludes: compiled{}}
	for seed := *first; seed < *first+*programs/5+1; seed++ {
		outputs := r.outputs(seed, scripttest.Modes)
		want, wantRest := endings(outputs[0])
		for i, output := range outputs {
			got, rest := endings(output)
			if rest != wantRest || !slices.Equal(slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want))) {
				r.fail("program %d differs in the mode %s", seed, scripttest.Modes[i].Name)
			}
		}
	}
}

func TestLifetimesBesideCPython(t *testing.T) {
	if *python == "" {
		t.Skip("run with -python")
	}
	r := &runner{T: t, Options: randprog.Options{Family: randprog.Lifetimes}, preludes: compiled{}}
	modes := scripttest.Modes[:2]
	objects, onTime := 0, make([]int, len(modes))
	for i, output := range r.onCPython(*first, *programs) {
		seed := *first + uint64(i)
		want, wantRest := endings(output)
		objects += len(want)
		for m, output := range r.outputs(seed, modes) {
			got, rest := endings(output)
			if rest != wantRest || len(got) != len(want) {
				r.fail("program %d, %s: the output differs, or other objects were finalised", seed, modes[m].Name)
			}
			for object, step := range want {
				switch {
				case got[object] < step:
					r.fail("program %d, %s: object %s was finalised early", seed, modes[m].Name, object)
				case got[object] == step:
					onTime[m]++
				case *programs <= 100:
					t.Logf("program %d, %s: object %s ends after step %d, not %d", seed, modes[m].Name, object, got[object], step)
				}
			}
		}
	}
	for m, mode := range modes {
		share := 100 * float64(onTime[m]) / float64(objects)
		if t.Logf("%s: %.1f%% of %d objects were finalised at the same step", mode.Name, share, objects); share < 95 {
			t.Fail()
		}
	}
}
