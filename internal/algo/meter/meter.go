// Package meter lets pure algorithms obey an instance's limits without knowing the runtime.
package meter

import "errors"

// A Meter is asked before long or large work. Its errors end that work and are returned unchanged.
type Meter interface {
	// Spend accounts for steps units of work, each about one instruction, and reports cancellation.
	Spend(steps int) error
	// Reserve accounts for an allocation before it is made. A negative size counts as too large.
	Reserve(bytes int) error
}

// None is the Meter that allows everything, for input whose size is already bounded.
type None struct{}

// Spend allows any work.
func (None) Spend(int) error { return nil }

// Reserve allows any allocation.
func (None) Reserve(int) error { return nil }

// A Tally is a Meter that adds up work that is bounded, to be paid for in one piece.
type Tally struct {
	Steps int
	Bytes int64
	Limit int64 // of Bytes
}

// ErrTooLarge is the error of a Tally that is past its Limit.
var ErrTooLarge = errors.New("past the limit of memory")

// Spend adds to Steps.
func (t *Tally) Spend(steps int) error {
	t.Steps += steps
	return nil
}

// Reserve adds to Bytes.
func (t *Tally) Reserve(bytes int) error {
	if t.Bytes += int64(bytes); bytes < 0 || t.Bytes > t.Limit {
		return ErrTooLarge
	}
	return nil
}
