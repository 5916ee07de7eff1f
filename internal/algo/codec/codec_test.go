package codec

import (
	"errors"
	"testing"

	"github.com/coil/coil/internal/algo/meter"
)

func mustLookup(t *testing.T, name string) Codec {
	t.Helper()
	c, ok := Lookup(name)
	if !ok {
		t.Fatalf("no codec %q", name)
	}
	return c
}

func TestConvertsBothWaysAndInPieces(t *testing.T) {
	for _, test := range []struct{ codec, handler, text, data string }{
		{"UTF8", "strict", "é🐍", "é🐍"},
		{"utf-8", "surrogateescape", "a\xed\xb3\xbf", "a\xff"},
		{"utf-8", "surrogatepass", "\xed\xa0\x80", "\xed\xa0\x80"},
		{"utf_8_sig", "strict", "é", "\xef\xbb\xbfé"},
		{"latin-1", "strict", "é", "\xe9"},
		{"windows-1252", "strict", "€", "\x80"},
		{"latin2", "strict", "\u0081ł", "\x81\xb3"},
		{"utf-16", "strict", "a🐍", "\xff\xfea\x00\x3d\xd8\x0d\xdc"},
		{"utf-32-be", "strict", "a", "\x00\x00\x00a"},
		{"unicode_escape", "strict", "\n\\é€🐍", `\n\\\xe9\u20ac\U0001f40d`},
	} {
		c, handler := mustLookup(t, test.codec), Errors{Name: test.handler}
		if data, err := c.Encode(meter.None{}, test.text, handler); err != nil || data != test.data {
			t.Errorf("%s: encoded %q as %q, %v", test.codec, test.text, data, err)
		}
		decoder, text, from := c.NewDecoder(), "", 0
		for to := range len(test.data) + 1 {
			piece, used, err := decoder.Decode(meter.None{}, test.data[from:to], handler, to == len(test.data))
			if err != nil {
				t.Fatalf("%s: %v", test.codec, err)
			}
			text, from = text+piece, from+used
		}
		if text != test.text {
			t.Errorf("%s: decoded %q as %q", test.codec, test.data, text)
		}
	}
}

func TestDecodeErrorCoversTheLongestValidPrefix(t *testing.T) {
	_, err := UTF8().Decode(meter.None{}, "ab\xf0\x9f\x90x", Errors{})
	var fault *Error
	if !errors.As(err, &fault) || fault.Start != 2 || fault.End != 5 || fault.Reason != "invalid continuation byte" {
		t.Errorf("got %v", err)
	}
}

// FuzzTables checks that whatever a table decodes, it can encode, and that this decodes to the same text.
func FuzzTables(f *testing.F) {
	f.Add("a\x93\xfa\x8f\xb0\xa1\x81\x30\x81\x30\x94\x39\xfc\x36\xe3\x32\x9a\x36\xff")
	f.Fuzz(func(t *testing.T, data string) {
		for _, name := range []string{"cp932", "euc_jp", "gb18030", "cp949", "cp950", "cp037", "mac_arabic"} {
			c := mustLookup(t, name)
			text, _ := c.Decode(meter.None{}, data, Errors{Name: "ignore"})
			encoded, err := c.Encode(meter.None{}, text, Errors{})
			if again, _ := c.Decode(meter.None{}, encoded, Errors{}); err != nil || again != text {
				t.Errorf("%s: %q became %q, %v", name, text, again, err)
			}
		}
	})
}
