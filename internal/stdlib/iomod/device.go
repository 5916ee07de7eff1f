package iomod

import (
	"strings"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/textual"
)

// A device is the unbuffered end of a binary stream.
type device interface {
	// read returns 0 only at the end.
	read(t *Thread, p []byte) (int, error)
	write(t *Thread, p []byte) error
	seek(t *Thread, offset, whence int) (int, error)
	tell(t *Thread) (int, error)
}

// foreign is a raw stream that is used through its Python methods.
type foreign struct{ stream Value }

func (f foreign) read(t *Thread, p []byte) (int, error) {
	if err := t.Reserve(len(p)); err != nil {
		return 0, err
	}
	buffer := textual.NewByteArray(t, make([]byte, len(p)))
	answer, err := ops.CallMethod(t, f.stream, "readinto", buffer)
	if err != nil || answer.IsNone() {
		return 0, err
	}
	n, err := ops.Int(t, answer)
	if err != nil {
		return 0, err
	}
	data, _ := buffer.AsBytes()
	if uint(n) > uint(min(len(p), len(data))) {
		return 0, t.Raise(object.OSError, "raw readinto() returned invalid length %d (should have been between 0 and %d)", n, len(p))
	}
	return copy(p, data[:n]), nil
}

func (f foreign) write(t *Thread, p []byte) error {
	_, err := f.writeSome(t, p)
	return err
}

// writeSome writes all of p, or says how far it got.
func (f foreign) writeSome(t *Thread, p []byte) (written int, err error) {
	for rest := string(p); rest != ""; {
		n, err := askInt(t, f.stream, "write", t.Bytes(rest))
		if err != nil {
			return written, err
		}
		if uint(n) > uint(len(rest)) {
			return written, t.Raise(object.OSError, "raw write() returned invalid length %d (should have been between 0 and %d)", n, len(rest))
		}
		if written, rest = written+n, rest[n:]; n > 0 {
			rest = strings.Clone(rest) // the script may keep it
		}
	}
	return written, nil
}

func (f foreign) seek(t *Thread, offset, whence int) (int, error) {
	return askInt(t, f.stream, "seek", object.Int(offset), object.Int(whence))
}

func (f foreign) tell(t *Thread) (int, error) { return askInt(t, f.stream, "tell") }
