package interp_test

import (
	"context"
	"testing"

	"github.com/coil/coil/internal/object"
)

func TestPausedThreadsGoOnUntilTheLastRun(t *testing.T) {
	py := newInterpreter(1 << 28)
	py.PausesThreads = true
	execute(t, py, "first.py", `
import queue, threading
line, got = queue.Queue(), []
thread = threading.Thread(target=lambda: got.extend(iter(line.get, None)))
thread.start()`)
	execute(t, py, "second.py", `
line.put(1)
while not got: pass
assert thread.is_alive()
line.put(2), line.put(None)`)
	if err := py.DoLast(context.Background(), func(*object.Thread) error { return nil }); err != nil {
		t.Fatal(err)
	}
	execute(t, py, "third.py", "assert got == [1, 2] and not thread.is_alive()")
}
