// Package timefmt writes and reads times by strftime's directives, in the C locale.
//
// Writing follows the GNU C library, flags and widths included, so that a script prints the same on
// every platform.
package timefmt

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/coil/coil/internal/algo/meter"
)

// Fields is a time in parts, which need not agree with one another.
type Fields struct {
	Year, Month, Day     int
	Hour, Minute, Second int
	Weekday              int // Monday is 0
	YearDay              int // 1 January is 1
	Micro                int
	HasMicro             bool // if not, %f and %:z are not directives
	Offset               time.Duration
	HasOffset            bool
	Zone                 string
	Local                *time.Location // the zone that %s takes the time to be in, whatever its Offset; nil for UTC
}

// FieldsOf takes a time apart, down to the second.
func FieldsOf(at time.Time) Fields {
	year, month, day := at.Date()
	zone, offset := at.Zone()
	f := Fields{
		Year: year, Month: int(month), Day: day, Weekday: (int(at.Weekday()) + 6) % 7, YearDay: at.YearDay(),
		Offset: time.Duration(offset) * time.Second, HasOffset: true, Zone: zone,
	}
	f.Hour, f.Minute, f.Second = at.Clock()
	return f
}

// In returns the instant at which clocks in zone show f.
func (f *Fields) In(zone *time.Location) time.Time {
	return time.Date(f.Year, time.Month(f.Month), f.Day, f.Hour, f.Minute, f.Second, 0, zone)
}

// shorthand returns the format that a directive stands for, if it is an abbreviation.
func shorthand(verb byte) string {
	switch verb {
	case 'c':
		return "%a %b %e %H:%M:%S %-Y"
	case 'D', 'x':
		return "%m/%d/%y"
	case 'F':
		return "%Y-%m-%d"
	case 'r':
		return "%I:%M:%S %p"
	case 'R':
		return "%H:%M"
	case 'T', 'X':
		return "%H:%M:%S"
	}
	return ""
}

// A directive is %, flags, a width, E or O (which mean nothing in the C locale), and a verb.
type directive struct {
	pad         byte // '0', '_', '-', or zero for the verb's own padding
	upper, swap bool
	width       int
	verb        byte // zero if the format ends first
	length      int
}

const widestField = 1 << 30

