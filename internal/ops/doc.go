// Package ops implements Python's generic protocols: calls, attributes, operators, comparison,
// iteration and conversion. Each has quick paths for exact builtin types and otherwise dispatches to
// special methods, native or not, so a native type takes part simply by having them as members.
// A native binary or comparison method returns NotImplemented for an operand that it does not know;
// this package words the error, for sequences too.
package ops

import "github.com/coil/coil/internal/object"

// Short names for what every signature here uses.
type (
	Value  = object.Value
	Thread = object.Thread
	Type   = object.Type
)

var nothing Value
