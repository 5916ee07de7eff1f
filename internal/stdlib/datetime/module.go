// Package datetime implements _datetime: dates, times of day, instants, the spans between them, and
// time zones.
//
// Everything counts in microseconds. A "moment" is a reading of some wall clock, in microseconds since
// it showed 1970. An instance of a subclass is always made by calling the subclass.
package datetime

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

type (
	value  = object.Value
	thread = object.Thread
	member = object.Member
)

var nothing value

const (
	second = 1_000_000
	minute = 60 * second
	hour   = 60 * minute
	day    = 24 * hour
)

// Module is _datetime.
var Module = &def.Module{Name: "_datetime", Members: func() []member {
	return []member{
		def.Class(dateType),
		def.Class(datetimeType),
		def.Class(timeType),
		def.Class(deltaType),
		def.Class(timezoneType),
		def.Class(tzinfoType),
		def.Class(ruledZoneType),
		def.Const("MINYEAR", object.Int(minYear)),
		def.Const("MAXYEAR", object.Int(maxYear)),
		def.Const("UTC", utc().Value()),
	}
}}

// floorDivMod is divmod for a positive divisor.
func floorDivMod(n, divisor int64) (quotient, rest int64) {
	if quotient, rest = n/divisor, n%divisor; rest < 0 {
		return quotient - 1, rest + divisor
	}
	return quotient, rest
}

// readFields converts the arguments that were given, and leaves the other fields as they are.
func readFields(t *thread, fields []int, args []value) error {
	for i, v := range args {
		if v.IsNothing() {
			continue
		}
		n, err := int(v.Int()), error(nil)
		if !v.IsInt() {
			if n, err = ops.Int(t, v); err != nil {
				return err
			}
		}
		if n != int(int32(n)) {
			if n < 0 {
				return t.Raise(object.OverflowError, "signed integer is less than minimum")
			}
			return t.Raise(object.OverflowError, "signed integer is greater than maximum")
		}
		fields[i] = n
	}
	return nil
}

func outOfRange(t *thread, name string, n, least, most int) error {
	return t.ValueError("%s must be in %d..%d, not %d", name, least, most, n)
}

// intGetter defines an attribute of self, which is an instance of the type that lists it.
func intGetter(name string, get func(self value) int64) member {
	g := object.NewShared[object.GetSet](object.GetSetType)
	g.Name, g.Get = name, func(_ *thread, self value) (value, error) { return object.Int64(get(self)), nil }
	return member{Name: name, Value: g.Value()}
}

// packedState returns the fields that a pickle passes as a constructor's first argument, if v has
// their size. Those of Python 2 load as Latin-1 text.
func packedState(t *thread, v value, size int) ([]byte, error) {
	if b, ok := object.As[object.Bytes](v); ok && len(b.S) == size {
		return []byte(b.S), nil
	}
	if s, ok := object.As[object.Str](v); !ok || s.Len() != size {
		return nil, nil
	}
	text, _ := v.AsString()
	var state []byte
	for _, r := range text {
		if r > 0xFF {
			return nil, t.ValueError("Failed to encode latin1 string when unpickling a datetime object. " +
				"pickle.load(data, encoding='latin1') is assumed.")
		}
		state = append(state, byte(r))
	}
	return state, nil
}
