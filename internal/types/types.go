// Package types gives the types that package object declares their members.
package types

import (
	"github.com/coil/coil/internal/types/bytestype"
	"github.com/coil/coil/internal/types/strtype"
)

// Define must run before the first interpreter does. It builds nothing: each type's members are
// made when the type is first used.
func Define() {
	bytestype.Define()
	strtype.Define()
}
