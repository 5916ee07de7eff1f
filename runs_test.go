package coil_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/coil/coil"
)

func TestARunEndsWithItsLogsWritten(t *testing.T) {
	var out strings.Builder
	py := coil.New(coil.WithStdout(&out))
	written := func(want string) {
		t.Helper()
		equal(t, out.String(), want)
		out.Reset()
	}
	mustRun(t, py, `
import logging, sys
from logging.handlers import BufferingHandler, MemoryHandler
log, kept = logging.getLogger(), BufferingHandler(99)
log.addHandler(MemoryHandler(99, target=MemoryHandler(99, target=logging.StreamHandler(sys.stdout))))
log.addHandler(MemoryHandler(99, target=logging.StreamHandler(sys.stdout), flushOnClose=False))
log.addHandler(kept)
log.warning('first')`)
	written("first\n")
	shows(t, py, [2]string{"log.warning('second'); 1 / 0", "ZeroDivisionError: division by zero"})
	written("second\n")
	var warn func(string) error
	must(t, mustRun(t, py, "log.warning").Decode(&warn))
	must(t, warn("third"))
	written("third\n")
	shows(t, py, [2]string{"len(kept.buffer)", "3"})

	mustRun(t, py, `
class Batched:
    def __init__(self, stream): self.stream, self.parts = stream, []
    def write(self, text): self.parts.append(text)
    def flush(self): self.stream.write(''.join(self.parts)); self.parts.clear()
sys.stdout = Batched(sys.stdout)
print('held')`)
	written("held\n")
}

// handsOut gives Go closures, of which it keeps every keepOne'th, and leaves Go iterators half read.
const handsOut = `
import random
turn = 0
while True:
    turn += 1
    data = [str(random.random()) for _ in range(20)]
    take(lambda data=data: len(data))
    if turn % 3 == 0: next(rows())
`

func TestASeededRunRepeatsWhateverTheCollectorDoes(t *testing.T) {
	run := func(gcPercent, keepOne int, limits coil.Limits) string {
		defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
		var kept []func() (int, error)
		var stats coil.Stats
		var history strings.Builder
		calls, open := 0, 0
		py := newInstance(t, globals{
			"take": func(f func() (int, error)) (int, error) {
				if calls++; calls%keepOne == 0 {
					kept = append(kept, f)
					fmt.Fprint(&history, open, " ")
				}
				return f()
			},
			"rows": func() iter.Seq[int] {
				return func(yield func(int) bool) {
					open++
					yield(1)
					open--
				}
			},
		}, coil.WithSeed(7), coil.WithClock(coil.VirtualClock(time.Unix(0, 0))), coil.WithLimits(limits),
			coil.WithStats(func(s coil.Stats) { stats = s }))
		_, err := tryRun(t.Context(), py, handsOut)
		return fmt.Sprint(err, stats, calls, len(kept), history.String())
	}
	for _, c := range []struct {
		keepOne int
		limits  coil.Limits
		ending  string
	}{
		{100, coil.Limits{Steps: 200_000}, "step limit"},
		{20, coil.Limits{Steps: 300_000, Memory: 2 << 20}, "step limit"},
		{1, coil.Limits{Memory: 2 << 20}, "memory limit"},
	} {
		often, seldom := run(10, c.keepOne, c.limits), run(400, c.keepOne, c.limits)
		if often != seldom || !strings.HasPrefix(often, c.ending) {
			t.Errorf("GOGC=10:  %.200s\nGOGC=400: %.200s", often, seldom)
		}
	}
}

func TestAFailureAfterABreakComesWithTheNextRun(t *testing.T) {
	full := errors.New("the disk is full")
	out := bufio.NewWriter(writerFunc(func([]byte) (int, error) { return 0, full }))
	py := coil.New(coil.WithStdout(out))
	for _, err := range mustRun(t, py, "(print(n) for n in range(9))").All(t.Context()) {
		must(t, err)
		break
	}
	out.Reset(io.Discard)
	_, err := tryRun(t.Context(), py, "ran = True")
	wantError(t, err, full.Error())
	shows(t, py, [2]string{"ran", "True"})
}
