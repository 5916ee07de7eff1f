package pickle

import (
	"strings"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// input is the bytes of a pickle. It leaves a file just after the pickle's end, where another may begin:
// it reads only what an instruction or a frame calls for, and otherwise looks ahead with peek.
type input struct {
	rest                 string // what is left of chunk
	chunk                value  // bytes
	peeked               bool   // the file is still at the start of chunk
	read, readLine, peek value  // the file's methods, or nothing
}

const (
	peekSize    = 8 << 10
	largestRead = 1 << 20 // a length that the pickle states is believed only as far as the data comes
)

func (in *input) fill(chunk value) { in.chunk, in.rest, in.peeked = chunk, chunk.Bytes().S, false }

func truncated(t *thread) error { return t.Raise(unpicklingError, "pickle data was truncated") }

// settle moves the file past what was used of a look ahead, and forgets the remainder.
func (in *input) settle(t *thread) (err error) {
	if in.peeked {
		used := len(in.chunk.Bytes().S) - len(in.rest)
		in.rest, in.peeked = "", false
		_, err = t.Call(in.read, object.Int(used))
	}
	return err
}

// fetch replaces the chunk by the result of a method of the file.
func (in *input) fetch(t *thread, method value, args ...value) error {
	chunk, err := t.Call(method, args...)
	if err == nil {
		chunk, err = exactBytes(t, chunk)
	}
	if err == nil {
		in.fill(chunk)
	}
	return err
}

// ensure makes rest at least n bytes long, if the data has that many.
func (in *input) ensure(t *thread, n int) error {
	if n <= len(in.rest) || in.read.IsNothing() {
		return nil
	}
	if err := in.settle(t); err != nil {
		return err
	}
	if in.rest == "" && !in.peek.IsNothing() && n < peekSize {
		if err := in.fetch(t, in.peek, object.Int(peekSize)); object.Raised(err, object.NotImplementedError) {
			in.peek = object.Nothing
		} else if in.peeked = err == nil && n <= len(in.rest); in.peeked || err != nil {
			return err
		}
		in.rest = ""
	}
	if in.rest == "" && n <= largestRead {
		return in.fetch(t, in.read, object.Int(n))
	}
	whole := t.Builder()
	defer whole.Discard()
	for whole.Add(in.rest); len(whole.Buf) < n && whole.Err() == nil; whole.Add(in.rest) {
		if err := in.fetch(t, in.read, object.Int(min(n-len(whole.Buf), largestRead))); err != nil {
			return err
		} else if in.rest == "" {
			break
		}
	}
	chunk, err := whole.Bytes()
	in.fill(chunk)
	return err
}

// take returns the next n bytes, as part of a longer string.
func (in *input) take(t *thread, n int) (string, error) {
	if n > len(in.rest) {
		if err := in.ensure(t, n); err != nil {
			return "", err
		} else if n > len(in.rest) {
			return "", truncated(t)
		}
	}
	s := in.rest[:n]
	in.rest = in.rest[n:]
	return s, nil
}

// number reads an unsigned number of that many bytes, lowest first.
func (in *input) number(t *thread, width int) (n uint64, err error) {
	s, err := in.take(t, width)
	for i := range len(s) {
		n |= uint64(s[i]) << (8 * i)
	}
	return n, err
}

// length reads a number that is the size of something.
func (in *input) length(t *thread, width int) (int, error) {
	n, err := in.number(t, width)
	if int(n) < 0 || uint64(int(n)) != n {
		return 0, t.Raise(object.OverflowError, "pickled length exceeds system's maximum size")
	}
	return int(n), err
}

// counted reads a length and that many bytes, and reserves the room for a copy of them.
func (in *input) counted(t *thread, width int) (s string, err error) {
	n, err := in.length(t, width)
	if err == nil {
		s, err = in.take(t, n)
	}
	if err == nil && n > 256 {
		err = t.ReserveText(n)
	}
	return s, err
}

// line returns the next line, without its end.
func (in *input) line(t *thread) (string, error) {
	line, rest, found := strings.Cut(in.rest, "\n")
	if !found && !in.read.IsNothing() {
		if err := in.settle(t); err != nil {
			return "", err
		}
		start := in.rest
		if err := in.fetch(t, in.readLine); err != nil {
			return "", err
		}
		line, rest, found = strings.Cut(in.rest, "\n")
		line = start + line
	}
	if !found {
		return "", truncated(t)
	}
	in.rest = rest
	return line, t.ReserveText(len(line))
}

func (in *input) open(t *thread, file value) (err error) {
	*in = input{}
	var methods [3]value
	for i, name := range [...]string{"read", "readline", "peek"} {
		if methods[i], err = ops.LookupAttr(t, file, t.Intern(name)); err != nil {
			return err
		}
	}
	if methods[0].IsNothing() || methods[1].IsNothing() {
		return t.TypeError("file must have 'read' and 'readline' attributes")
	}
	in.read, in.readLine, in.peek = methods[0], methods[1], methods[2]
	return nil
}
