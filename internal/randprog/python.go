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
if sys.platform == "linux":  # so that a runaway program cannot take the machine's memory
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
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
	cmd := exec.CommandContext(ctx, python, "-W", "ignore", "-c", driver)
	cmd.Stdin = bytes.NewReader(input)
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	answer, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", python, err, &complaint)
	}
	err = json.Unmarshal(answer, &outputs)
	return outputs, err
}
