package fields

import "testing"

func TestPiece(t *testing.T) {
	var p Piece
	rest, err := p.Next("a{b[:].c!r:>{w}}z")
	want := Piece{Literal: "a", HasField: true, Name: "b[:].c", Conversion: 'r', Spec: ">{w}", Nested: true}
	if err != nil || rest != "z" || p != want {
		t.Errorf("got %+v, %q, %v", p, rest, err)
	}
	for _, template := range []string{"{", "}", "{a", "{a!", "{a!rr}", "{a:{}", "{a{}}", "{[}"} {
		if _, err := p.Next(template); err == nil {
			t.Errorf("%q was accepted", template)
		}
	}
}

func TestDirective(t *testing.T) {
	var d Directive
	rest, err := d.Parse("-#012.*ld!")
	want := Directive{Left: true, Alternate: true, Zero: true, Width: 12, Precision: FromArgument}
	if err != nil || rest != "d!" || d != want {
		t.Errorf("got %+v, %q, %v", d, rest, err)
	}
}
