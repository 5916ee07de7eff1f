// Package zoneinfo is the module _zoneinfo, which gives zoneinfo.py the rules of time zones.
//
// Go reads a zone from the system's database if there is one, and else from the copy in time/tzdata.
// Only the keys in keys.txt are passed on, so a script cannot make it open any other file.
package zoneinfo

//go:generate sh -c "unzip -Z1 $(go env GOROOT)/lib/time/zoneinfo.zip | LC_ALL=C sort > keys.txt"

import (
	_ "embed"
	"strings"
	"time"
	_ "time/tzdata"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

//go:embed keys.txt
var keys string

// Module is _zoneinfo.
var Module = &def.Module{Name: "_zoneinfo", Members: func() []def.Member {
	return []def.Member{
		def.Func0("keys()", func(*def.Thread) (string, error) { return keys, nil }),
		def.Func1("named(key, /)", named),
		def.Func1("decoded(data, /)", decoded),
	}
}}

// Rules are those of one zone.
type Rules struct {
	object.Header
	Location *time.Location
	size     int
}

var rulesType = object.Declare[Rules]("_zoneinfo.rules", object.ObjectType, 0)

// Trace implements object.Traced.
func (r *Rules) Trace(w *object.Walker) { w.Bytes(r.size) }

// typicalSize is about what Go keeps for a zone with a century of changes.
const typicalSize = 4096

func newRules(t *def.Thread, location *time.Location, size int) *Rules {
	r := object.New[Rules](t, rulesType)
	r.Location, r.size = location, size
	return r
}

// Load returns the zone with a key, or nil if there is none.
func Load(t *def.Thread, key string) (*time.Location, error) {
	if err := t.Spend(typicalSize); err != nil {
		return nil, err
	}
	for known := range strings.FieldsSeq(keys) {
		if known != key {
			continue
		}
		location, err := time.LoadLocation(known)
		if err != nil {
			return nil, t.ValueError("%v", err)
		}
		return location, nil
	}
	return nil, nil
}

// named returns the rules of the zone with a key, or None.
func named(t *def.Thread, key string) (*Rules, error) {
	location, err := Load(t, key)
	if location == nil {
		return nil, err
	}
	return newRules(t, location, typicalSize), t.Reserve(typicalSize)
}

// Has reports whether there is a zone with that key.
func Has(key string) bool {
	return strings.HasPrefix(keys, key+"\n") || strings.Contains(keys, "\n"+key+"\n")
}

// decoded returns the rules in the contents of a TZif file.
func decoded(t *def.Thread, data []byte) (*Rules, error) {
	size := object.SizeOf(len(data), 6) // the six bytes of a kind of time become a struct of 32
	if err := t.Reserve(size); err != nil {
		return nil, err
	}
	location, err := time.LoadLocationFromTZData("", data)
	if err != nil {
		return nil, t.ValueError("Invalid TZif file: %v", err)
	}
	return newRules(t, location, size), nil
}

// A Period is a stretch of UTC, from Start up to End, during which a zone's clocks are left alone.
// It is all in seconds.
type Period struct {
	Start, End     int64
	Offset, Saving int64
	Name           string
}

// Forever is the End of the last Period, and minus the Start of the first.
const Forever = 1 << 60

// Period returns the period around a UTC timestamp.
func (r *Rules) Period(seconds int64) Period {
	at := time.Unix(seconds, 0).In(r.Location)
	name, offset := at.Zone()
	start, end := bounds(at)
	return Period{timestamp(start, -Forever), timestamp(end, Forever), int64(offset), int64(saving(at)), strings.ToValidUTF8(name, "?")}
}

// bounds is ZoneBounds, except that the end is always later than at. Past the last listed change Go
// ends periods 365 days into the year, a day early in a leap year.
func bounds(at time.Time) (start, end time.Time) {
	start, end = at.ZoneBounds()
	if !end.IsZero() && !end.After(at) {
		end = time.Date(at.UTC().Year()+1, time.January, 1, 0, 0, 0, 0, time.UTC).In(at.Location())
	}
	return start, end
}

func timestamp(at time.Time, ifZero int64) int64 {
	if at.IsZero() {
		return ifZero
	}
	return at.Unix()
}

// saving returns how far summer time is ahead of the standard time next to it. The database does not record that.
func saving(at time.Time) int {
	if !at.IsDST() {
		return 0
	}
	const hour, periodsSearched = 3600, 4
	_, offset := at.Zone()
	before, after := at, at
	for range periodsSearched {
		if start, _ := bounds(before); !start.IsZero() {
			before = start.Add(-time.Second)
		}
		if _, end := bounds(after); !end.IsZero() {
			after = end
		}
		for _, neighbour := range []time.Time{before, after} {
			_, standard := neighbour.Zone()
			// A larger or ragged difference means that the standard time changed too.
			if gap := offset - standard; !neighbour.IsDST() && gap != 0 && gap%600 == 0 && -hour <= gap && gap <= 2*hour {
				return gap
			}
		}
	}
	return hour
}
