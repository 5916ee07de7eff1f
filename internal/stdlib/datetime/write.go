package datetime

import (
	"strings"
	"time"

	"github.com/coil/coil/internal/algo/timefmt"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib/timemod"
)

// appendPairs appends numbers below 100 in two digits each, with sep between them unless it is zero.
func appendPairs(text []byte, sep byte, numbers ...int) []byte {
	for i, n := range numbers {
		if i > 0 && sep != 0 {
			text = append(text, sep)
		}
		text = append(text, byte('0'+n/10), byte('0'+n%10))
	}
	return text
}

func (c civil) appendISO(text []byte) []byte {
	return appendPairs(appendPairs(text, 0, int(c.year/100)), '-', int(c.year%100), int(c.month), int(c.day))
}

const clockLength = len("HH:MM:SS.ffffff")

// appendClock appends all clockLength bytes of a time of day.
func appendClock(text []byte, micros int64) []byte {
	n := clock{micros: micros}.parts()
	return appendPairs(append(appendPairs(text, ':', n[:3]...), '.'), 0, n[3]/10000, n[3]/100%100, n[3]%100)
}

// autoLength leaves out a fraction that is zero.
func autoLength(micros int64) int {
	if micros%second == 0 {
		return len("HH:MM:SS")
	}
	return clockLength
}

// appendOffset appends +HH:MM, with seconds and a fraction only if it has them.
func appendOffset(text []byte, micros int64) []byte {
	sign := byte('+')
	if micros < 0 {
		sign, micros = '-', -micros
	}
	length := autoLength(micros)
	if micros%minute == 0 {
		length = len("HH:MM")
	}
	return appendClock(append(text, sign), micros)[:len(text)+1+length]
}

func isoText(t *thread, d *datetime, sep, timespec string) (value, error) {
	text := make([]byte, 0, 48)
	if d.hasDate() {
		text = append(d.appendISO(text), sep...)
	}
	end := len(text)
	switch timespec {
	case "auto":
		end += autoLength(d.micros)
	case "hours":
		end += len("HH")
	case "minutes":
		end += len("HH:MM")
	case "seconds":
		end += len("HH:MM:SS")
	case "milliseconds":
		end += len("HH:MM:SS.fff")
	case "microseconds":
		end += clockLength
	default:
		return nothing, t.ValueError("Unknown timespec value")
	}
	text = appendClock(text, d.micros)[:end]
	offset, isAware, err := d.offset(t)
	if isAware {
		text = appendOffset(text, offset)
	}
	return t.StrFromBytes(text), err
}

func ctime(t *thread, f timefmt.Fields) (value, error) {
	return timemod.Format(t, "%a %b %e %H:%M:%S %Y", &f)
}

// strftime asks d's zone only what the format may need. A time is taken to be on 1 January 1900.
func strftime(t *thread, d *datetime, format value) (_ value, err error) {
	layout, ok := format.AsString()
	if !ok {
		return nothing, t.TypeError("strftime() argument 1 must be str, not %s", format.TypeName())
	}
	on := d.civil
	if !d.hasDate() {
		on = civil{693_596, 1900, 1, 1}
	}
	f := on.fields(d.micros)
	if d.zone != nil && strings.Contains(layout, "z") {
		var offset int64
		if offset, f.HasOffset, err = d.offset(t); err != nil {
			return nothing, err
		}
		f.Offset = time.Duration(offset) * time.Microsecond
	}
	if d.zone != nil && strings.Contains(layout, "Z") {
		name, err := d.zoneName(t)
		if err != nil {
			return nothing, err
		}
		f.Zone, _ = name.AsString()
	}
	return timemod.Format(t, layout, &f)
}

func formatBySpec(t *thread, self value, spec *object.Str) (value, error) {
	if spec.Len() > 0 {
		return ops.CallMethod(t, self, "strftime", spec.Value())
	}
	text, err := ops.Str(t, self)
	return text.Value(), err
}
