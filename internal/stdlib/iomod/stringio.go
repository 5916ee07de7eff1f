package iomod

import (
	"cmp"
	"io"
	"math"
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/bytestype"
)

type stringIO struct {
	textBase
	memory
	newlines         newlineMode
	length, position int // in code points
	offset           int // of position, in bytes; past the end, each code point will be one NUL
	pending          overwrite
}

var stringIOType = object.Declare[stringIO]("_io.StringIO", textBaseType, object.Subclassable)

func (s *stringIO) Trace(w *object.Walker) {
	w.Bytes(cap(s.pending.text))
	if s.array != nil {
		w.Add(s.array.Value())
	}
}

func (s *stringIO) check(t *Thread) error {
	if s.closed {
		return t.ValueError("I/O operation on closed file")
	}
	return nil
}

func (s *stringIO) isASCII() bool { return s.array == nil || s.length == len(s.array.B) }

// prefix returns the first limit code points of a part of the contents.
func (s *stringIO) prefix(text string, limit int) string {
	switch {
	case limit >= len(text):
		return text
	case s.isASCII():
		return text[:limit]
	}
	return text[:ustr.Offset(text, limit)]
}

// consume returns text, which is at the position, and moves past it.
func (s *stringIO) consume(t *Thread, text string) (Value, error) {
	if err := cmp.Or(s.check(t), t.ReserveText(len(text))); err != nil {
		return object.Nothing, err
	}
	v := t.Substr(text)
	s.offset += len(text)
	s.position += v.Str().Len()
	return v, nil
}

func (s *stringIO) read(t *Thread, limit int) (Value, error) {
	if err := s.settle(t); err != nil {
		return object.Nothing, err
	}
	return s.consume(t, s.prefix(s.from(t, s.offset), limit))
}

func (s *stringIO) readLine(t *Thread, limit int) (Value, error) {
	if err := s.settle(t); err != nil {
		return object.Nothing, err
	}
	text := s.prefix(s.from(t, s.offset), limit)
	if end := s.newlines.lineLength(text); end >= 0 {
		text = text[:end]
	}
	return s.consume(t, text)
}

func (s *stringIO) write(t *Thread, v Value) (int, error) {
	source, ok := object.As[object.Str](v)
	if !ok {
		return 0, t.TypeError("string argument expected, got '%s'", v.TypeName())
	}
	text, err := s.newlines.outgoing(t, s.newlines.incoming(source.String()))
	if err = cmp.Or(err, s.check(t)); err != nil || text == "" {
		return 0, err
	}
	length := source.Len() + len(text) - len(source.String()) // only line ends changed
	if err := s.replaceAhead(t, length, text); err != nil {
		return 0, err
	}
	s.position += length
	s.length = max(s.length, s.position)
	return source.Len(), nil
}

// replaceAhead writes text, of so many code points, at the position, and moves the offset past it.
func (s *stringIO) replaceAhead(t *Thread, length int, text string) error {
	if s.position+length < s.length {
		if size := ustr.Offset(s.from(t, s.offset), length); size != len(text) || s.pending.text != nil {
			return s.hold(t, size, text)
		}
	}
	err := s.settle(t)
	if err == nil {
		err = s.put(t, s.offset, len(s.prefix(s.from(t, s.offset), length)), text)
	}
	if err == nil {
		s.offset += len(text)
	}
	return err
}

func (s *stringIO) moveTo(t *Thread, position int) error {
	if err := s.settle(t); err != nil {
		return err
	}
	all, scanned := s.from(t, 0), 0
	switch {
	case position >= s.length:
		s.offset = len(all) + min(position-s.length, math.MaxInt-len(all))
	case s.isASCII():
		s.offset = position
	case position >= s.position:
		scanned = ustr.Offset(all[s.offset:], position-s.position)
		s.offset += scanned
	case position < s.position/2 || s.position > s.length:
		scanned = ustr.Offset(all, position)
		s.offset = scanned
	default:
		for scanned = s.position - position; s.position > position; s.position-- {
			_, size := ustr.DecodeLast(all[:s.offset])
			s.offset -= size
		}
	}
	s.position = position
	return t.Spend(scanned >> 3)
}

func (s *stringIO) seek(t *Thread, offset, whence int) (int, error) {
	switch err := s.check(t); {
	case err != nil:
		return 0, err
	case whence < io.SeekStart || whence > io.SeekEnd:
		return 0, t.ValueError("Invalid whence (%d, should be 0, 1 or 2)", whence)
	case whence == io.SeekStart && offset < 0:
		return 0, t.ValueError("Negative seek position %d", offset)
	case whence != io.SeekStart && offset != 0:
		return 0, t.Raise(object.OSError, "Can't do nonzero cur-relative seeks")
	}
	position := [...]int{offset, s.position, s.length}[whence]
	return position, s.moveTo(t, position)
}

