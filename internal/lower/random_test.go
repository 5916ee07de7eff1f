package lower_test

import (
	"flag"
	"fmt"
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

// On coil, an object that is not owned waits for a collection, and lowering moves those. So only reference counts
// give the very same output.
func TestRandomLifetimes(t *testing.T) {
	if *python == "" {
		t.Skip("run with -python")
	}
	checkRandomPrograms(t, randprog.Options{Family: randprog.Lifetimes})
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
			outputs = append(outputs, run(t, "random.py", text))
		}
	}
	for i := range *programs {
		sameOutput(t, fmt.Sprint("program ", *first+i), outputs[2*i+1], outputs[2*i])
	}
}
