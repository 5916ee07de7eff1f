package timemod

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/coil/coil/internal/algo/timefmt"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func calendarMembers() []def.Member {
	return []def.Member{
		def.Class(structTimeType),
		def.Func1("gmtime(seconds=None, /)", gmtime),
		def.Func1("localtime(seconds=None, /)", localtime),
		def.Func1("mktime(tuple, /)", mktime),
		def.Func1("asctime(tuple=..., /)", asctime),
		def.Func1("ctime(seconds=None, /)", ctime),
		def.Func2("strftime(format, tuple=..., /)", strftime),
		def.Func2("strptime(string, format='%a %b %d %H:%M:%S %Y', /)", strptime),
		def.Proc0("tzset()", tzset),
	}
}

// seasons returns a time of this year in the local zone's standard time, and one in its summer time if it has any.
func seasons(t *def.Thread) (standard, summer timefmt.Fields) {
	now := inLocalZone(t, t.Host.Lately())
	standard = timefmt.FieldsOf(time.Date(now.Year(), time.January, 1, 0, 0, 0, 0, now.Location()))
	summer = timefmt.FieldsOf(time.Date(now.Year(), time.July, 1, 0, 0, 0, 0, now.Location()))
	if standard.Offset > summer.Offset {
		return summer, standard
	}
	return standard, summer
}

func describeZone(t *def.Thread, m *object.Module) {
	standard, summer := seasons(t)
	m.Dict.SetName(t, "timezone", object.Int64(int64(-standard.Offset/time.Second)))
	m.Dict.SetName(t, "altzone", object.Int64(int64(-summer.Offset/time.Second)))
	m.Dict.SetName(t, "daylight", object.Int(flag(standard.Offset != summer.Offset)))
	m.Dict.SetName(t, "tzname", t.Tuple(t.Str(standard.Zone), t.Str(summer.Zone)))
}

func flag(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Instant returns the local time at a timestamp, or now for None.
func Instant(t *def.Thread, timestamp def.Value) (time.Time, error) {
	if timestamp.IsNone() {
		return localNow(t), nil
	}
	const secondsPerYear = 31_556_952
	s, err := secondsOf(t, timestamp)
	switch {
	case err != nil:
		return time.Time{}, err
	case math.Abs(s) >= math.MaxInt64:
		return time.Time{}, t.Raise(object.OverflowError, "timestamp out of range for platform time_t")
	case math.Abs(s) >= secondsPerYear*(math.MaxInt32-1970):
		return time.Time{}, osError(t, 75, "Value too large for defined data type")
	}
	return time.Unix(int64(math.Floor(s)), 0).In(LocalZone(t)), nil
}

func gmtime(t *def.Thread, timestamp def.Value) (*structTime, error) {
	at, err := Instant(t, timestamp)
	f := timefmt.FieldsOf(at.UTC())
	f.Zone = "GMT"
	return newStructTime(t, &f, 0), err
}

func localtime(t *def.Thread, timestamp def.Value) (*structTime, error) {
	at, err := Instant(t, timestamp)
	f := timefmt.FieldsOf(at)
	return newStructTime(t, &f, flag(at.IsDST())), err
}

func mktime(t *def.Thread, tuple def.Value) (float64, error) {
	f, dst, err := unpack(t, "mktime", tuple)
	if err != nil {
		return 0, err
	}
	at := f.In(LocalZone(t))
	if dst >= 0 && (dst > 0) != at.IsDST() { // the caller's word on summer time wins
		at = f.In(time.UTC).Add(-season(t, dst).Offset)
	}
	return float64(at.Unix()), nil
}

func season(t *def.Thread, dst int) timefmt.Fields {
	standard, summer := seasons(t)
	if dst > 0 {
		return summer
	}
	return standard
}

// printable returns the fields of a time tuple, or of the local time if there is none.
func printable(t *def.Thread, function string, tuple def.Value) (timefmt.Fields, error) {
	if tuple.IsNothing() {
		return timefmt.FieldsOf(localNow(t)), nil
	}
	f, dst, err := unpack(t, function, tuple)
	if err != nil {
		return f, err
	}
	if dst >= 0 {
		if f.Zone == "" {
			f.Zone = season(t, dst).Zone
		}
		f.HasOffset = true
	}
	return f, normalize(t, &f)
}

// Format writes f by the directives of strftime in layout.
func Format(t *def.Thread, layout string, f *timefmt.Fields) (def.Value, error) {
	if strings.Contains(layout, "s") {
		f.Local = LocalZone(t)
	}
	var buffer [64]byte
	text, err := timefmt.Append(t, buffer[:0], layout, f)
	if err != nil {
		return def.Value{}, err
	}
	return t.StrFromBytes(text), nil
}

func asctime(t *def.Thread, tuple def.Value) (def.Value, error) {
	f, err := printable(t, "asctime", tuple)
	if err != nil {
		return def.Value{}, err
	}
	return Format(t, "%c", &f)
}

func ctime(t *def.Thread, timestamp def.Value) (def.Value, error) {
	at, err := Instant(t, timestamp)
	if err != nil {
		return def.Value{}, err
	}
	f := timefmt.FieldsOf(at)
	return Format(t, "%c", &f)
}

func strftime(t *def.Thread, layout string, tuple def.Value) (def.Value, error) {
	f, err := printable(t, "strftime", tuple)
	if err != nil {
		return def.Value{}, err
	}
	return Format(t, layout, &f)
}

// Parse reads subject by the directives of strptime in layout.
func Parse(t *def.Thread, subject, layout def.Value) (f timefmt.Fields, err error) {
	var texts [2]string
	for i, v := range [2]def.Value{subject, layout} {
		var ok bool
		if texts[i], ok = v.AsString(); !ok {
			return f, t.TypeError("strptime() argument %d must be str, not %s", i+1, v.TypeName())
		}
	}
	var zones []string
	if strings.Contains(texts[1], "Z") {
		zones = []string{season(t, 0).Zone, season(t, 1).Zone}
	}
	if f, err = timefmt.Parse(t, texts[0], texts[1], zones...); err != nil {
		err = parseError(t, err, subject, layout)
	}
	return f, err
}

func parseError(t *def.Thread, err error, subject, layout def.Value) error {
	var quoted [2]*object.Str
	for i, v := range [2]def.Value{subject, layout} {
		var failed error
		if quoted[i], failed = ops.Repr(t, v); failed != nil {
			return failed
		}
	}
	if errors.Is(err, timefmt.ErrMismatch) {
		err = timefmt.Error(fmt.Sprintf("time data %s does not match format %s", quoted[0], quoted[1]))
	} else if bad, ok := errors.AsType[*timefmt.FormatError](err); ok && bad.Verb == "" {
		err = timefmt.Error(fmt.Sprintf("stray %% in format %s", quoted[1]))
	} else if ok {
		err = timefmt.Error(fmt.Sprintf("'%s' is a bad directive in format %s", bad.Verb, quoted[1]))
	}
	if fault, ok := errors.AsType[timefmt.Error](err); ok {
		return t.ValueError("%s", string(fault))
	}
	return err
}

func strptime(t *def.Thread, subject, layout def.Value) (*structTime, error) {
	f, err := Parse(t, subject, layout)
	dst := -1
	if f.Zone != "" {
		standard, summer := seasons(t)
		dst = flag(summer.Zone != standard.Zone && strings.EqualFold(f.Zone, summer.Zone))
	}
	return newStructTime(t, &f, dst), err
}
