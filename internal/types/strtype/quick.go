package strtype

import (
	"strings"
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// quickSize is the size of the longest text for which a call is too short to be worth metering.
const quickSize = 256

// addQuickPaths puts a path for short text, which skips binding, in front of the hottest methods.
func addQuickPaths(members []def.Member) []def.Member {
	for i, m := range members {
		switch m.Name {
		case "split":
			members[i] = def.Fast(m, quickSplit)
		case "partition":
			members[i] = def.Fast(m, quickPartition)
		case "strip":
			members[i] = def.Fast(m, quickStrip)
		case "lstrip":
			members[i] = def.Fast(m, quickTrim(strings.TrimLeft))
		case "rstrip":
			members[i] = def.Fast(m, quickTrim(strings.TrimRight))
		case "isdigit":
			members[i] = def.Fast(m, quickIsDigit)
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

// areShort reports whether there are n arguments, all of them exactly str and short.
func areShort(args []Value, n int) bool {
	if len(args) != n {
		return false
	}
	for _, v := range args {
		if v.Kind() != object.KindStr || len(v.Str().String()) > quickSize {
			return false
		}
	}
	return true
}

// part makes a str of text, which is part of s.
func part(t *Thread, s *object.Str, text string) Value {
	length := len(text)
	if !s.IsASCII() {
		length = ustr.Count(text)
	}
	return t.CopyStr(text, length).Value()
}

func isSpace(c byte) bool { return c <= ' ' && (c >= 0x1c || c-'\t' < 5) }

// mayStartSpace reports whether c is the first byte of some space beyond ASCII.
func mayStartSpace(c byte) bool { return c == 0xc2 || c-0xe1 < 3 }

func quickSplit(t *Thread, args []Value) (Value, error) {
	if areShort(args, 1) {
		return splitWords(t, args[0].Str())
	}
	if !areShort(args, 2) || len(args[1].Str().String()) != 1 {
		return object.Nothing, nil
	}
	s, sep := args[0].Str().String(), args[1].Str().String()
	list := t.NewList(strings.Count(s, sep) + 1)
	last := len(list.Items) - 1
	for n := range last {
		end := strings.IndexByte(s, sep[0])
		list.Items[n], s = part(t, args[0].Str(), s[:end]), s[end+1:]
	}
	list.Items[last] = part(t, args[0].Str(), s)
	return list.Value(), t.Spend(last)
}

func splitWords(t *Thread, text *object.Str) (Value, error) {
	var bounds [quickSize/2 + 1]struct{ start, end uint16 }
	s, n := text.String(), 0
	for i := 0; i < len(s); i++ {
		if start := i; !isSpace(s[i]) {
			for ; i < len(s) && !isSpace(s[i]); i++ {
				if s[i] >= utf8.RuneSelf && mayStartSpace(s[i]) {
					return object.Nothing, nil
				}
			}
			bounds[n].start, bounds[n].end = uint16(start), uint16(i)
			n++
		}
	}
	list := t.NewList(n)
	for i, b := range bounds[:n] {
		list.Items[i] = part(t, text, s[b.start:b.end])
	}
	return list.Value(), t.Spend(n)
}

func quickPartition(t *Thread, args []Value) (Value, error) {
	if !areShort(args, 2) || args[1].Str().Len() == 0 {
		return object.Nothing, nil
	}
	s, empty := args[0].Str(), object.EmptyStr.Value()
	before, after, found := strings.Cut(s.String(), args[1].Str().String())
	if !found {
		return t.Tuple(args[0], empty, empty), nil
	}
	return t.Tuple(part(t, s, before), args[1], part(t, s, after)), nil
}

// quickStrip strips ASCII spaces, or the ASCII characters given.
func quickStrip(t *Thread, args []Value) (Value, error) {
	var rest string
	switch {
	case areShort(args, 1):
		for rest = args[0].Str().String(); rest != "" && isSpace(rest[0]); {
			rest = rest[1:]
		}
		for rest != "" && isSpace(rest[len(rest)-1]) {
			rest = rest[:len(rest)-1]
		}
		if !args[0].Str().IsASCII() && hasWideSpaceAtEnd(rest) {
			return object.Nothing, nil
		}
	case areShort(args, 2) && args[1].Str().IsASCII():
		rest = strings.Trim(args[0].Str().String(), args[1].Str().String())
	default:
		return object.Nothing, nil
	}
	s := args[0].Str()
	if removed := len(s.String()) - len(rest); removed > 0 {
		return t.CopyStr(rest, s.Len()-removed).Value(), nil
	}
	return args[0], nil
}

// quickTrim strips the ASCII characters given from one end.
func quickTrim(trim func(s, unwanted string) string) func(*Thread, []Value) (Value, error) {
	return func(t *Thread, args []Value) (Value, error) {
		if !areShort(args, 2) || !args[1].Str().IsASCII() {
			return object.Nothing, nil
		}
		s := args[0].Str()
		if rest := trim(s.String(), args[1].Str().String()); len(rest) < len(s.String()) {
			return part(t, s, rest), nil
		}
		return args[0], nil
	}
}

func quickIsDigit(_ *Thread, args []Value) (Value, error) {
	if !areShort(args, 1) || !args[0].Str().IsASCII() {
		return object.Nothing, nil
	}
	s := args[0].Str().String()
	for i := range len(s) {
		if s[i]-'0' > 9 {
			return object.False, nil
		}
	}
	return object.Bool(s != ""), nil
}

// hasWideSpaceAtEnd may be true needlessly. s is not empty.
func hasWideSpaceAtEnd(s string) bool {
	last := len(s) - 1
	for !utf8.RuneStart(s[last]) {
		last--
	}
	return mayStartSpace(s[0]) || mayStartSpace(s[last])
}

func quickFind(_ *Thread, args []Value) (Value, error) {
	if !areShort(args, 2) || !args[0].Str().IsASCII() {
		return object.Nothing, nil
	}
	return object.Int(strings.Index(args[0].Str().String(), args[1].Str().String())), nil
}

// quickReplace replaces an ASCII character by another, or removes it.
func quickReplace(t *Thread, args []Value) (Value, error) {
	if !areShort(args, 3) || len(args[1].Str().String()) != 1 || len(args[2].Str().String()) > 1 {
		return object.Nothing, nil
	}
	s, old, substitute := args[0].Str().String(), args[1].Str().String(), args[2].Str().String()
	at := strings.IndexByte(s, old[0])
	if at < 0 {
		return args[0], nil
	}
	removed := 0
	if substitute == "" {
		removed = strings.Count(s, old)
	}
	if len(s)-removed == 1 { // such a str is shared
		if substitute == "" {
			return object.ASCIIChar(strings.Trim(s, old)[0]), nil
		}
		return args[2], nil
	}
	result, data, err := t.BuildStr(len(s)-removed, args[0].Str().Len()-removed)
	if err != nil {
		return object.Nothing, err
	}
	for ; at >= 0; at = strings.IndexByte(s, old[0]) {
		if data, s = data[copy(data, s[:at]):], s[at+1:]; substitute != "" {
			data[0] = substitute[0]
			data = data[1:]
		}
	}
	copy(data, s)
	return result.Value(), nil
}

// quickCase is lower or upper, whichever changes the 26 letters from first on.
func quickCase(first byte) func(*Thread, []Value) (Value, error) {
	return func(t *Thread, args []Value) (Value, error) {
		if !areShort(args, 1) {
			return object.Nothing, nil
		}
		s, unchanged := args[0].Str().String(), 0
		if !args[0].Str().IsASCII() {
			var buf [64]byte
			if first == 'a' {
				return t.StrFromBytes(ustr.AppendUpper(buf[:0], s)), nil
			}
			return t.StrFromBytes(ustr.AppendLower(buf[:0], s)), nil
		}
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
		copy(data, s)
		for i := unchanged; i < len(data); i++ {
			if data[i]-first < 26 {
				data[i] ^= 0x20
			}
		}
		return result.Value(), err
	}
}
