package timemod_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/coil/coil"
)

// jumpingClock makes every wait end at once.
type jumpingClock struct{ now time.Time }

func (c *jumpingClock) Now() time.Time { return c.now }

func (c *jumpingClock) After(d time.Duration) <-chan time.Time {
	c.now = c.now.Add(d)
	ready := make(chan time.Time, 1)
	ready <- c.now
	return ready
}

// run runs source in New York, from an hour before the clocks went back in 2024.
func run(t *testing.T, source string, options ...coil.Option) (string, error) {
	t.Helper()
	zone, err := time.LoadLocation("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	program, err := coil.Compile("test.py", source)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	clock := &jumpingClock{time.Date(2024, 11, 3, 5, 0, 0, 0, time.UTC).In(zone)}
	_, err = coil.New(append(options, coil.WithClock(clock), coil.WithStdout(&out))...).Run(context.Background(), program)
	return out.String(), err
}

func TestVirtualClock(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"sleep is idle time": {`
import time
start = time.monotonic()
time.sleep(3600)
print(time.monotonic() - start, time.process_time(), time.time())
`, "3600.0 0.0 1730613600.0\n"},
		"the local zone is the clock's": {`
import time
from datetime import datetime
print(time.tzname, time.timezone, time.altzone, time.daylight)
for _ in range(2):
    now = datetime.now()
    print(now, now.fold, now.astimezone(), now.timestamp() == time.mktime(time.localtime()), time.strftime("%Z"))
    time.sleep(3600)
`, "('EST', 'EDT') 18000 14400 1\n" +
			"2024-11-03 01:00:00 0 2024-11-03 01:00:00-04:00 True EDT\n" +
			"2024-11-03 01:00:00 1 2024-11-03 01:00:00-05:00 True EST\n"},
		"timers fire by deadline, then in order": {`
import asyncio
async def nap(name, *delays):
    loop = asyncio.get_running_loop()
    start = loop.time()
    for delay in delays:
        await asyncio.sleep(delay)
    print(name, round(loop.time() - start, 6))
async def main():
    async with asyncio.timeout(1e6):
        await asyncio.gather(nap("d", 86400), nap("b", 60), nap("c", 60), nap("a", 0.1, 1e-12, 0.2))
    await nap("e", 1)
asyncio.run(main())
`, "a 0.3\nb 60.0\nc 60.0\nd 86400.0\ne 1.0\n"},
		"deadlock": {`
import asyncio
async def main():
    await asyncio.gather(asyncio.Event().wait(), asyncio.sleep(float("inf")))
try:
    asyncio.run(main())
except RuntimeError as error:
    print(str(error)[:8])
`, "deadlock\n"},
	} {
		t.Run(name, func(t *testing.T) {
			if got, err := run(t, c.source); err != nil || got != c.want {
				t.Errorf("got %q, %v; want %q", got, err, c.want)
			}
		})
	}
}

func TestOnlyLiveTasksCount(t *testing.T) {
	got, err := run(t, `
import asyncio
async def main():
    for batch in (9, 9, 9, 10):
        await asyncio.gather(*[asyncio.sleep(1) for _ in range(batch)])
        print(batch)
asyncio.run(main())
`, coil.WithLimits(coil.Limits{Tasks: 10}))
	if _, ok := errors.AsType[*coil.LimitError](err); !ok || got != "9\n9\n9\n" {
		t.Errorf("got %q, %v; want three batches and a limit", got, err)
	}
}
