// Package types gives the types that package object declares their members.
package types

import (
	"github.com/coil/coil/internal/types/bytestype"
	"github.com/coil/coil/internal/types/classtype"
	"github.com/coil/coil/internal/types/descriptor"
	"github.com/coil/coil/internal/types/dict"
	"github.com/coil/coil/internal/types/exception"
	"github.com/coil/coil/internal/types/functype"
	"github.com/coil/coil/internal/types/generator"
	"github.com/coil/coil/internal/types/list"
	"github.com/coil/coil/internal/types/namespace"
	"github.com/coil/coil/internal/types/number"
	"github.com/coil/coil/internal/types/ranges"
	"github.com/coil/coil/internal/types/set"
	"github.com/coil/coil/internal/types/slice"
	"github.com/coil/coil/internal/types/strtype"
	"github.com/coil/coil/internal/types/tuple"
)

// Define must run before the first interpreter does. It builds nothing: each type's members are
// made when the type is first used.
func Define() {
	bytestype.Define()
	classtype.Define()
	descriptor.Define()
	dict.Define()
	exception.Define()
	functype.Define()
	generator.Define()
	list.Define()
	namespace.Define()
	number.Define()
	ranges.Define()
	set.Define()
	slice.Define()
	strtype.Define()
	tuple.Define()
}
