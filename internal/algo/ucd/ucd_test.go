package ucd

import "testing"

func TestNamesRoundTrip(t *testing.T) {
	for r, name := range map[rune]string{
		'a': "LATIN SMALL LETTER A", '—': "EM DASH", '한': "HANGUL SYLLABLE HAN",
		'中': "CJK UNIFIED IDEOGRAPH-4E2D", '🐍': "SNAKE",
	} {
		if got := Name(r); got != name {
			t.Errorf("Name(%U) = %q, want %q", r, got, name)
		}
		if got, ok := Lookup(name); !ok || got != r {
			t.Errorf("Lookup(%q) = %U, %v", name, got, ok)
		}
	}
	for _, name := range []string{"", "<control>", "NO SUCH THING", "CJK UNIFIED IDEOGRAPH-41"} {
		if r, ok := Lookup(name); ok {
			t.Errorf("Lookup(%q) found %U", name, r)
		}
	}
}

func TestProperties(t *testing.T) {
	if half, _ := Numeric('½'); half != 0.5 {
		t.Errorf("Numeric(½) = %v", half)
	}
	if got := Category('A') + Category(0x10ffff) + EastAsianWidth('中') + Bidirectional('א'); got != "LuCnWR" {
		t.Errorf("got %q", got)
	}
}
