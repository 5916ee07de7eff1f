package bytestype

import (
	"encoding/hex"
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func toHex(t *Thread, self, separator Value, group int) (Value, error) {
	if view, ok := object.As[View](self); ok {
		if err := view.check(t); err != nil {
			return object.Nothing, err
		}
	}
	data, _ := self.AsBytes()
	sep, err := hexSeparator(t, separator)
	if err != nil {
		return object.Nothing, err
	}
	fromEnd := group > 0
	if group = max(group, -group); sep == "" || group <= 0 {
		group = max(len(data), 1)
	}
	size := 2*len(data) + max(len(data)-1, 0)/group
	s, text, err := t.BuildStr(size, size)
	if err != nil {
		return object.Nothing, err
	}
	n := group
	if fromEnd && len(data)%group != 0 {
		n = len(data) % group
	}
	for text = text[:0]; len(data) > 0; n = group {
		n = min(n, len(data))
		if text, data = hex.AppendEncode(text, data[:n]), data[n:]; len(data) > 0 {
			text = append(text, sep...)
		}
	}
	return s.Value(), nil
}

func hexSeparator(t *Thread, v Value) (string, error) {
	if v.IsNothing() {
		return "", nil
	}
	length, err := ops.Len(t, v)
	if err != nil {
		return "", err
	}
	sep, ok := v.AsString()
	if b, isBytes := object.As[object.Bytes](v); isBytes {
		sep, ok = b.S, true
	}
	switch {
	case length != 1 || ok && ustr.IsASCII(sep) && len(sep) != 1:
		return "", t.ValueError("sep must be length 1.")
	case !ok:
		return "", t.TypeError("sep must be str or bytes.")
	case !ustr.IsASCII(sep):
		return "", t.ValueError("sep must be ASCII.")
	}
	return sep, nil
}

func fromHex(t *Thread, cls *object.Type, source Value) (Value, error) {
	text, isStr := source.AsString()
	if !isStr {
		var ok bool
		if text, ok = source.PeekBytes(); !ok {
			return object.Nothing, t.TypeError("fromhex() argument must be str or bytes-like, not %s", source.TypeName())
		}
	}
	const badDigit = "non-hexadecimal number found in fromhex() arg at position %d"
	if at := ustr.ASCIIPrefix(text); isStr && at < len(text) {
		return object.Nothing, t.ValueError(badDigit, at)
	}
	b := t.Builder()
	defer b.Discard()
	high := -1
	for i := range len(text) {
		digit := strings.IndexByte("0123456789abcdefABCDEF", text[i])
		if digit >= 16 {
			digit -= 6
		}
		switch {
		case digit >= 0 && high >= 0:
			b.AddByte(byte(high<<4 | digit))
			high = -1
		case digit >= 0:
			high = digit
		case high >= 0 || !strings.Contains(" \t\n\r\v\f", text[i:i+1]):
			return object.Nothing, t.ValueError(badDigit, i)
		}
		if err := t.Spend(1); err != nil {
			return object.Nothing, err
		}
	}
	if high >= 0 {
		return object.Nothing, t.ValueError("fromhex() arg must contain an even number of hexadecimal digits")
	}
	v, err := b.Bytes()
	if err != nil || cls == object.BytesType {
		return v, err
	}
	return t.Call(cls.Value(), v)
}
