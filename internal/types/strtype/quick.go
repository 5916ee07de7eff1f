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
	paths := map[string]quickPath{
		"split": quickSplit, "partition": quickPartition(false), "rpartition": quickPartition(true),
		"strip": quickStrip(true, true), "lstrip": quickStrip(true, false), "rstrip": quickStrip(false, true),
		"find": quickFind(ustr.Index, false), "rfind": quickFind(ustr.LastIndex, false),
		"index": quickFind(ustr.Index, true), "rindex": quickFind(ustr.LastIndex, true),
		"count": quickCount, "replace": quickReplace, "encode": quickEncode,
		"lower": quickCase('A'), "upper": quickCase('a'),
		"islower": quickCaseTest('a'), "isupper": quickCaseTest('A'),
		"isalpha": quickClassTest(ustr.IsAlpha), "isalnum": quickClassTest(ustr.IsAlnum), "isspace": quickClassTest(ustr.IsSpace),
		"isdigit": quickClassTest(ustr.IsDigit), "isdecimal": quickClassTest(ustr.IsDecimal), "isnumeric": quickClassTest(ustr.IsNumeric),
	}
	for i, m := range members {
		if quick := paths[m.Name]; quick != nil {
			members[i] = def.Fast(m, quick)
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
	most := quickSize
	if len(args) == 3 && args[2].IsInt() && args[2].Int() >= 0 {
		args, most = args[:2], int(args[2].Int())
	}
	if !areShort(args, 2) || args[1].Str().Len() == 0 {
		return object.Nothing, nil
	}
	s, sep := args[0].Str().String(), args[1].Str().String()
	if len(sep) == 1 && len(s) <= scannedSize {
		return splitAtByte(t, args[0].Str(), sep[0], most)
	}
	last := min(strings.Count(s, sep), most)
	list := t.NewList(last + 1)
	for n := range last {
		end := strings.Index(s, sep)
		list.Items[n], s = part(t, args[0].Str(), s[:end]), s[end+len(sep):]
	}
	list.Items[last] = part(t, args[0].Str(), s)
	return list.Value(), t.Spend(last)
}

// scannedSize is the size up to which a loop over the bytes beats several calls of the vector routines.
const scannedSize = 48

func splitAtByte(t *Thread, text *object.Str, sep byte, most int) (Value, error) {
	var ends [scannedSize + 1]uint8
	s, last := text.String(), 0
	for i := range len(s) {
		if ends[last] = uint8(i); s[i] == sep {
			last++
		}
	}
	last = min(last, most)
	ends[last] = uint8(len(s))
	list, start := t.NewList(last+1), 0
	for i := range list.Items {
		list.Items[i], start = part(t, text, s[start:ends[i]]), int(ends[i])+1
	}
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

func quickPartition(fromEnd bool) quickPath {
	return func(t *Thread, args []Value) (Value, error) {
		if !areShort(args, 2) || args[1].Str().Len() == 0 {
			return object.Nothing, nil
		}
		s, sep, empty := args[0].Str(), args[1].Str().String(), object.EmptyStr.Value()
		var at int
		if fromEnd {
			at = strings.LastIndex(s.String(), sep)
		} else {
			at = strings.Index(s.String(), sep)
		}
		switch {
		case at >= 0:
			return t.Tuple(part(t, s, s.String()[:at]), args[1], part(t, s, s.String()[at+len(sep):])), nil
		case fromEnd:
			return t.Tuple(empty, empty, args[0]), nil
		}
		return t.Tuple(args[0], empty, empty), nil
	}
}

// An asciiSet has a bit for each character.
type asciiSet [2]uint64

func (set *asciiSet) has(c byte) bool { return c < utf8.RuneSelf && set[c>>6&1]>>(c&63)&1 != 0 }

// quickStrip strips ASCII spaces, or a few ASCII characters that are given.
func quickStrip(left, right bool) quickPath {
	return func(t *Thread, args []Value) (Value, error) { return stripASCII(t, args, left, right), nil }
}

func stripASCII(t *Thread, args []Value, left, right bool) Value {
	var unwanted asciiSet
	switch {
	case areShort(args, 1):
		unwanted[0] = 0x1f<<0x1c | 0x1f<<'\t'
	case areShort(args, 2) && args[1].Str().IsASCII():
		for _, c := range []byte(args[1].Str().String()) {
			unwanted[c>>6&1] |= 1 << (c & 63)
		}
	default:
		return object.Nothing
	}
	s := args[0].Str()
	text := s.String()
	start, end := 0, len(text)
	for left && start < end && unwanted.has(text[start]) {
		start++
	}
	for right && start < end && unwanted.has(text[end-1]) {
		end--
	}
	if len(args) == 1 && !s.IsASCII() && hasWideSpaceAtEnd(text[start:end]) {
		return object.Nothing
	}
	if removed := len(text) - (end - start); removed > 0 {
		return t.CopyStr(text[start:end], s.Len()-removed).Value()
	}
	return args[0]
}

// hasWideSpaceAtEnd may be true needlessly. s is not empty.
func hasWideSpaceAtEnd(s string) bool {
	last := len(s) - 1
	for !utf8.RuneStart(s[last]) {
		last--
	}
	return mayStartSpace(s[0]) || mayStartSpace(s[last])
}

// quickReplace is replace for a result that is short too.
func quickReplace(t *Thread, args []Value) (Value, error) {
	if !areShort(args, 3) || args[1].Str().Len() == 0 {
		return object.Nothing, nil
	}
	s, old, substitute := args[0].Str().String(), args[1].Str().String(), args[2].Str().String()
	at := strings.Index(s, old)
	if at < 0 {
		return args[0], nil
	}
	if len(old) == 1 && len(substitute) <= 1 && len(s) <= scannedSize {
		var buf [scannedSize]byte
		n := 0
		for i := range len(s) {
			if buf[n] = s[i]; s[i] != old[0] {
				n++
			} else if substitute != "" {
				buf[n] = substitute[0]
				n++
			}
		}
		return t.CopyText(buf[:n], args[0].Str().Len()-(len(s)-n)), nil
	}
	var buf [quickSize]byte
	out := buf[:0]
	for ; at >= 0; at = strings.Index(s, old) {
		if len(out)+len(s)-len(old)+len(substitute) > len(buf) {
			return object.Nothing, nil
		}
		out, s = append(append(out, s[:at]...), substitute...), s[at+len(old):]
	}
	if out = append(out, s...); args[0].Str().IsASCII() && args[2].Str().IsASCII() {
		return t.ASCIIFromBytes(out).Value(), nil
	}
	return t.StrFromBytes(out), nil
}

// quickCase is lower or upper, whichever changes the 26 letters from first on.
func quickCase(first byte) quickPath {
	return func(t *Thread, args []Value) (Value, error) {
		if !areShort(args, 1) {
			return object.Nothing, nil
		}
		s, unchanged := args[0].Str().String(), 0
		if !args[0].Str().IsASCII() {
			var buf [128]byte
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
		for i := range data {
			data[i] = s[i] ^ byte((uint(s[i]-first)-26)>>8&0x20) // with no branch to mispredict
		}
		return result.Value(), err
	}
}
