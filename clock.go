package coil

import (
	"sync"
	"time"

	"github.com/coil/coil/internal/host"
)

// A Clock tells a script the time, and lets it wait. The script's local zone is that of Now.
type Clock interface {
	Now() time.Time
	// After returns a channel that receives once d has passed.
	After(d time.Duration) <-chan time.Time
}

// SystemClock returns the exact real time, in a zone such as time.UTC or time.Local. A nil zone is UTC.
func SystemClock(zone *time.Location) Clock {
	if zone == nil {
		zone = time.UTC
	}
	return host.SystemClock{Zone: zone}
}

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
