// Package stdlib lists the modules that are written in Go.
package stdlib

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/stdlib/htmlmod"
	"github.com/coil/coil/internal/stdlib/timemod"
	"github.com/coil/coil/internal/stdlib/zoneinfo"
)

// Native returns the modules written in Go, one to a line in alphabetical order.
func Native() []*def.Module {
	return []*def.Module{
		htmlmod.Module,
		timemod.Loop,
		timemod.Module,
		zoneinfo.Module,
	}
}
