package threads

import (
	"math"
	"time"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

const (
	// forever is the timeout, and the deadline, of a wait that has none.
	forever time.Duration = -1
	// longestWait is the most seconds that a Duration holds.
	longestWait = math.MaxInt64 / 1_000_000_000
)

func seconds(t *Thread, v Value) (float64, error) {
	if !ops.IsIndex(v) && v.Type().Lookup(t.Intern("__float__")).IsNothing() {
		return 0, t.TypeError("'%s' object cannot be interpreted as an integer or float", v.TypeName())
	}
	s, err := ops.Float(t, v)
	switch {
	case err != nil:
	case math.IsNaN(s):
		err = t.ValueError("Invalid value NaN (not a number)")
	case math.Abs(s) > longestWait:
		err = t.Raise(object.OverflowError, "timestamp out of range for C PyTime_t")
	}
	return s, err
}

// duration rounds up, so that a wait on a virtual clock is never over before its time.
func duration(seconds float64) time.Duration { return time.Duration(math.Ceil(max(seconds, 0) * 1e9)) }

// lockTimeout reads the arguments of acquire.
func lockTimeout(t *Thread, blocking bool, timeout Value) (time.Duration, error) {
	s, err := seconds(t, timeout)
	switch {
	case err != nil:
		return 0, err
	case s == -1 && blocking:
		return forever, nil
	case s != -1 && !blocking:
		return 0, t.ValueError("can't specify a timeout for a non-blocking call")
	case s != -1 && s < 0:
		return 0, t.ValueError("timeout value must be a non-negative number")
	}
	return duration(s), nil
}

// optionalTimeout reads a timeout that is None for none, and already over if it is negative.
func optionalTimeout(t *Thread, timeout Value) (time.Duration, error) {
	if timeout.IsNone() {
		return forever, nil
	}
	s, err := seconds(t, timeout)
	return duration(s), err
}
