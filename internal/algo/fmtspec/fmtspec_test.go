package fmtspec

import (
	"strings"
	"testing"

	"github.com/coil/coil/internal/algo/meter"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]Spec{
		"":             {Fill: " ", Precision: -1, Align: '>'},
		"06d":          {Fill: "0", Width: 6, Precision: -1, Align: '=', Type: 'd'},
		"<06":          {Fill: "0", Width: 6, Precision: -1, Align: '<'},
		"é^+z#09,.3_f": {Fill: "é", Width: 9, Precision: 3, Align: '^', Type: 'f', Sign: '+', Group: ',', FracGroup: '_', NoNegZero: true, Alternate: true},
		"٤٢":           {Fill: " ", Width: 42, Precision: -1, Align: '>'},
	} {
		if got, err := Parse(text, Float, "float"); err != nil || got != want {
			t.Errorf("Parse(%q) = %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"*^6":                  "*éab**",
		"05.2":                 "éa000",
		"é>999":                strings.Repeat("é", 997) + "ab",
		".":                    "Format specifier missing precision",
		",":                    "Cannot specify ',' with 's'.",
		",_":                   "Cannot specify both ',' and '_'.",
		"ss":                   "Invalid format specifier 'ss' for object of type 'str'",
		"d":                    "Unknown format code 'd' for object of type 'str'",
		"99999999999999999999": "Too many decimal digits in format string",
	} {
		spec, err := Parse(text, Text, "str")
		var got []byte
		if err == nil {
			got, err = spec.AppendText(meter.None{}, nil, "éab", 3, "str")
		}
		if err != nil {
			got = []byte(err.Error())
		}
		if string(got) != want {
			t.Errorf("format by %q = %q, want %q", text, got, want)
		}
	}
}
