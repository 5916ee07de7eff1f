package numfmt

import (
	"errors"
	"math"
	"math/rand"
	"strconv"
	"strings"
	"testing"

	"github.com/coil/coil/internal/algo/fmtspec"
	"github.com/coil/coil/internal/algo/meter"
)

func format(dst []byte, v any, text string) []byte {
	spec, _ := fmtspec.Parse(text, fmtspec.Float, "")
	switch v := v.(type) {
	case int:
		dst, _ = AppendInt(meter.None{}, dst, int64(v), &spec)
	case float64:
		dst, _ = AppendFloat(meter.None{}, dst, v, &spec)
	case complex128:
		dst, _ = AppendComplex(meter.None{}, dst, v, &spec)
	}
	return dst
}

func TestFormat(t *testing.T) {
	for _, c := range []struct {
		v          any
		spec, want string
	}{
		{-42, "06d", "-00042"}, {255, "#012_x", "0x0_0000_00ff"}, {255, "0=8,", "0,000,255"}, {65, "05c", "0000A"},
		{1234.56789, "020,.5_f", "0,000,001,234.567_89"}, {math.Inf(1), "010,", "0000000inf"},
		{1e16, "#", "1.e+16"}, {123.0, ".3", "1.23e+02"}, {123.0, ".4", "123.0"}, {0.0, ".0", "0e+00"},
		{-0.001, "z.1f", "0.0"}, {0.125, ".1%", "12.5%"}, {1e-5, "G", "1E-05"}, {100.0, "g", "100"},
		{1i, "#", "1.j"}, {1 + 1i, " ", "( 1+1j)"}, {1 - 1i, ">12.1f", "    1.0-1.0j"},
	} {
		if got := string(format(nil, c.v, c.spec)); got != c.want {
			t.Errorf("format(%v, %q) = %q, want %q", c.v, c.spec, got, c.want)
		}
	}
}

func TestCommonFormatsDoNotAllocate(t *testing.T) {
	buf := make([]byte, 0, 64)
	allocs := testing.AllocsPerRun(10, func() {
		format(buf, 12345, "06d")
		format(buf, 1234.5678, ",.2f")
		AppendRepr(buf, 0.1)
	})
	if allocs != 0 {
		t.Errorf("%v allocations, want 0", allocs)
	}
}

func TestTextRoundTrips(t *testing.T) {
	r := rand.New(rand.NewSource(1))
	for range 5000 {
		f := math.Float64frombits(r.Uint64() >> r.Intn(14))
		if f != f {
			continue
		}
		if got, ok := ParseFloat(Repr(f)); !ok || got != f {
			t.Fatalf("ParseFloat(%s) = %v", Repr(f), got)
		}
		if got, err := ParseHex(Hex(f)); err != nil || got != f {
			t.Fatalf("ParseHex(%s) = %v, %v", Hex(f), got, err)
		}
	}
	if got, _ := ParseFloat("1" + strings.Repeat("0", 200000) + "e-200000"); got != 1 {
		t.Errorf("a long spelling of 1 reads as %v", got)
	}
}

func TestRoundAgreesWithDecimalText(t *testing.T) {
	r := rand.New(rand.NewSource(2))
	for range 20000 {
		f, places := float64(r.Intn(1e7))/math.Pow10(r.Intn(7)), r.Intn(6)
		want, _ := strconv.ParseFloat(strconv.FormatFloat(f, 'f', places, 64), 64)
		if got := Round(f, places); got != want {
			t.Fatalf("Round(%v, %d) = %v, want %v", f, places, got, want)
		}
	}
}

func TestParseInt(t *testing.T) {
	for text, want := range map[string]int64{" -1_0 ": -10, "0x_fF": 255, "0_0": 0, "-9223372036854775808": math.MinInt64} {
		if got, large, err := ParseInt(meter.None{}, text, 0, 0); got != want || large != nil || err != nil {
			t.Errorf("ParseInt(%q) = %v, %v, %v", text, got, large, err)
		}
	}
	for _, text := range []string{"", "01", "1__0", "_1", "1_", "0x", "0x_", "- 1"} {
		if _, _, err := ParseInt(meter.None{}, text, 0, 0); !errors.Is(err, ErrSyntax) {
			t.Errorf("ParseInt(%q) gives error %v", text, err)
		}
	}
}

func BenchmarkFixed(b *testing.B) {
	buf := make([]byte, 0, 64)
	for b.Loop() {
		format(buf, 1234.5678, ".2f")
	}
}
