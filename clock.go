package coil

import (
	"sync"
	"time"
)

// A Clock tells a script the time, and lets it wait. The script's local zone is that of Now.
type Clock interface {
	Now() time.Time
	// After returns a channel that receives once d has passed.
	After(d time.Duration) <-chan time.Time
}

// SystemClock returns the real time, in a zone such as time.UTC or time.Local. A nil zone is UTC.
func SystemClock(zone *time.Location) Clock {
	if zone == nil {
		zone = time.UTC
	}
	return systemClock{zone}
}

type systemClock struct{ zone *time.Location }

func (c systemClock) Now() time.Time {
	if c.zone == time.Local {
		return time.Now() // In would drop the monotonic reading
	}
	return time.Now().In(c.zone)
}

func (systemClock) After(d time.Duration) <-chan time.Time { return time.After(d) }

// VirtualClock returns a clock that stands at start until a script sleeps, and then jumps at once.
// Instances that share one see each other's sleeps.
func VirtualClock(start time.Time) Clock { return &virtualClock{now: start.Round(0)} }

type virtualClock struct {
	mu  sync.Mutex
	now time.Time
}

func (c *virtualClock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now
}

func (c *virtualClock) Advance(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = c.now.Add(d)
}

func (c *virtualClock) After(d time.Duration) <-chan time.Time {
	c.Advance(d)
	due := make(chan time.Time, 1)
	due <- c.Now()
	return due
}

// privateClock is the default, which tells nothing of the real time. It starts with the year 2000 and
// moves by sleeps, and by a tick at each reading so that a script that watches it gets somewhere.
type privateClock struct{ elapsed time.Time }

func (c *privateClock) Now() time.Time {
	const zeroToStart = 63082281600 // seconds from the zero Time to 2000
	c.Advance(time.Microsecond)
	return time.Unix(c.elapsed.Unix()+zeroToStart, int64(c.elapsed.Nanosecond())).UTC()
}

func (c *privateClock) Advance(d time.Duration) { c.elapsed = c.elapsed.Add(d) }

func (c *privateClock) After(d time.Duration) <-chan time.Time {
	c.Advance(d)
	return time.After(d)
}
