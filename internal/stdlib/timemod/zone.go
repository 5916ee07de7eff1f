package timemod

import (
	"strings"
	"time"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib/zoneinfo"
)

// localZone is the zone that tzset chose, or nil for that of the host's clock.
type localZone struct {
	location, saved *time.Location
	module          *object.Module // time, whose attributes describe the zone
}

func (z *localZone) Trace(w *object.Walker) { w.Add(object.ValueOf(z.module)) }

// Checkpoint implements object.Settings.
func (z *localZone) Checkpoint(*def.Thread) { z.saved = z.location }

// Rollback implements object.Settings.
func (z *localZone) Rollback(t *def.Thread) {
	if z.location != z.saved {
		z.change(t, z.saved)
	}
}

// Rehost implements object.Rehoster.
func (z *localZone) Rehost(t *def.Thread, _ *object.Host) {
	if !t.Host.ContinuesClock() {
		z.change(t, z.location)
	}
}

func (z *localZone) change(t *def.Thread, location *time.Location) {
	if z.location = location; z.module != nil {
		describeZone(t, z.module)
	}
}

// LocalZone returns the script's local zone.
func LocalZone(t *def.Thread) *time.Location { return inLocalZone(t, t.Host.Lately()).Location() }

// localNow returns the time in the script's local zone.
func localNow(t *def.Thread) time.Time { return inLocalZone(t, t.Host.Now()) }

func inLocalZone(t *def.Thread, now time.Time) time.Time {
	if location := object.State[localZone](t).location; location != nil {
		return now.In(location)
	}
	return now
}

func tzset(t *def.Thread) error {
	environ, err := ops.ImportAttr(t, "os", "environ")
	if err != nil {
		return err
	}
	setting, err := ops.CallMethod(t, environ, "get", t.Str("TZ"))
	if err != nil {
		return err
	}
	var location *time.Location
	if name, ok := setting.AsString(); ok {
		if location, err = zoneNamed(t, strings.TrimPrefix(name, ":")); err != nil {
			return err
		}
	}
	object.State[localZone](t).change(t, location)
	return nil
}

// zoneNamed returns the zone with a key such as Asia/Tokyo or a POSIX rule such as EST5EDT,M3.2.0,M11.1.0.
// Anything else is UTC, as in C.
func zoneNamed(t *def.Thread, name string) (*time.Location, error) {
	const longestRule = 256
	if location, err := zoneinfo.Load(t, name); location != nil || err != nil {
		return location, err
	}
	if len(name) > longestRule {
		return time.UTC, nil
	}
	// Go reads such a rule only as the last line of a TZif file. This one has two empty sections, each
	// of which declares one kind of time, UTC, and four bytes of names.
	section := "TZif2" + strings.Repeat("\x00", 15+4*4) + "\x00\x00\x00\x01" + "\x00\x00\x00\x04" + "\x00\x00\x00\x00\x00\x00" + "UTC\x00"
	location, err := time.LoadLocationFromTZData(name, []byte(section+section+"\n"+name+"\n"))
	if err != nil {
		return nil, t.ValueError("%v", err)
	}
	return location, nil
}
