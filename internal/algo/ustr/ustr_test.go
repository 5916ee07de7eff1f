package ustr

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/coil/coil/internal/algo/meter"
)

func TestEveryCodePointRoundTrips(t *testing.T) {
	for r := rune(0); r <= unicode.MaxRune; r += 1 + r>>12 {
		s := "padding!" + FromRune(r)
		first, size := Decode(s[8:])
		last, lastSize := DecodeLast(s)
		if first != r || last != r || size != len(s)-8 || lastSize != size || Count(s+s) != 18 || !Valid(s) {
			t.Fatalf("%U does not round-trip", r)
		}
	}
}

func TestConversions(t *testing.T) {
	for _, test := range []struct{ got, want string }{
		{Upper("straße"), "STRASSE"},
		{Lower("ΟΔΟΣ ΣΑ"), "οδος σα"},
		{Casefold("Maße"), "masse"},
		{Title("they're ǆ"), "They'Re ǅ"},
		{Capitalize("ﬁNE"), "Fine"},
		{Swapcase("aÉ1"), "Aé1"},
		{Quote("it's\n\xed\xa0\x80é\u200b"), `"it's\n\ud800é\u200b"`},
		{QuoteBytes("'\"\xff"), `b'\'"\xff'`},
		{EscapeNonASCII("é🐍"), `\xe9\U0001f40d`},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}

func TestLongNeedles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var b strings.Builder
		for range 300 {
			b.WriteByte("aaaaaaaaaaaaaaaaaaaaaaab"[random.IntN(24)])
		}
		s, from := b.String(), random.IntN(200)
		sub := s[from:from+longNeedle] + "ab"[random.IntN(2):]
		first, _ := Index(meter.None{}, s, sub)
		last, _ := LastIndex(meter.None{}, s, sub)
		if first != strings.Index(s, sub) || last != strings.LastIndex(s, sub) {
			t.Fatalf("found %q in %q at %d and %d", sub, s, first, last)
		}
	}
}

func TestTwoWaySearchOnEveryShortText(t *testing.T) {
	spell := func(n int64) string { return strconv.FormatInt(n, 2)[1:] }
	for a := int64(2); a < 1<<7; a++ {
		for b := int64(2); b < 1<<11; b++ {
			s, sub := spell(b), spell(a)
			first, _ := searchLong(meter.None{}, s, sub, false)
			last, _ := searchLong(meter.None{}, s, sub, true)
			if first != strings.Index(s, sub) || last != strings.LastIndex(s, sub) {
				t.Fatalf("found %q in %q at %d and %d", sub, s, first, last)
			}
		}
	}
}
