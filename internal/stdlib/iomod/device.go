package iomod

import (
	"io"
	"strings"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib/files"
	"github.com/coil/coil/internal/types/textual"
)

// A device is the unbuffered end of a binary stream.
type device interface {
	// read returns 0 only at the end.
	read(t *Thread, p []byte) (int, error)
	write(t *Thread, p []byte) error
	seek(t *Thread, offset, whence int) (int, error)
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
	for rest := string(p); rest != ""; {
		n, err := askInt(t, f.stream, "write", t.Bytes(rest))
		if err != nil {
			return err
		}
		if uint(n) > uint(len(rest)) {
			return t.Raise(object.OSError, "raw write() returned invalid length %d (should have been between 0 and %d)", n, len(rest))
		}
		if rest = rest[n:]; n > 0 {
			rest = strings.Clone(rest) // the script may keep it
		}
	}
	return nil
}

func (f foreign) seek(t *Thread, offset, whence int) (int, error) {
	return askInt(t, f.stream, "seek", object.Int(offset), object.Int(whence))
}

// input is the host's standard input. Reads happen on another goroutine, so that a run can be cancelled
// during one; its result is then kept for the next read.
type input struct {
	pending chan arrival // nil unless a read is under way
	space   []byte
	unread  []byte // part of space
}

type arrival struct {
	size int
	err  error
}

func (in *input) Trace(w *object.Walker) { w.Bytes(len(in.space)) }

func (in *input) read(t *Thread, p []byte) (int, error) {
	if len(in.unread) == 0 {
		abandoned := in.pending != nil
		if !abandoned {
			in.start(t.Host.Stdin)
		}
		got, err := object.Block(t, in.pending)
		if err != nil {
			return 0, err
		}
		if in.pending, in.unread = nil, in.space[:got.size]; abandoned && got.err != nil {
			return in.read(t, p) // the host may have broken that read off; a lasting failure comes again
		} else if got.err != io.EOF && got.err != nil {
			return 0, files.Raise(t, got.err)
		}
	}
	n := copy(p, in.unread)
	in.unread = in.unread[n:]
	return n, nil
}

func (in *input) start(source io.Reader) {
	if in.space == nil {
		in.space = make([]byte, 2*defaultBufferSize)
	}
	pending, space := make(chan arrival, 1), in.space
	in.pending = pending
	go func() {
		n, err := io.ReadAtLeast(source, space, 1)
		pending <- arrival{n, err}
	}()
}
