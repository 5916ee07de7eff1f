// Package stdlib lists the modules that are written in Go.
package stdlib

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/stdlib/astmod"
	"github.com/coil/coil/internal/stdlib/binascii"
	"github.com/coil/coil/internal/stdlib/bisect"
	"github.com/coil/coil/internal/stdlib/closures"
	"github.com/coil/coil/internal/stdlib/codecsmod"
	"github.com/coil/coil/internal/stdlib/collections"
	"github.com/coil/coil/internal/stdlib/compression"
	"github.com/coil/coil/internal/stdlib/csv"
	"github.com/coil/coil/internal/stdlib/decimal"
	"github.com/coil/coil/internal/stdlib/expat"
	"github.com/coil/coil/internal/stdlib/functools"
	"github.com/coil/coil/internal/stdlib/gc"
	"github.com/coil/coil/internal/stdlib/hashlib"
	"github.com/coil/coil/internal/stdlib/heapq"
	"github.com/coil/coil/internal/stdlib/htmlmod"
	"github.com/coil/coil/internal/stdlib/iomod"
	"github.com/coil/coil/internal/stdlib/itertools"
	"github.com/coil/coil/internal/stdlib/json"
	"github.com/coil/coil/internal/stdlib/mathmod"
	"github.com/coil/coil/internal/stdlib/operator"
	"github.com/coil/coil/internal/stdlib/osmod"
	"github.com/coil/coil/internal/stdlib/pickle"
	"github.com/coil/coil/internal/stdlib/random"
	"github.com/coil/coil/internal/stdlib/re"
	"github.com/coil/coil/internal/stdlib/stringmod"
	"github.com/coil/coil/internal/stdlib/structs"
	"github.com/coil/coil/internal/stdlib/sysmod"
	"github.com/coil/coil/internal/stdlib/threads"
	"github.com/coil/coil/internal/stdlib/timemod"
	"github.com/coil/coil/internal/stdlib/tomllib"
	"github.com/coil/coil/internal/stdlib/types"
	"github.com/coil/coil/internal/stdlib/unicodedata"
	"github.com/coil/coil/internal/stdlib/weakref"
	"github.com/coil/coil/internal/stdlib/zlib"
	"github.com/coil/coil/internal/stdlib/zoneinfo"
)

// Native returns the modules written in Go, one to a line in alphabetical order.
func Native() []*def.Module {
	return []*def.Module{
		astmod.Module,
		binascii.Module,
		bisect.Module,
		closures.Module,
		codecsmod.Module,
		collections.Module,
		compression.Module,
		csv.Module,
		decimal.Module,
		expat.Module,
		functools.Module,
		gc.Module,
		hashlib.Module,
		heapq.Module,
		htmlmod.Module,
		iomod.Module,
		iomod.StreamsModule,
		itertools.Module,
		json.Module,
		mathmod.Complex,
		mathmod.Module,
		operator.Module,
		osmod.ErrnoModule,
		osmod.Module,
		pickle.Module,
		random.Module,
		re.Module,
		stringmod.Module,
		structs.ArrayModule,
		structs.Module,
		sysmod.Module,
		sysmod.SettingsModule,
		threads.Module,
		timemod.Loop,
		timemod.Module,
		tomllib.Module,
		types.Module,
		unicodedata.Module,
		weakref.Module,
		zlib.Module,
		zoneinfo.Module,
	}
}
