package coil_test

import (
	"math"
	"math/big"
	"testing"
	"time"

	"github.com/coil/coil"
)

// cents has the methods of shopspring's Decimal.
type cents struct{ n int64 }

func (c cents) Coefficient() *big.Int { return big.NewInt(c.n) }
func (cents) Exponent() int32         { return -2 }
func (c cents) MarshalJSON() ([]byte, error) {
	return []byte(`"` + big.NewRat(c.n, 100).FloatString(2) + `"`), nil
}

func (c *cents) UnmarshalText(text []byte) error {
	var r big.Rat
	err := r.UnmarshalText(text)
	c.n = r.Mul(&r, big.NewRat(100, 1)).Num().Int64()
	return err
}

type salary struct{ cents }

func (salary) MarshalJSON() ([]byte, error) { return []byte(`"***"`), nil }

type decomposed struct{ Form byte }

func (d *decomposed) Decompose([]byte) (form byte, negative bool, coefficient []byte, exponent int32) {
	return d.Form, true, []byte{1, 0}, -1
}

type word struct{}

func (word) Coef() uint64   { return 250 }
func (word) Scale() int     { return 2 }
func (word) String() string { return "2.50" }

func TestGoNumbersAreNumbers(t *testing.T) {
	for _, c := range []struct {
		value any
		want  string
	}{
		{big.NewFloat(19.5), "Decimal('19.5')"}, {big.NewFloat(math.Inf(-1)), "Decimal('-Infinity')"}, {big.NewRat(-1, 3), "Fraction(-1, 3)"},
		{new(big.Rat), "Fraction(0, 1)"}, {cents{150}, "Decimal('1.50')"}, {struct{ cents }{cents{150}}, "Decimal('1.50')"}, {salary{cents{1}}, "'***'"},
		{decomposed{}, "Decimal('-25.6')"}, {&decomposed{1}, "Decimal('-Infinity')"}, {word{}, "Decimal('2.50')"},
	} {
		shows(t, newInstance(t, globals{"v": c.value}), [2]string{"v", c.want})
	}
	shows(t, newInstance(t, globals{
		"float": func(f *big.Float) *big.Float { return f }, "rat": func(r *big.Rat) *big.Rat { return r }, "cents": func(c cents) cents { return c },
	}),
		[2]string{"from decimal import Decimal; from fractions import Fraction; rat(Fraction(1, 3)), cents(Decimal('1.5'))", "(Fraction(1, 3), Decimal('1.50'))"},
		[2]string{"float(Decimal('1.2345678901234567890123456789')), float(Decimal('inf'))", "(Decimal('1.2345678901234567890123456789'), Decimal('Infinity'))"},
		[2]string{"float(Decimal('1e99999999'))", "OverflowError: float(): the big.Float is too large to convert"},
		[2]string{"cents([])", "TypeError: cents() argument 1: expected a number, got list"},
	)
}

func TestATimeKeepsItsZone(t *testing.T) {
	zone, err := time.LoadLocation("America/New_York")
	must(t, err)
	first := time.Date(2024, 11, 3, 5, 30, 0, 0, time.UTC).In(zone) // 1:30, which comes again
	py := newInstance(t, globals{
		"noon": time.Date(2024, 3, 9, 12, 0, 0, 0, zone), "twice": []time.Time{first, first.Add(time.Hour)},
		"fixed": time.Date(2024, 7, 1, 0, 0, 0, 0, time.FixedZone("CET", 3600)),
		"show":  func(at time.Time) string { return at.Format("15:04 -07 ") + at.Location().String() },
	}, coil.WithClock(coil.SystemClock(zone)))
	shows(t, py,
		[2]string{"from datetime import *; (noon + timedelta(days=1)).isoformat(), noon.tzinfo.key", "('2024-03-10T12:00:00-04:00', 'America/New_York')"},
		[2]string{"[(at.fold, at.strftime('%H:%M%z')) for at in twice]", "[(0, '01:30-0400'), (1, '01:30-0500')]"},
		[2]string{"fixed.strftime('%z %Z'), show(fixed)", "('+0100 CET', '00:00 +01 CET')"},
		[2]string{"[show(at) for at in twice]", "['01:30 -04 America/New_York', '01:30 -05 America/New_York']"},
		[2]string{"[show(datetime(2024, 11, 3, 1, 30, fold=fold))[:9] for fold in (0, 1)]", "['01:30 -04', '01:30 -05']"},
		[2]string{"[show(datetime(2024, 3, 10, 2, 30, fold=fold))[:9] for fold in (0, 1)]", "['03:30 -04', '01:30 -05']"},
		[2]string{"[show(datetime(2024, 3, 10, 12, fold=fold))[:9] for fold in (0, 1)]", "['12:00 -04', '12:00 -04']"},
		[2]string{"import os, time; os.environ['TZ'] = 'Asia/Tokyo'; time.tzset(); show(datetime(2024, 3, 10, 12))", "'12:00 +09 Asia/Tokyo'"},
	)
}

func TestAMapArrivesInOneOrder(t *testing.T) {
	day := func(n int) time.Time { return time.Date(2030, 1, n, 0, 0, 0, 0, time.UTC) }
	for range 10 {
		shows(t, newInstance(t, globals{
			"pointers": map[*int]int{new(3): 0, new(1): 0, nil: 0, new(2): 0},
			"mixed":    map[any]int{"a": 0, 10: 0, 9: 0, nil: 0, [1][1]int{{1}}: 0, 2.5: 0},
			"days":     map[time.Time]int{day(10): 10, day(9): 9, day(20): 20},
		}), [2]string{"list(pointers), list(mixed), list(days.values())", "([None, 1, 2, 3], [None, ((1,),), 2.5, 9, 10, 'a'], [9, 10, 20])"})
	}
	for _, lossy := range []any{
		map[any]int{1: 0, int64(1): 1}, map[*int]int{new(1): 0, new(1): 1}, map[string]int{"\xfe": 0, "\xff": 1}, map[float64]int{math.NaN(): 0, math.NaN(): 1},
	} {
		wantError(t, coil.New().Set("v", lossy), "two keys of the map")
	}
	wantError(t, mustRun(t, coil.New(), "import decimal; {'1': 0, decimal.Decimal(1): 1}").Decode(new(map[string]int)), "another key is the same")
}