func (s *stringIO) truncate(t *Thread, sizeValue Value) (int, error) {
	size, err := truncation(t, sizeValue, s.position, "Negative size value")
	if err = cmp.Or(s.check(t), err); err != nil || size >= s.length {
		return size, err
	}
	position := s.position
	if err := s.moveTo(t, size); err != nil {
		return 0, err
	}
	if err := bytestype.Resize(t, s.array, s.offset); err != nil {
		return 0, err
	}
	s.length = size
	return size, s.moveTo(t, position)
}

func (s *stringIO) initialise(t *Thread, initial, newline Value) error {
	if !initial.IsNone() && !initial.IsA(object.StrType) {
		return t.TypeError("initial_value must be str or None, not %s", initial.TypeName())
	}
	mode, err := parseNewline(t, newline)
	s.array, s.newlines, s.length, s.position, s.offset, s.closed = nil, mode, 0, 0, 0, false
	s.pending = overwrite{}
	if err == nil && !initial.IsNone() {
		_, err = s.write(t, initial)
	}
	s.position, s.offset = 0, 0
	return err
}

func (s *stringIO) value(t *Thread) (Value, error) {
	if err := s.settle(t); err != nil {
		return object.Nothing, err
	}
	all := s.from(t, 0)
	if err := cmp.Or(s.check(t), t.ReserveText(len(all))); err != nil {
		return object.Nothing, err
	}
	return t.CopyStr(all, s.length).Value(), nil
}

func (s *stringIO) state(t *Thread) (Value, error) {
	text, err := s.value(t)
	if err != nil {
		return object.Nothing, err
	}
	newline := object.None
	if !s.newlines.translates {
		newline = t.Str(s.newlines.ending)
	}
	return memoryState(t, s.Value(), s.position, text, newline), nil
}

func restoreText(t *Thread, stream Value, state *object.Tuple) error {
	if len(state.Items) < 4 {
		return t.TypeError("%s.__setstate__ argument should be 4-tuple, got tuple", stream.TypeName())
	}
	text, newline := state.Items[0], state.Items[1]
	if ending, _ := newline.AsString(); ending == "\r\n" && text.Kind() == object.KindStr { // it is translated again
		text = t.Str(strings.ReplaceAll(text.Str().String(), "\r\n", "\n"))
	}
	return restoreMemory(t, stream, []Value{text, newline}, state.Items[2], state.Items[3])
}

func (*stringIO) Members() []def.Member {
	return append(abilities(alwaysAble),
		constructor(),
		def.Proc3(`__init__(self, initial_value='', newline='\n')`, func(t *Thread, s *stringIO, initial, newline Value) error {
			return s.initialise(t, initial, newline)
		}),
		reader("read", (*stringIO).read),
		reader("readline", (*stringIO).readLine),
		lineIterator((*stringIO).readLine),
		def.Func2("write(self, s, /)", func(t *Thread, s *stringIO, text Value) (int, error) { return s.write(t, text) }),
		def.Func3("seek(self, pos, whence=0, /)", func(t *Thread, s *stringIO, offset, whence int) (int, error) { return s.seek(t, offset, whence) }),
		def.Func1("tell(self, /)", func(t *Thread, s *stringIO) (int, error) { return s.position, s.check(t) }),
		def.Func2("truncate(self, pos=None, /)", func(t *Thread, s *stringIO, size Value) (int, error) { return s.truncate(t, size) }),
		def.Func1("getvalue(self, /)", func(t *Thread, s *stringIO) (Value, error) { return s.value(t) }),
		def.Proc1("close(self, /)", func(_ *Thread, s *stringIO) error {
			s.array, s.pending, s.length, s.closed = nil, overwrite{}, 0, true
			return nil
		}),
		def.Getter("line_buffering", func(t *Thread, s *stringIO) (bool, error) { return false, s.check(t) }),
		def.Getter("newlines", func(t *Thread, s *stringIO) (Value, error) { return s.newlines.report(t), s.check(t) }),
		def.Func1("__getstate__(self, /)", func(t *Thread, s *stringIO) (Value, error) { return s.state(t) }),
		def.Proc2("__setstate__(self, state, /)", restoreText),
	)
}
