package host

import (
	"math"
	"time"
)

// Clock tells a script the time, and lets it wait.
type Clock interface {
	Now() time.Time
	// After returns a channel that receives once d has passed. A virtual clock jumps instead.
	After(d time.Duration) <-chan time.Time
}

// A steadyClock can tell how much time has passed even if somebody sets the date.
type steadyClock interface{ sinceStart() time.Duration }

// processStart is the origin of the steady readings.
var processStart = time.Now()

// Now reads the clock. Its zone is the script's local zone.
func (h *Host) Now() time.Time {
	if h.Recorder != nil {
		return h.Recorder.now()
	}
	return h.now()
}

// Lately is Now for coil's own needs: the zone, the year, or the time to give a file. With a journal it is
// the start of the entry, so that how often coil asks is no part of the stored format.
func (h *Host) Lately() time.Time {
	if h.Recorder != nil {
		return h.Recorder.began
	}
	return h.now()
}

func (h *Host) now() time.Time {
	defer Blame("Clock.Now")
	return h.Clock.Now()
}

// Timer returns a channel for Receive that delivers once d has passed on the clock.
func (h *Host) Timer(d time.Duration) <-chan time.Time {
	if h.Recorder != nil {
		return h.Recorder.timer(d)
	}
	return h.timer(d)
}

func (h *Host) timer(d time.Duration) <-chan time.Time {
	defer Blame("Clock.After")
	return h.Clock.After(d)
}

// Advance tells a clock that does not follow real time how long a timer has waited beside other work.
func (h *Host) Advance(d time.Duration) {
	if clock, ok := h.Clock.(interface{ Advance(time.Duration) }); ok && d > 0 {
		defer Blame("Clock.Advance")
		clock.Advance(d)
	}
}

type stopwatch struct {
	started   bool
	steady    bool // origin is a reading of a steadyClock
	inherited bool // origin is a template's, whose clock may have been another
	origin    time.Time
	elapsed   time.Duration // the latest reading, which a clock that is set back must not undo
}

// Elapsed returns the time since it was first called. It never goes back.
func (h *Host) Elapsed() time.Duration {
	if h.Recorder != nil {
		return h.Recorder.elapsed()
	}
	return h.elapsed()
}

func (h *Host) elapsed() time.Duration {
	var now time.Time
	clock, steady := h.Clock.(steadyClock)
	if steady {
		now = now.Add(clock.sinceStart())
	} else {
		now = h.now()
	}
	s := &h.stopwatch
	if !s.started || s.inherited && (s.steady != steady || now.Sub(s.origin) < s.elapsed) {
		s.origin = now.Add(-s.elapsed)
	}
	s.started, s.steady, s.inherited = true, steady, false
	s.elapsed = max(s.elapsed, now.Sub(s.origin))
	return s.elapsed
}

// Resolution returns the least time that the clock can measure.
func (h *Host) Resolution() time.Duration {
	if _, ok := h.Clock.(*CoarseClock); ok {
		return grain
	}
	return time.Nanosecond
}

// SystemClock is the real time, exactly. A nil Zone is the process's own.
type SystemClock struct{ Zone *time.Location }

// Now implements Clock.
func (c SystemClock) Now() time.Time {
	if c.Zone == nil || c.Zone == time.Local {
		return time.Now() // In would drop the monotonic reading
	}
	return time.Now().In(c.Zone)
}

// After implements Clock.
func (SystemClock) After(d time.Duration) <-chan time.Time { return time.After(d) }

func (SystemClock) sinceStart() time.Duration { return time.Since(processStart) }

// grain is the step of a CoarseClock.
const grain = time.Millisecond

// CoarseClock is the real time in UTC, in steps too large to time the host's work well. It serves one Host.
type CoarseClock struct{ wall, steady dial }

// A dial rounds readings down to the grain. Within one grain it adds a microsecond at each reading,
// which tells nothing, so that a script that divides by the time that something took does not fail.
type dial struct{ tick, creep time.Duration }

func (d *dial) read(exact time.Duration) time.Duration {
	if tick := exact.Truncate(grain); tick != d.tick {
		d.tick, d.creep = tick, 0
	} else if d.creep < grain-time.Microsecond {
		d.creep += time.Microsecond
	}
	return d.tick + d.creep
}

// Now implements Clock.
func (c *CoarseClock) Now() time.Time {
	return time.Unix(0, int64(c.wall.read(time.Duration(time.Now().UnixNano())))).UTC()
}

// After waits up to two grains longer than asked, so that the readings around a sleep differ by at least d.
func (c *CoarseClock) After(d time.Duration) <-chan time.Time {
	if d > 0 && d < math.MaxInt64-2*grain {
		d += grain + max(c.wall.creep, c.steady.creep)
	}
	return time.After(d)
}

func (c *CoarseClock) sinceStart() time.Duration { return c.steady.read(time.Since(processStart)) }