func readDirective(format string) (d directive) {
	i := 1
	for ; i < len(format) && strings.IndexByte("0_-^#", format[i]) >= 0; i++ {
		switch flag := format[i]; flag {
		case '^':
			d.upper = true
		case '#':
			d.swap = true
		default:
			d.pad = flag
		}
	}
	for ; i < len(format) && isDigit(format[i]); i++ {
		d.width = min(d.width, widestField/10)*10 + int(format[i]-'0')
	}
	if i+1 < len(format) && (format[i] == 'E' || format[i] == 'O') && strings.IndexByte("cCdeHImMSuUVwWxXyY", format[i+1]) >= 0 {
		i++
	}
	if i < len(format) {
		d.verb = format[i]
		i++
	}
	d.length = i
	return d
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// Append appends f as format describes it. What is not a directive is copied.
func Append(m meter.Meter, dst []byte, format string, f *Fields) ([]byte, error) {
	start := len(dst)
	reserved := 0
	for {
		plain := strings.IndexByte(format, '%')
		if plain < 0 {
			return append(dst, format...), m.Spend(len(format) / 16)
		}
		dst, format = append(dst, format[:plain]...), format[plain:]
		d := readDirective(format)
		// Reserving the whole result each time it doubles shows the meter how large it has grown.
		if size := len(dst) - start + d.width + len(f.Zone); size > 2*reserved+64 {
			reserved = size
			if err := m.Reserve(2 * size); err != nil {
				return nil, err
			}
		}
		if err := m.Spend(4 + (plain+d.width)/16); err != nil {
			return nil, err
		}
		if f.HasMicro && strings.HasPrefix(format, "%:z") {
			dst, d.length = f.appendOffset(dst, ":"), len("%:z")
		} else if n, width, pad, ok := f.number(d); ok {
			dst = appendNumber(dst, n, width, pad, d)
		} else {
			dst = appendText(dst, f.text(d, format[:d.length]), d)
		}
		format = format[d.length:]
	}
}

// number returns the value of a numeric directive, and its usual width and padding.
func (f *Fields) number(d directive) (n int64, width int, pad byte, ok bool) {
	value, width, pad := 0, 2, byte('0')
	switch d.verb {
	case 'Y':
		value, width = f.Year, 4
	case 'C':
		value = (f.Year - modulo(f.Year, 100)) / 100
	case 'y':
		value = modulo(f.Year, 100)
	case 'G':
		value, _ = f.isoWeek()
		width = 4
	case 'g':
		value, _ = f.isoWeek()
		value = modulo(value, 100)
	case 'V':
		_, value = f.isoWeek()
	case 'm':
		value = f.Month
	case 'd', 'e':
		value = f.Day
	case 'j':
		value, width = f.YearDay, 3
	case 'H', 'k':
		value = f.Hour
	case 'I', 'l':
		value = (f.Hour+11)%12 + 1
	case 'M':
		value = f.Minute
	case 'S':
		value = f.Second
	case 'f':
		return int64(f.Micro), 6, pad, f.HasMicro && d.length == 2
	case 'u':
		value, width = f.Weekday+1, 1
	case 'w':
		value, width = (f.Weekday+1)%7, 1
	case 'U':
		value = (f.YearDay + 6 - (f.Weekday+1)%7) / 7
	case 'W':
		value = (f.YearDay + 6 - f.Weekday) / 7
	case 's':
		return f.In(cmp.Or(f.Local, time.UTC)).Unix(), 1, '_', true
	default:
		return 0, 0, 0, false
	}
	if d.verb == 'e' || d.verb == 'k' || d.verb == 'l' {
		pad = '_'
	}
	if !f.HasMicro && (width == 4 || d.verb == 'C') {
		width = 1 // only datetime pads early years
	}
	return int64(value), width, pad, true
}

func modulo(n, m int) int { return (n%m + m) % m }

// isoWeek relies on the Thursday of a week lying in the week's ISO year.
func (f *Fields) isoWeek() (year, week int) {
	thursday := time.Date(f.Year, 1, f.YearDay-f.Weekday+3, 0, 0, 0, 0, time.UTC)
	return thursday.Year(), (thursday.YearDay() + 6) / 7
}

// text returns the value of a directive that is not numeric, or source if it is unknown.
func (f *Fields) text(d directive, source string) string {
	var name string
	switch d.verb {
	case 'a', 'A':
		name = weekdayName(f.Weekday)
	case 'b', 'h', 'B':
		name = time.Month(f.Month).String()
	case 'p', 'P', 'Z':
		if name = f.Zone; d.verb != 'Z' {
			name = [2]string{"AM", "PM"}[f.Hour/12%2]
		}
		if d.swap || d.verb == 'P' {
			return strings.ToLower(name)
		}
		return name
	case 'z':
		return string(f.appendOffset(nil, ""))
	case 'n':
		return "\n"
	case 't':
		return "\t"
	case '%':
		return "%"
	default:
		if format := shorthand(d.verb); format != "" {
			expanded, _ := Append(meter.None{}, nil, format, f)
			return string(expanded)
		}
		return source
	}
	if d.verb >= 'a' {
		name = name[:3]
	}
	if d.swap {
		return strings.ToUpper(name)
	}
	return name
}

func weekdayName(sinceMonday int) string { return time.Weekday((sinceMonday + 1) % 7).String() }

func (f *Fields) appendOffset(dst []byte, colon string) []byte {
	if !f.HasOffset {
		return dst
	}
	sign, size := byte('+'), f.Offset.Abs()
	if f.Offset < 0 {
		sign = '-'
	}
	dst = appendNumber(append(dst, sign), int64(size/time.Hour), 2, '0', directive{})
	dst = appendNumber(append(dst, colon...), int64(size/time.Minute%60), 2, '0', directive{})
	if size%time.Minute != 0 && f.HasMicro {
		dst = appendNumber(append(dst, colon...), int64(size/time.Second%60), 2, '0', directive{})
	}
	if size%time.Second != 0 {
		dst = appendNumber(append(dst, '.'), (size % time.Second).Microseconds(), 6, '0', directive{})
	}
	return dst
}

func appendNumber(dst []byte, n int64, width int, pad byte, d directive) []byte {
	if d.pad == 0 {
		d.pad = pad
	}
	if d.pad != '-' {
		d.width = max(d.width, width)
	}
	var buffer [20]byte
	digits := strconv.AppendInt(buffer[:0], n, 10)
	return append(appendPadding(dst, d.width-len(digits), d.pad), digits...)
}

func appendText(dst []byte, text string, d directive) []byte {
	if d.upper && d.verb != 'P' && d.verb < 0x80 {
		text = strings.ToUpper(text)
	}
	return append(appendPadding(dst, d.width-len(text), d.pad), text...)
}

func appendPadding(dst []byte, n int, pad byte) []byte {
	if pad != '0' {
		pad = ' '
	}
	for range n {
		dst = append(dst, pad)
	}
	return dst
}
