// Package meter lets pure algorithms obey an instance's limits without knowing the runtime.
package meter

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
