package lower_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coil/coil/internal/randprog"
)

var (
	first    = flag.Uint64("first", 0, "the seed of the first random program")
	programs = flag.Uint64("programs", 150, "how many random programs to run")
	python   = flag.String("python", "", "a CPython to run the random programs on, in place of coil")
)

func TestRandomPrograms(t *testing.T) {
	checkRandomPrograms(t, randprog.Options{Family: randprog.Closures, Portable: *python != "", Messages: true})
}

// The programs check for themselves that nothing is finalised early. On coil, an object that is not owned waits for
// a collection, and lowering moves those. So only under reference counts must the moments be the same too.
func TestRandomLifetimes(t *testing.T) {
	checkRandomPrograms(t, randprog.Options{Family: randprog.Lifetimes})
}

// withEndsLast moves the lines that report a finalised object to the end of the output, and sorts them.
func withEndsLast(output string) string {
	var rest, ends []string
	for line := range strings.Lines(output) {
		if strings.HasPrefix(line, "end ") {
			ends = append(ends, line)
		} else {
			rest = append(rest, line)
		}
	}
	slices.Sort(ends)
	return strings.Join(append(rest, ends...), "")
}

func checkRandomPrograms(t *testing.T, options randprog.Options) {
	var texts, outputs []string // each program, then its lowered form
	for seed := *first; seed < *first+*programs; seed++ {
		source := options.Prelude() + options.Program(seed)
		texts = append(texts, source, mustLower(t, source))
	}
	if *programs == 1 {
		t.Log(texts[0], texts[1])
	}
	if *python != "" {
		var err error
		if outputs, err = randprog.RunOn(t.Context(), *python, texts); err != nil {
			t.Fatal(err)
		}
	} else {
		for _, text := range texts {
			output := run(t, "random.py", text)
			if options.Family == randprog.Lifetimes {
				output = withEndsLast(output)
			}
			outputs = append(outputs, output)
		}
	}
	for i := range *programs {
		sameOutput(t, fmt.Sprint("program ", *first+i), outputs[2*i+1], outputs[2*i])
	}
}
