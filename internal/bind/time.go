package bind

import (
	"math"
	"strings"
	"time"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib/datetime"
	"github.com/coil/coil/internal/stdlib/timemod"
	"github.com/coil/coil/internal/stdlib/zoneinfo"
)

// encodeDuration makes a timedelta, which counts whole microseconds.
func encodeDuration(t *Thread, d time.Duration) (Value, error) {
	return ops.CallImported(t, "datetime", "timedelta", object.Int(0), object.Int(0), object.Int(d.Microseconds()))
}

// encodeTime makes an aware datetime: in a ZoneInfo if the time's zone has a name in the IANA database,
// so that it follows summer time, and else at a fixed offset.
func encodeTime(t *Thread, at time.Time) (Value, error) {
	if at.Year() < 1 || at.Year() > 9999 {
		return nothing, refuse(object.OverflowError, "year %d is out of range for datetime", at.Year())
	}
	zone, repeated, err := encodeZone(t, at)
	if err != nil {
		return nothing, err
	}
	class, err := ops.ImportAttr(t, "datetime", "datetime")
	if err != nil {
		return nothing, err
	}
	args := []Value{object.Int(at.Year()), object.Int(int(at.Month())), object.Int(at.Day()),
		object.Int(at.Hour()), object.Int(at.Minute()), object.Int(at.Second()), object.Int(at.Nanosecond() / 1000), zone}
	if repeated {
		return t.CallWith(class, nothing, append(args, object.Int(1)), []*object.Str{foldName})
	}
	return t.Call(class, args...)
}

var foldName = object.SharedStr("fold")

// encodeZone also reports whether the zone's clocks showed that time once before.
func encodeZone(t *Thread, at time.Time) (zone Value, repeated bool, err error) {
	_, offset := at.Zone()
	start, end := at.ZoneBounds()
	name, fixed := at.Location().String(), start.IsZero() && end.IsZero()
	if !fixed && zoneinfo.Has(name) {
		_, before := start.Add(-time.Second).Zone()
		zone, err = ops.CallImported(t, "zoneinfo", "ZoneInfo", t.Str(name))
		return zone, !start.IsZero() && at.Sub(start) < time.Duration(before-offset)*time.Second, err
	}
	named := fixed && name != "" && name != "UTC" && name != "Local"
	if offset == 0 && !named {
		zone, err = ops.ImportAttr(t, "datetime", "UTC")
		return zone, false, err
	}
	east, err := encodeDuration(t, time.Duration(offset)*time.Second)
	if err == nil && named {
		zone, err = ops.CallImported(t, "datetime", "timezone", east, Text(t, name))
	} else if err == nil {
		zone, err = ops.CallImported(t, "datetime", "timezone", east)
	}
	return zone, false, err
}

// readInts fills in the int attributes of v with those names.
func (d *decoder) readInts(v Value, into []int, names ...string) error {
	for i, name := range names {
		attr, err := ops.GetAttr(d.t, v, d.t.Intern(name))
		if err == nil {
			into[i], err = ops.Int(d.t, attr)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) duration(v Value) (time.Duration, error) {
	if !d.isA(v, "datetime", "timedelta") {
		return 0, expected("timedelta", v)
	}
	var n [3]int
	if err := d.readInts(v, n[:], "days", "seconds", "microseconds"); err != nil {
		return 0, err
	}
	microseconds := (float64(n[0])*86400+float64(n[1]))*1e6 + float64(n[2])
	if math.Abs(microseconds) >= math.MaxInt64/1000 {
		return 0, refuse(object.OverflowError, "the timedelta is out of range for time.Duration")
	}
	return time.Duration(n[0])*24*time.Hour + time.Duration(n[1])*time.Second + time.Duration(n[2])*time.Microsecond, nil
}

// time takes a date or a naive datetime to be in the script's local zone, as Python does.
func (d *decoder) time(v Value) (time.Time, error) {
	if text, ok := v.AsString(); ok {
		at, err := time.Parse(time.RFC3339, text[:min(len(text), 64)])
		if err != nil {
			return at, refuse(object.ValueError, "%.40q is not a time in RFC 3339 form", text)
		}
		return at, nil
	}
	if !d.isA(v, "datetime", "date") {
		return time.Time{}, expected("datetime", v)
	}
	var n [8]int
	offset := object.None
	err := d.readInts(v, n[:3], "year", "month", "day")
	if err == nil && d.isA(v, "datetime", "datetime") {
		if err = d.readInts(v, n[3:], "hour", "minute", "second", "microsecond", "fold"); err == nil {
			offset, err = ops.CallMethod(d.t, v, "utcoffset")
		}
	}
	if err != nil {
		return time.Time{}, err
	}
	wall := time.Date(n[0], time.Month(n[1]), n[2], n[3], n[4], n[5], n[6]*1000, time.UTC)
	if offset.IsNone() {
		return onTheClocksOf(timemod.LocalZone(d.t), wall, n[7] != 0), nil
	}
	east, err := d.duration(offset)
	if err != nil {
		return time.Time{}, err
	}
	zone, err := d.zone(v, int(east/time.Second))
	if err != nil {
		return time.Time{}, err
	}
	return wall.Add(-east).In(zone), nil
}

// zone returns the location of an aware datetime that is so many seconds east of UTC.
func (d *decoder) zone(v Value, east int) (*time.Location, error) {
	t, name := d.t, ""
	tzinfo, err := ops.GetAttr(t, v, t.Intern("tzinfo"))
	switch {
	case err != nil:
		return nil, err
	case d.isA(tzinfo, "zoneinfo", "ZoneInfo"):
		if location := datetime.Location(tzinfo); location != nil {
			return location, nil
		}
	case d.isA(tzinfo, "datetime", "timezone"):
		given, err := ops.CallMethod(t, v, "tzname")
		if err != nil {
			return nil, err
		}
		if name, _ = given.AsString(); strings.HasPrefix(name, "UTC") { // it was given none
			name = ""
		}
	}
	if east == 0 && name == "" {
		return time.UTC, nil
	}
	return time.FixedZone(name, east), nil
}

// onTheClocksOf returns when a zone's clocks show wall, which is given as if in UTC. For a reading
// that is repeated or skipped, fold chooses the offset after the change; time.Date chooses either.
func onTheClocksOf(zone *time.Location, wall time.Time, fold bool) time.Time {
	// try reads wall with the offset that is in force so long after it.
	try := func(later time.Duration) (at time.Time, exists bool) {
		_, east := wall.Add(later).In(zone).Zone()
		at = wall.Add(-time.Duration(east) * time.Second).In(zone)
		_, actual := at.Zone()
		return at, actual == east
	}
	side := -24 * time.Hour
	if fold {
		side = -side
	}
	preferred, exists := try(side)
	if other, otherExists := try(-side); !exists && otherExists {
		return other
	}
	return preferred
}
