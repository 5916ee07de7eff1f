//go:build linux && !go1.27

package native

// syncInstructions has nothing to do: the instruction cache is coherent.
func syncInstructions([]byte) {}
