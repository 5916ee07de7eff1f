package regex

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/algo/ustr"
)

var errSpent = errors.New("budget spent")

// budget is a meter with a total of steps and a largest allocation.
type budget struct{ steps, bytes int }

func (b *budget) Spend(steps int) error {
	if b.steps -= steps; b.steps < 0 {
		return errSpent
	}
	return nil
}

func (b *budget) Reserve(bytes int) error {
	if bytes > b.bytes {
		return errSpent
	}
	return nil
}

func mustCompile(t testing.TB, pattern string) *Regexp {
	t.Helper()
	re, err := Compile(meter.None{}, pattern, true, 0)
	if err != nil {
		t.Fatalf("%s: %v", pattern, err)
	}
	return re
}

func TestSearch(t *testing.T) {
	for _, c := range []struct{ pattern, subject, spans string }{
		{`abc`, "xabcx", "[1 4]"},
		{`(a|ab)(c|bcd)`, "abcd", "[0 4 0 1 1 4]"},
		{`(a*)*`, "aa", "[0 2 2 2]"},
		{`(a*)+?b`, "aab", "[0 3 0 2]"},
		{`(?:(a)|b)*`, "ab", "[0 2 0 1]"},
		{`(\w+) \1`, "an an", "[0 5 0 2]"},
		{`(?i)(é)\1`, "éÉ", "[0 4 0 2]"},
		{`(?i)[h-j]`, "İ", "[0 2]"},
		{`(?ia)k`, "\u212a", ""},
		{`(?<=é)x(?!y)`, "éxyéx", "[6 7]"},
		{`(?>a*)a`, "aaa", ""},
		{`(?:a|ab){2}+`, "aba", ""},
		{`(<)?x(?(1)>|!)`, "<x!", "[1 3 -1 -1]"},
		{`(?!(a))\w`, "ab", "[1 2 -1 -1]"},
		{`.{2,3}?c`, "ééécc", "[0 7]"},
		{`.*é`, "éaéa", "[0 5]"},
		{`(?m)^b$`, "a\nb\n", "[2 3]"},
		{`a\z`, "a\n", ""},
		{`\N{EM DASH}\B`, "—", "[0 3]"},
		{"(?x) a # b\n c", "ac", "[0 2]"},
	} {
		var m Matcher
		found, err := m.Find(meter.None{}, mustCompile(t, c.pattern), c.subject, 0, Search)
		got := ""
		if found {
			got = fmt.Sprint(m.Spans)
		}
		if err != nil || got != c.spans {
			t.Errorf("%s in %q: got %s, %v; want %s", c.pattern, c.subject, got, err, c.spans)
		}
	}
}

func TestErrors(t *testing.T) {
	for pattern, want := range map[string]string{
		`(a`:                       "missing ), unterminated subpattern at position 0",
		`a**`:                      "multiple repeat at position 2",
		`*\`:                       "bad escape (end of pattern) at position 1",
		`é[b-a]`:                   "bad character range b-a at position 2",
		`(?<=a*)`:                  "look-behind requires fixed-width pattern",
		`a(?i)`:                    "global flags not at the start of the expression at position 1",
		`a{4294967295}`:            ErrRepeatTooLarge.Error(),
		strings.Repeat("(", 10000): ErrTooDeep.Error(),
	} {
		if _, err := Compile(meter.None{}, pattern, true, 0); err == nil || err.Error() != want {
			t.Errorf("%.20s: got %v, want %s", pattern, err, want)
		}
	}
}

func TestTemplate(t *testing.T) {
	got, err := mustCompile(t, `(a)(?P<n>b)`).Template(meter.None{}, `\1\n\g<n>\-\101\g<0>`, true)
	if want := (Template{{"", 1}, {"\n", 2}, {`\-A`, 0}, {"", -1}}); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestCaseCyclesClose(t *testing.T) {
	for c := rune(0); c <= unicode.MaxRune; c++ {
		other := nextCase(c, true)
		for steps := 0; other != c; steps++ {
			if other = nextCase(other, true); steps > 4 {
				t.Fatalf("the cases of %U never lead back to it", c)
			}
		}
	}
}

func TestMeterStopsMatching(t *testing.T) {
	for _, c := range []struct {
		pattern, subject string
		limit            budget
	}{
		{`(\w+\s?)+$`, strings.Repeat("a", 60) + "!", budget{1e5, 1 << 30}},
		{`(?:){4000000000}`, "", budget{1 << 30, 1 << 16}},
		{`x`, strings.Repeat("a", 1<<20), budget{1e5, 1 << 30}},
	} {
		var m Matcher
		if _, err := m.Find(&c.limit, mustCompile(t, c.pattern), c.subject, 0, Search); err != errSpent {
			t.Errorf("%s: got %v, want the meter's error", c.pattern, err)
		}
	}
}

func TestLeadingRunIsLinear(t *testing.T) {
	var m Matcher
	if found, err := m.Find(&budget{1e5, 1 << 20}, mustCompile(t, `(\w+)@`), strings.Repeat("a", 1e5), 0, Search); found || err != nil {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestFindDoesNotAllocate(t *testing.T) {
	re := mustCompile(t, `([A-Z]\d+)-(?:x|(\d+))*`)
	var m Matcher
	if n := testing.AllocsPerRun(10, func() { _, _ = m.Find(meter.None{}, re, "ref A12-7", 0, Search) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// unanalyzed returns re without its start plan and its sets of next bytes.
func unanalyzed(re *Regexp) *Regexp {
	plain := *re
	plain.code, plain.start, plain.minWidth = slices.Clone(re.code), startPlan{}, 0
	for i := range plain.code {
		plain.code[i].next, plain.code[i].other = nil, nil
	}
	return &plain
}

// FuzzMatch checks that nothing panics, and that the shortcuts never change a result.
func FuzzMatch(f *testing.F) {
	for _, pattern := range []string{
		`(a|b)*?c`, `(?i)[^\W\d]+é`, `(?<!a)(?P<n>.){2,}+(?P=n)`, `(a)?(?(1)b|c*)\b$`, `(?x)(?>a* | b)(?=c)`, `\w*(?<=a)c`,
	} {
		f.Add(pattern, "abcé aac", true)
	}
	f.Fuzz(func(t *testing.T, pattern, subject string, text bool) {
		if text && !ustr.Valid(pattern+"."+subject) {
			return
		}
		re, err := Compile(&budget{1e6, 1 << 20}, pattern, text, 0)
		if err != nil {
			return
		}
		_, _ = re.Template(meter.None{}, subject, text)
		var fast, slow Matcher
		got, fastErr := fast.Find(&budget{1e5, 1 << 20}, re, subject, 0, Search)
		want, slowErr := slow.Find(&budget{1e5, 1 << 20}, unanalyzed(re), subject, 0, Search)
		if fastErr == nil && slowErr == nil && (got != want || got && !slices.Equal(fast.Spans, slow.Spans)) {
			t.Errorf("got %v %v, want %v %v", got, fast.Spans, want, slow.Spans)
		}
	})
}
