package strtype

import (
	"strings"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/object"
)

// This file has the quick paths for ASCII text, in which an index is an offset and a byte is a character.

type quickPath = func(*Thread, []Value) (Value, error)

// asciiWindow reads the arguments (self, sub, start, end) of a search, if the bounds given are within the text.
func asciiWindow(args []Value) (window, sub string, start int, ok bool) {
	if len(args) < 2 || len(args) > 4 || args[0].Kind() != object.KindStr || args[1].Kind() != object.KindStr || !args[0].Str().IsASCII() {
		return "", "", 0, false
	}
	window = args[0].Str().String()
	if len(args) == 4 {
		if !args[3].IsInt() || args[3].Int() < 0 {
			return "", "", 0, false
		}
		window = window[:min(int(args[3].Int()), len(window))]
	}
	if len(args) > 2 {
		if start = int(args[2].Int()); !args[2].IsInt() || uint(start) > uint(len(window)) {
			return "", "", 0, false
		}
	}
	return window[start:], args[1].Str().String(), start, true
}

// quickFind is find or one of its like. If the text is required, it leaves the error to the method.
func quickFind(index func(meter.Meter, string, string) (int, error), required bool) quickPath {
	return func(t *Thread, args []Value) (Value, error) {
		window, sub, start, ok := asciiWindow(args)
		if !ok {
			return object.Nothing, nil
		}
		switch at, err := index(t, window, sub); {
		case at >= 0:
			return object.Int(start + at), err
		case required:
			return object.Nothing, err
		default:
			return object.Int64(-1), err
		}
	}
}

func quickCount(t *Thread, args []Value) (Value, error) {
	window, sub, _, ok := asciiWindow(args)
	if !ok || len(sub) != 1 {
		return object.Nothing, nil
	}
	return object.Int(strings.Count(window, sub)), t.Spend(len(window) >> 6)
}

// An asciiClass says which ASCII characters are in a class.
type asciiClass [128]bool

func classOf(holds func(rune) bool) *asciiClass {
	var class asciiClass
	for c := range class {
		class[c] = holds(rune(c))
	}
	return &class
}

// quickClassTest is isalpha or one of its like.
func quickClassTest(holds func(rune) bool) quickPath {
	class := classOf(holds)
	return func(_ *Thread, args []Value) (Value, error) {
		if !areShort(args, 1) || !args[0].Str().IsASCII() {
			return object.Nothing, nil
		}
		s := args[0].Str().String()
		for i := range len(s) {
			if !class[s[i]&127] {
				return object.False, nil
			}
		}
		return object.Bool(s != ""), nil
	}
}

// quickCaseTest is islower or isupper, whichever wants the 26 letters from first on.
func quickCaseTest(first byte) quickPath {
	return func(_ *Thread, args []Value) (Value, error) {
		if !areShort(args, 1) || !args[0].Str().IsASCII() {
			return object.Nothing, nil
		}
		s, found := args[0].Str().String(), false
		for i := range len(s) {
			if s[i]-(first^0x20) < 26 {
				return object.False, nil
			}
			found = found || s[i]-first < 26
		}
		return object.Bool(found), nil
	}
}

// quickEncode is encode to UTF-8, which changes nothing in text without surrogates.
func quickEncode(t *Thread, args []Value) (Value, error) {
	if !areShort(args, 1) && (!areShort(args, 2) || args[1].Str().String() != "utf-8") {
		return object.Nothing, nil
	}
	if s := args[0].Str(); s.IsASCII() || ustr.IndexSurrogate(s.String()) < 0 {
		return t.CopyBytes(s.String()), nil
	}
	return object.Nothing, nil
}
