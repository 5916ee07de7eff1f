// Package stdlib lists the modules that are written in Go.
package stdlib

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/stdlib/binascii"
	"github.com/coil/coil/internal/stdlib/csv"
	"github.com/coil/coil/internal/stdlib/hashlib"
	"github.com/coil/coil/internal/stdlib/htmlmod"
	"github.com/coil/coil/internal/stdlib/json"
	"github.com/coil/coil/internal/stdlib/re"
	"github.com/coil/coil/internal/stdlib/structs"
	"github.com/coil/coil/internal/stdlib/timemod"
	"github.com/coil/coil/internal/stdlib/tomllib"
	"github.com/coil/coil/internal/stdlib/zlib"
	"github.com/coil/coil/internal/stdlib/zoneinfo"
)

// Native returns the modules written in Go, one to a line in alphabetical order.
func Native() []*def.Module {
	return []*def.Module{
		binascii.Module,
		csv.Module,
		hashlib.Module,
		htmlmod.Module,
		json.Module,
		re.Module,
		structs.Module,
		timemod.Loop,
		timemod.Module,
		tomllib.Module,
		zlib.Module,
		zoneinfo.Module,
	}
}
