package timefmt

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/coil/coil/internal/algo/meter"
)

func TestAppend(t *testing.T) {
	f := FieldsOf(time.Date(5, 1, 2, 15, 4, 9, 0, time.FixedZone("XT", -(3*3600+30*60+7))))
	f.Micro, f.HasMicro = 120, true
	for format, want := range map[string]string{
		"%Y|%C|%G|%F|%y|%-Y":    "0005|00|0004|0005-01-02|05|5",
		"%c":                    "Sun Jan  2 15:04:09 5",
		"%10d|%_m|%-d|%e|%l|%j": "0000000002| 1|2| 2| 3|002",
		"%^a|%#b|%10B|%010B":    "SUN|JAN|   January|000January",
		"%p|%P|%#p|%r":          "PM|pm|pm|03:04:09 PM",
		"%U|%W|%V|%u|%w":        "01|00|53|7|0",
		"%f|%z|%:z|%Z":          "000120|-033007|-03:30:07|XT",
		"%Q|%E|%Ey|%%|%é|%":     "%Q|%E|05|%|%é|%",
	} {
		if got, err := Append(meter.None{}, nil, format, &f); err != nil || string(got) != want {
			t.Errorf("%q gave %q, %v; want %q", format, got, err, want)
		}
	}
}

func TestParseReadsWhatAppendWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	formats := []string{"%Y%m%d%H%M%S", "%c", "%G-%V-%u %T", "%Y %U %a %r", "%Y %W %w %X", "%j 100%% %Y %l%P %M %S"}
	for range 2000 {
		want := time.Unix(random.Int64N(1<<37), 0).UTC()
		f, format := FieldsOf(want), formats[random.IntN(len(formats))]
		text, _ := Append(meter.None{}, nil, format, &f)
		if got, err := Parse(meter.None{}, string(text), format); err != nil || !got.In(time.UTC).Equal(want) {
			t.Fatalf("%q by %q gave %+v, %v", text, format, got, err)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for _, c := range [][3]string{
		{"x", "%Y", ErrMismatch.Error()},
		{"2024x", "%Y", "unconverted data remains: x"},
		{"1", "%Q", "bad directive %Q"},
		{"1 1", "%d %e", "directive '%d' occurs twice in the format"},
		{"2023-02-30", "%Y-%m-%d", "day 30 must be in range 1..28 for month 2 in year 2023"},
		{"2023 53 1", "%G %V %u", "Invalid week: 53"},
		{"+01:0000", "%z", "Inconsistent use of : in +01:0000"},
	} {
		if _, err := Parse(meter.None{}, c[0], c[1]); err == nil || err.Error() != c[2] {
			t.Errorf("%q by %q gave %v; want %s", c[0], c[1], err, c[2])
		}
	}
}

type smallMeter struct{ meter.None }

var errTooLarge = errors.New("too large")

func (smallMeter) Reserve(bytes int) error {
	if bytes > 1<<16 {
		return errTooLarge
	}
	return nil
}

func TestAppendReservesItsResult(t *testing.T) {
	f := FieldsOf(time.Unix(0, 0).UTC())
	for _, format := range []string{"%99999999999999999999d", strings.Repeat("%1000Y", 1000)} {
		if _, err := Append(smallMeter{}, nil, format, &f); !errors.Is(err, errTooLarge) {
			t.Errorf("%.24q gave %v", format, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("2024-01-02 +01:00 %", "%Y-%m-%d %z %%")
	f.Fuzz(func(t *testing.T, text, format string) {
		if got, err := Parse(meter.None{}, text, format); err == nil && (got.Month < 1 || got.Month > 12) {
			t.Errorf("month %d", got.Month)
		}
	})
}
