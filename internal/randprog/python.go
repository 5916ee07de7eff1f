package randprog

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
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

// RunOn runs programs in one process of another Python, and returns what each prints.
func RunOn(ctx context.Context, python string, programs []string) (outputs []string, err error) {
	input, err := json.Marshal(programs)
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, python, "-c", driver)
	cmd.Stdin = bytes.NewReader(input)
	answer, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", python, err)
	}
	err = json.Unmarshal(answer, &outputs)
	return outputs, err
}
