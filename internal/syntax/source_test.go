package syntax_test

import (
	"strings"
	"testing"

	"github.com/coil/coil/internal/syntax"
)

func decodeAndParse(data string) (*syntax.Module, error) {
	text, err := syntax.Decode("test.py", data)
	if err != nil {
		return nil, err
	}
	return parse(text)
}

func TestSavedFormsParseAlike(t *testing.T) {
	const plain = "if é:\n    x = '''a\nb'''\n"
	utf16 := func(high int) (data string) {
		for _, r := range "\uFEFF" + plain {
			var unit [2]byte
			unit[high], unit[1-high] = byte(r>>8), byte(r)
			data += string(unit[:])
		}
		return data
	}
	want := shape(mustParse(t, plain))
	for name, data := range map[string]string{
		"CRLF":             strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(plain, "\n", "\r"),
		"UTF-8 mark":       "\uFEFF" + plain,
		"UTF-16 BE":        utf16(0),
		"UTF-16 LE":        utf16(1),
		"Latin-1":          "#!/bin/python\n# -*- coding: latin-1 -*-\n" + strings.ReplaceAll(plain, "é", "\xe9"),
		"tabs":             strings.ReplaceAll(plain, "    ", "\t"),
		"form feed":        "\f\n\f" + plain,
		"joined lines":     strings.ReplaceAll(plain, "    ", "  \\\n\n  \\\n"),
		"no final newline": strings.TrimSpace(plain),
	} {
		if mod, err := decodeAndParse(data); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := shape(mod); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestBadTextNamesLineAndCause(t *testing.T) {
	for data, want := range map[string]string{
		"a\nb = '\xe9'":             `Non-UTF-8 code starting with '\xe9' on line 2`,
		"a\nb\x00":                  "null bytes",
		"a\nb =\u00a01":             "invalid non-printable character U+00A0",
		"a\nb = “c”":                "invalid character '“' (U+201C)",
		"\n# coding: klingon":       "unknown encoding: klingon",
		"\uFEFF\n# coding: latin-1": "with BOM",
		"# coding: ascii\n'\xe9'":   "'ascii' codec can't decode",
		"\xff\xfea\x00\n\x00b":      "truncated data",
	} {
		_, err := decodeAndParse(data)
		if e := syntaxError(t, data, err); e.Line != 2 || !strings.Contains(e.Msg, want) {
			t.Errorf("%q: got %v", data, e)
		}
	}
}
