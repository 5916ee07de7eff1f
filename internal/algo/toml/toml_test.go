package toml

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/coil/coil/internal/algo/meter"
)

func show(v Value) string {
	var parts []string
	switch v := v.(type) {
	case *Table:
		for _, key := range v.Keys {
			parts = append(parts, key+":"+show(v.Values[key]))
		}
		return "{" + strings.Join(parts, " ") + "}"
	case *Array:
		for _, item := range v.Items {
			parts = append(parts, show(item))
		}
		return fmt.Sprint(parts)
	}
	return fmt.Sprint(v)
}

var cases = map[string]string{
	"a.b = 0x1_f # c\n'd' = [1.5e3, {e=true},\n]": "{a:{b:0x1_f} d:[1.5e3 {e:true}]}",
	"[[a]]\nx=1\n[a.b]\n[[a]]":                    "{a:[{x:1 b:{}} {}]}",
	"[a.b]\n[a]\nc=-inf":                          "{a:{b:{} c:-inf}}",
	"a=\"\"\"\nx\\ \n y\\u00e9\"\"\"\"":           `{a:xyé"}`,
	"a=1979-05-27 07:32:00.5-01:30":               "{a:{true true true 1979 5 27 7 32 0 500000 -90}}",
	"[a]\n[a]":                                    "Cannot declare ('a',) twice",
	"a={b=1}\na.c=1":                              "Cannot mutate immutable namespace ('a',)",
	"[a.b]\n[a]\nb.y=1":                           "Cannot redefine namespace ('a', 'b')",
	"a=1979-02-30":                                "Invalid date or datetime",
	"a=" + strings.Repeat("[", 2*MaxDepth):        ErrTooDeep.Error(),
}

func TestParse(t *testing.T) {
	for src, want := range cases {
		table, err := Parse(meter.None{}, src)
		got := fmt.Sprint(err)
		if err == nil {
			got = show(table)
		}
		if got != want {
			t.Errorf("%.40q: got %s, want %s", src, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for src := range cases {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		_, err := Parse(meter.None{}, src)
		if fault, ok := errors.AsType[*Error](err); ok && fault.Offset > len(src) {
			t.Errorf("offset %d is outside the document", fault.Offset)
		}
	})
}
