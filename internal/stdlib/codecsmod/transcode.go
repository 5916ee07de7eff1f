// Package codecsmod defines _transcode, on which the Python module codecs is built.
package codecsmod

import (
	"github.com/coil/coil/internal/algo/codec"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/transcode"
)

// Module is _transcode.
var Module = &def.Module{Name: "_transcode", Members: func() []def.Member {
	return []def.Member{
		def.Func1("native_name(encoding, /)", func(t *object.Thread, encoding string) (object.Value, error) {
			if c, ok := codec.Lookup(encoding); ok {
				return t.Str(c.Name), nil
			}
			return object.None, nil
		}),
		def.Func0("names()", func(*object.Thread) (string, error) { return codec.Names(), nil }),
		def.Func4("encode_piece(encoding, text, errors, first, /)", encodePiece),
		def.Func5("decode_piece(encoding, data, errors, final, state, /)", decodePiece),
	}
}}

func encodePiece(t *object.Thread, encoding, text, handler string, first bool) (object.Value, error) {
	c, ok := codec.Lookup(encoding)
	if !ok {
		return object.Nothing, transcode.UnknownEncoding(t, encoding)
	}
	encode := c.EncodeMore
	if first {
		encode = c.Encode
	}
	data, err := encode(t, text, transcode.Handler(t, handler))
	return t.Bytes(data), transcode.Raise(t, err)
}

// decodePiece returns the text, the number of bytes that it came from, and the decoder's new state.
func decodePiece(t *object.Thread, encoding string, data object.Value, handler string, final bool, state int) (object.Value, error) {
	c, ok := codec.Lookup(encoding)
	if !ok {
		return object.Nothing, transcode.UnknownEncoding(t, encoding)
	}
	input, err := transcode.Snapshot(t, data)
	if err != nil {
		return object.Nothing, err
	}
	decoder := c.NewDecoder()
	decoder.SetState(state)
	text, used, err := decoder.Decode(t, input, transcode.Handler(t, handler), final)
	if err == nil {
		err = t.ReserveText(len(text))
	}
	if err != nil {
		return object.Nothing, transcode.Raise(t, err)
	}
	return t.Tuple(t.Str(text), object.Int(used), object.Int(decoder.State())), nil
}
