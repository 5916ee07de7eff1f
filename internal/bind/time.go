package bind

import (
	"math"
	"time"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// encodeDuration makes a timedelta, which counts whole microseconds.
func encodeDuration(t *Thread, d time.Duration) (Value, error) {
	return ops.CallImported(t, "datetime", "timedelta", object.Int(0), object.Int(0), object.Int(d.Microseconds()))
}

// encodeTime makes an aware datetime with a fixed offset.
func encodeTime(t *Thread, at time.Time) (Value, error) {
	if at.Year() < 1 || at.Year() > 9999 {
		return nothing, refuse(object.OverflowError, "year %d is out of range for datetime", at.Year())
	}
	_, offset := at.Zone()
	zone, err := ops.ImportAttr(t, "datetime", "UTC")
	if err == nil && offset != 0 {
		if zone, err = encodeDuration(t, time.Duration(offset)*time.Second); err == nil {
			zone, err = ops.CallImported(t, "datetime", "timezone", zone)
		}
	}
	if err != nil {
		return nothing, err
	}
	return ops.CallImported(t, "datetime", "datetime", object.Int(at.Year()), object.Int(int(at.Month())), object.Int(at.Day()),
		object.Int(at.Hour()), object.Int(at.Minute()), object.Int(at.Second()), object.Int(at.Nanosecond()/1000), zone)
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
	var n [7]int
	offset := object.None
	err := d.readInts(v, n[:3], "year", "month", "day")
	if err == nil && d.isA(v, "datetime", "datetime") {
		if err = d.readInts(v, n[3:], "hour", "minute", "second", "microsecond"); err == nil {
			offset, err = ops.CallMethod(d.t, v, "utcoffset")
		}
	}
	if err != nil {
		return time.Time{}, err
	}
	zone := time.UTC
	if offset.IsNone() {
		zone = d.Host.Now().Location()
	} else if east, err := d.duration(offset); err != nil {
		return time.Time{}, err
	} else if east != 0 {
		zone = time.FixedZone("", int(east/time.Second))
	}
	return time.Date(n[0], time.Month(n[1]), n[2], n[3], n[4], n[5], n[6]*1000, zone), nil
}
