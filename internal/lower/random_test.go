package lower_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os/exec"
	"testing"

	"github.com/coil/coil/internal/randprog"
)

var (
	first    = flag.Uint64("first", 0, "the seed of the first random program")
	programs = flag.Uint64("programs", 150, "how many random programs to run")
	python   = flag.String("python", "", "a CPython to run the random programs on, in place of coil")
)

// driver runs each program of a JSON list, and answers with a list of what they print.
const driver = `
import contextlib, io, json, sys
outputs = []
for text in json.load(sys.stdin):
    sys.setrecursionlimit(1000)
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec(text, {"__name__": "__main__"})
    outputs.append(out.getvalue())
json.dump(outputs, sys.stdout)
`

func runOnCPython(t *testing.T, texts []string) (outputs []string) {
	input, err := json.Marshal(texts)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), *python, "-c", driver)
	cmd.Stdin = bytes.NewReader(input)
	answer, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(answer, &outputs)
	}
	if err != nil {
		t.Fatalf("%s: %v", *python, err)
	}
	return outputs
}

func TestRandomPrograms(t *testing.T) {
	options := randprog.Options{Portable: *python != "", Messages: true}
	var texts, outputs []string // each program, then its lowered form
	for seed := *first; seed < *first+*programs; seed++ {
		source := options.Prelude() + options.Program(seed)
		texts = append(texts, source, mustLower(t, source))
	}
	if *programs == 1 {
		t.Log(texts[0], texts[1])
	}
	if *python != "" {
		outputs = runOnCPython(t, texts)
	} else {
		for _, text := range texts {
			outputs = append(outputs, run(t, "random.py", text))
		}
	}
	for i := range *programs {
		sameOutput(t, fmt.Sprint("program ", *first+i), outputs[2*i+1], outputs[2*i])
	}
}
