//go:build linux && !go1.27

package native

// syncInstructions makes code that was written as data visible to instruction fetch.
//
//go:noescape
func syncInstructions(code []byte)
