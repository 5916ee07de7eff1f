package transcode

import (
	"github.com/coil/coil/internal/algo/codec"
	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// ForStream returns the codec for one text stream. If that is written in Python, it also returns the object behind
// it, which the stream must trace; and the codec's meter must then be the thread.
func ForStream(t *object.Thread, encoding string) (codec.Codec, object.Value, error) {
	if c, ok := codec.Lookup(encoding); ok {
		return c, object.Nothing, nil
	}
	coder, err := ops.CallImported(t, "codecs", "_FileCoder", t.Str(encoding))
	return codec.Delegate(encoding, registered{coder}), coder, err
}

type registered struct{ coder object.Value }

func (r registered) Encode(m meter.Meter, text, errors string, first bool) (string, error) {
	t := m.(*object.Thread)
	data, err := ops.CallMethod(t, r.coder, "encode", t.Str(text), t.Str(errors), object.Bool(first))
	if err != nil {
		return "", err
	}
	return Snapshot(t, data)
}

func (r registered) Decode(m meter.Meter, data, errors string, final bool, state int) (string, int, int, error) {
	t := m.(*object.Thread)
	answer, err := ops.CallMethod(t, r.coder, "decode", t.Bytes(data), t.Str(errors), object.Bool(final), object.Int(state))
	if err != nil {
		return "", 0, 0, err
	}
	if parts, ok := object.As[object.Tuple](answer); ok && len(parts.Items) == 3 {
		text, isText := parts.Items[0].AsString()
		used, _ := parts.Items[1].AsInt()
		after, isInt := parts.Items[2].AsInt()
		if isText && isInt && used >= 0 && used <= int64(len(data)) {
			return text, int(used), int(after), nil
		}
	}
	return "", 0, 0, t.TypeError("decoder should return a string result, and a state of (bytes, int)")
}
