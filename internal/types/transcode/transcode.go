// Package transcode applies codecs for Python code: it raises Python's errors, and asks the module codecs
// about the encodings and error handlers that a script registered.
package transcode

import (
	"github.com/coil/coil/internal/algo/codec"
	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Encode is text.encode(encoding, errors).
func Encode(t *object.Thread, text *object.Str, encoding, errors string) (object.Value, error) {
	c, ok := codec.Lookup(encoding)
	if !ok {
		return convertRegistered(t, text.Value(), encoding, errors)
	}
	data, err := c.Encode(t, text.String(), Handler(t, errors))
	if err != nil {
		return object.Nothing, Raise(t, err)
	}
	return t.Bytes(data), nil
}

// Decode is str(data, encoding, errors), for a bytes-like object.
func Decode(t *object.Thread, data object.Value, encoding, errors string) (object.Value, error) {
	c, ok := codec.Lookup(encoding)
	if !ok {
		return convertRegistered(t, data, encoding, errors)
	}
	input, err := Snapshot(t, data)
	if err != nil {
		return object.Nothing, err
	}
	text, err := c.Decode(t, input, Handler(t, errors))
	if err == nil && len(text) > object.MaxStrBytes {
		err = t.ReserveText(len(text))
	}
	if err != nil {
		return object.Nothing, Raise(t, err)
	}
	return t.Str(text), nil
}

// Snapshot returns the contents of a bytes-like object as they are now.
func Snapshot(t *object.Thread, data object.Value) (string, error) {
	if b, ok := object.As[object.Bytes](data); ok {
		return b.S, nil
	}
	b, ok := data.AsBytes()
	if !ok {
		return "", t.TypeError("a bytes-like object is required, not '%s'", data.TypeName())
	}
	if err := t.Reserve(len(b)); err != nil {
		return "", err
	}
	return string(b), nil
}

// UnknownEncoding makes the error for an encoding that does not exist here.
func UnknownEncoding(t *object.Thread, name string) error {
	return t.Raise(object.LookupError, "unknown encoding: %s", name)
}

func convertRegistered(t *object.Thread, input object.Value, encoding, errors string) (object.Value, error) {
	return ops.CallImported(t, "codecs", "_convert_text", input, t.Str(encoding), t.Str(errors))
}

// Raise turns an error of package codec into its exception. Any other error is returned as it is.
func Raise(t *object.Thread, err error) error {
	switch fault := err.(type) {
	case codec.HandlerError:
		return t.Raise(object.LookupError, "%s", fault.Error())
	case *codec.Error:
		e, err := newException(t, fault)
		if err != nil {
			return err
		}
		return e.Exception()
	}
	return err
}

func newException(t *object.Thread, fault *codec.Error) (object.Value, error) {
	var input object.Value
	cls := object.UnicodeEncodeError
	if fault.Decoding {
		cls, input = object.UnicodeDecodeError, t.Bytes(fault.Input)
	} else {
		input = t.Str(fault.Input)
	}
	return t.Call(cls.Value(), t.Str(fault.Encoding), input, object.Int(fault.Start), object.Int(fault.End), t.Str(fault.Reason))
}

// Handler returns the error handler with that name.
func Handler(t *object.Thread, name string) codec.Errors {
	if codec.IsStandard(name) {
		return codec.Errors{Name: name}
	}
	return codec.Errors{Name: name, Custom: func(fault *codec.Error) (repair codec.Repair, err error) {
		handler, err := ops.CallImported(t, "codecs", "lookup_error", t.Str(name))
		if err != nil {
			return repair, err
		}
		e, err := newException(t, fault)
		if err != nil {
			return repair, err
		}
		answer, err := t.Call(handler, e)
		if err != nil {
			return repair, err
		}
		return readRepair(t, fault, answer)
	}}
}

func readRepair(t *object.Thread, fault *codec.Error, answer object.Value) (repair codec.Repair, err error) {
	length, wrong := len(fault.Input), "decoding error handler must return (str, int) tuple"
	if !fault.Decoding {
		length, wrong = ustr.Count(fault.Input), "encoding error handler must return (str/bytes, int) tuple"
	}
	pair, ok := object.As[object.Tuple](answer)
	if !ok || len(pair.Items) != 2 {
		return repair, t.TypeError("%s", wrong)
	}
	if b, isBytes := object.As[object.Bytes](pair.Items[0]); isBytes && !fault.Decoding {
		repair.Text, repair.IsBytes = b.S, true
	} else if repair.Text, ok = pair.Items[0].AsString(); !ok {
		return repair, t.TypeError("%s", wrong)
	}
	if repair.Resume, err = ops.Int(t, pair.Items[1]); err != nil {
		return repair, err
	}
	if repair.Resume < 0 {
		repair.Resume += length
	}
	if repair.Resume < 0 || repair.Resume > length {
		return repair, t.Raise(object.IndexError, "position %d from error handler out of bounds", repair.Resume)
	}
	return repair, nil
}
