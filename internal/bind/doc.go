// Package bind carries values and calls between Go and Python.
//
// A Session is an interpreter behind a gate, which lets one goroutine in at a time and lets a host
// function call back. A plan says, once per Go type, how that type crosses; an encoder takes Go values
// to Python by it, and a decoder takes them back. Both refuse data that is cyclic, very deep or
// exponentially shared, and both are charged to the instance's limits.
package bind

import "github.com/coil/coil/internal/object"

// Short names for what every signature here uses.
type (
	Value  = object.Value
	Thread = object.Thread
)

var nothing Value
