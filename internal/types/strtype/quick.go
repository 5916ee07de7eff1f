package strtype

import (
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// quickSize is the size of the longest text for which a call is too short to be worth metering.
const quickSize = 256

// addQuickPaths puts a path for short ASCII text, which skips binding, in front of the hottest methods.
func addQuickPaths(members []def.Member) []def.Member {
	for i, m := range members {
		switch m.Name {
		case "split":
			members[i] = def.Fast(m, quickSplit)
		case "strip":
			members[i] = def.Fast(m, quickStrip)
		case "find":
			members[i] = def.Fast(m, quickFind)
		case "replace":
			members[i] = def.Fast(m, quickReplace)
		case "lower":
			members[i] = def.Fast(m, quickCase('A'))
		case "upper":
			members[i] = def.Fast(m, quickCase('a'))
		}
	}
	return members
}

// areShortASCII reports whether there are n arguments, all of them exactly str, short and ASCII.
func areShortASCII(args []Value, n int) bool {
	for _, v := range args {
		if v.Kind() != object.KindStr || !v.Str().IsASCII() || v.Str().Len() > quickSize {
			return false
		}
	}
	return len(args) == n
}

func isSpace(c byte) bool { return c <= ' ' && (c >= 0x1c || c-'\t' < 5) }

func quickSplit(t *Thread, args []Value) (Value, error) {
	if areShortASCII(args, 1) {
		return splitWords(t, args[0].Str().String())
	}
	if !areShortASCII(args, 2) || args[1].Str().Len() != 1 {
		return object.Nothing, nil
	}
	s, sep := args[0].Str().String(), args[1].Str().String()
	list := t.NewList(strings.Count(s, sep) + 1)
	start := 0
	for n := range list.Items {
		end := start
		for end < len(s) && s[end] != sep[0] {
			end++
		}
		list.Items[n], start = t.CopyStr(s[start:end], end-start).Value(), end+1
	}
	return list.Value(), t.Spend(len(list.Items))
}

func splitWords(t *Thread, s string) (Value, error) {
	var bounds [quickSize/2 + 1]struct{ start, end uint16 }
	n := 0
	for i := 0; i < len(s); i++ {
		if start := i; !isSpace(s[i]) {
			for i < len(s) && !isSpace(s[i]) {
				i++
			}
			bounds[n].start, bounds[n].end = uint16(start), uint16(i)
			n++
		}
	}
	list := t.NewList(n)
	for i, b := range bounds[:n] {
		list.Items[i] = t.CopyStr(s[b.start:b.end], int(b.end-b.start)).Value()
	}
	return list.Value(), t.Spend(n)
}

func quickStrip(t *Thread, args []Value) (Value, error) {
	if !areShortASCII(args, 1) {
		return object.Nothing, nil
	}
	s := args[0].Str().String()
	start, end := 0, len(s)
	for start < end && isSpace(s[start]) {
		start++
	}
	for start < end && isSpace(s[end-1]) {
		end--
	}
	return t.StrSlice(args[0].Str(), start, end), nil
}

func quickFind(_ *Thread, args []Value) (Value, error) {
	if !areShortASCII(args, 2) {
		return object.Nothing, nil
	}
	return object.Int(strings.Index(args[0].Str().String(), args[1].Str().String())), nil
}

// quickReplace replaces one character by another.
func quickReplace(t *Thread, args []Value) (Value, error) {
	if !areShortASCII(args, 3) || args[1].Str().Len() != 1 || args[2].Str().Len() != 1 {
		return object.Nothing, nil
	}
	s, old, substitute := args[0].Str().String(), args[1].Str().String()[0], args[2].Str().String()[0]
	first := strings.IndexByte(s, old)
	if first < 0 {
		return args[0], nil
	}
	result, data, err := t.BuildStr(len(s), len(s))
	for i := copy(data, s) - 1; i >= first; i-- {
		if data[i] == old {
			data[i] = substitute
		}
	}
	return result.Value(), err
}

// quickCase changes the case of the 26 letters from first on, and allocates only if there is one.
func quickCase(first byte) func(*Thread, []Value) (Value, error) {
	return func(t *Thread, args []Value) (Value, error) {
		if !areShortASCII(args, 1) {
			return object.Nothing, nil
		}
		s, unchanged := args[0].Str().String(), 0
		for unchanged < len(s) && s[unchanged]-first >= 26 {
			unchanged++
		}
		if unchanged == len(s) {
			return args[0], nil
		}
		if len(s) == 1 {
			return object.ASCIIChar(s[0] ^ 0x20), nil
		}
		result, data, err := t.BuildStr(len(s), len(s))
		for i := range data {
			c := s[i]
			if c-first < 26 {
				c ^= 0x20
			}
			data[i] = c
		}
		return result.Value(), err
	}
}
