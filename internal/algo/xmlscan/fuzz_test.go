package xmlscan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/coil/coil/internal/algo/meter"
)

// transcript parses doc in pieces of that size. Text is joined, since pieces may split it anywhere.
func transcript(doc string, size int, namespaces bool) (string, error) {
	var latin1 [256]rune
	for i := range latin1 {
		latin1[i] = rune(i)
	}
	p := New(Options{
		Namespaces: namespaces, Separator: " ", ParamEntities: 1, Eager: size == 1,
		Charmap: func(string) (*[256]rune, error) { return &latin1, nil },
	})
	p.Expansion.Threshold = 1 << 14
	var out strings.Builder
	for final := false; !final; {
		piece := doc[:min(size, len(doc))]
		doc = doc[len(piece):]
		final = doc == ""
		if err := p.Feed(meter.None{}, piece, final); err != nil {
			return "", err
		}
		for {
			event, err := p.Next(meter.None{})
			if err != nil {
				return "", err
			}
			if event == nil {
				break
			}
			if out.WriteString(event.Text); event.Kind != Text && event.Kind != Other {
				fmt.Fprint(&out, event.Kind, event.Attributes, len(event.Args), p.Position())
			}
		}
	}
	return out.String(), nil
}

// FuzzPieces checks that how a document is cut changes neither its events nor whether it is well formed.
func FuzzPieces(f *testing.F) {
	for _, doc := range []string{
		"<?xml version='1.0' encoding='latin-1'?>\r\n<a b='&#65;\r\n&lt;'>\xe9]]<![CDATA[]]]]><?p d?></a><!--c-->",
		`<!DOCTYPE a PUBLIC "p" "s" [<!ENTITY e "<b>&f;</b>"><!ENTITY f "é"><!ENTITY % p "<!ELEMENT a (b|(c,d)*)+>">%p;` +
			`<!ATTLIST a x (m|n) "m" y ID #IMPLIED><!NOTATION n SYSTEM "s">]><a y=" &f; ">&e;</a>`,
		`<a xmlns="u" xmlns:p="v" p:x="1"><p:b xmlns=""/></a>`,
		"\xff\xfe<\x00a\x00>\x00=\xd8\x00\xde<\x00/\x00a\x00>\x00",
		`<!DOCTYPE a [<!ENTITY e "&e;">]><a>&e;</b>`,
	} {
		f.Add(doc, true)
		f.Add(doc, false)
	}
	f.Fuzz(func(t *testing.T, doc string, namespaces bool) {
		want, wantErr := transcript(doc, len(doc), namespaces)
		for _, size := range []int{1, 7} {
			if got, err := transcript(doc, size, namespaces); got != want || (err == nil) != (wantErr == nil) {
				t.Errorf("in pieces of %d: %q, %v; whole: %q, %v", size, got, err, want, wantErr)
			}
		}
	})
}
