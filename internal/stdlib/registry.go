// Package stdlib lists the modules that are written in Go.
package stdlib

import (
	"github.com/coil/coil/internal/def"
)

// Native returns the modules written in Go, one to a line in alphabetical order.
func Native() []*def.Module {
	return []*def.Module{}
}
