package iomod

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/transcode"
)

// base starts every stream. Its methods reach the rest of the stream through Python, so subclasses can
// override any of it.
type base struct {
	object.Header
	closed           bool
	answersForLayers bool // see openedWithLayers
}

type (
	rawBase      struct{ base }
	bufferedBase struct{ base }
	textBase     struct{ base }
)

var (
	baseType         = object.Declare[base]("_io._IOBase", object.ObjectType, object.Subclassable|object.HasDict)
	rawBaseType      = object.Declare[rawBase]("_io._RawIOBase", baseType, object.Subclassable)
	bufferedBaseType = object.Declare[bufferedBase]("_io._BufferedIOBase", baseType, object.Subclassable)
	textBaseType     = object.Declare[textBase]("_io._TextIOBase", baseType, object.Subclassable)
)

func (*base) Trace(*object.Walker) {}

func closedError(t *Thread) error { return t.ValueError("I/O operation on closed file.") }

func (b *base) check(t *Thread) error {
	if b.closed {
		return closedError(t)
	}
	return nil
}

// checkOpen asks any stream whether it is closed.
func checkOpen(t *Thread, stream Value) error {
	closed, err := isClosed(t, stream)
	if closed {
		return closedError(t)
	}
	return err
}

func isClosed(t *Thread, stream Value) (bool, error) {
	closed, err := ops.LookupAttr(t, stream, t.Intern("closed"))
	if err != nil || closed.IsNothing() {
		return false, err
	}
	return ops.Truth(t, closed)
}

// ask calls a method that answers yes or no.
func ask(t *Thread, stream Value, method string) (bool, error) {
	answer, err := ops.CallMethod(t, stream, method)
	if err != nil {
		return false, err
	}
	return ops.Truth(t, answer)
}

// tell calls a method for its effect.
func tell(t *Thread, stream Value, method string, args ...Value) error {
	_, err := ops.CallMethod(t, stream, method, args...)
	return err
}

// askInt calls a method that answers with a number.
func askInt(t *Thread, stream Value, method string, args ...Value) (int, error) {
	answer, err := ops.CallMethod(t, stream, method, args...)
	if err != nil {
		return 0, err
	}
	return ops.Int(t, answer)
}

// limitOf converts the size argument of a read, where None and negative numbers mean no limit.
func limitOf(t *Thread, size Value) (int, error) {
	if size.Absent() || size == object.Int(-1) {
		return math.MaxInt, nil
	}
	if !ops.IsIndex(size) {
		return 0, t.TypeError("argument should be integer or None, not '%s'", size.TypeName())
	}
	n, err := ops.Int(t, size)
	if n < 0 {
		n = math.MaxInt
	}
	return n, err
}

func constructor() def.Member {
	return def.Raw("__new__(cls, /, *args, **kwargs)", func(t *Thread, args []Value, _ []*object.Str) (Value, error) {
		return object.NewBlank(t, args[0].Class()), nil
	})
}

func refusals(names ...string) (members []def.Member) {
	for _, name := range names {
		members = append(members, def.Proc2(name+"(self, /, *args)", func(t *Thread, _, _ Value) error { return unsupported(t, name) }))
	}
	return members
}

// abilities defines readable, writable and seekable as one answer.
func abilities(answer func(*Thread, *base) (bool, error)) []def.Member {
	return []def.Member{
		def.Func1("readable(self, /)", answer), def.Func1("writable(self, /)", answer), def.Func1("seekable(self, /)", answer),
	}
}

// reader defines a method that reads up to a size.
func reader[S any](name string, read func(S, *Thread, int) (Value, error)) def.Member {
	return def.Func2(name+"(self, size=-1, /)", func(t *Thread, self S, size Value) (Value, error) {
		limit, err := limitOf(t, size)
		if err != nil {
			return object.Nothing, err
		}
		return read(self, t, limit)
	})
}

// lineIterator defines __next__ by a type's own readline, unless a subclass may have another.
func lineIterator[S object.Object](readLine func(S, *Thread, int) (Value, error)) def.Member {
	return def.Func1("__next__(self, /)", func(t *Thread, self S) (line Value, err error) {
		if self.Value().Type().Flags&object.Heap != 0 {
			line, err = ops.CallMethod(t, self.Value(), "readline")
		} else {
			line, err = readLine(self, t, math.MaxInt)
		}
		if err != nil {
			return object.Nothing, err
		}
		if size, err := ops.Len(t, line); err != nil || size > 0 {
			return line, err
		}
		return object.Nothing, t.NewException(object.StopIteration)
	})
}

// checker defines one of the private methods by which subclasses insist on an ability.
func checker(ability string) def.Member {
	return def.Func2("_check"+ability+"(self, /, *args)", func(t *Thread, stream, _ Value) (bool, error) {
		able, err := ask(t, stream, strings.ToLower(ability))
		if err == nil && !able {
			err = unsupported(t, "File or stream is not "+strings.ToLower(ability)+".")
		}
		return able, err
	})
}

func (*base) Members() []def.Member {
	self := func(t *Thread, stream Value) (Value, error) { return stream, checkOpen(t, stream) }
	return slices.Concat(refusals("seek", "truncate", "fileno"), abilities(func(*Thread, *base) (bool, error) { return false, nil }), []def.Member{
		constructor(),
		def.Func1("__enter__(self, /)", self),
		def.Func1("__iter__(self, /)", self),
		def.Proc2("__exit__(self, /, *args)", func(t *Thread, stream, _ Value) error { return tell(t, stream, "close") }),
		def.Getter("closed", func(_ *Thread, b *base) (bool, error) { return b.closed, nil }),
		def.Proc1("close(self, /)", func(t *Thread, b *base) (err error) {
			if !b.closed {
				err = tell(t, b.Value(), "flush")
			}
			b.closed = true
			b.ended(t)
			return err
		}),
		def.Proc1("__del__(self, /)", closeDropped),
		def.Proc1("flush(self, /)", func(t *Thread, b *base) error { return b.check(t) }),
		def.Func1("isatty(self, /)", func(t *Thread, stream Value) (bool, error) { return false, checkOpen(t, stream) }),
		def.Proc2("_checkClosed(self, /, *args)", func(t *Thread, stream, _ Value) error { return checkOpen(t, stream) }),
		checker("Readable"), checker("Writable"), checker("Seekable"),
		def.Func1("tell(self, /)", func(t *Thread, stream Value) (Value, error) {
			return ops.CallMethod(t, stream, "seek", object.Int(0), object.Int(io.SeekCurrent))
		}),
		reader("readline", (*base).readLine),
		lineIterator((*base).readLine),
		def.Func2("readlines(self, hint=-1, /)", readLines),
		def.Proc2("writelines(self, lines, /)", func(t *Thread, stream, lines Value) error {
			if err := checkOpen(t, stream); err != nil {
				return err
			}
			return ops.Each(t, lines, func(line Value) error { return tell(t, stream, "write", line) })
		}),
	})
}

// readBytes calls a method that reads up to size bytes. None counts as no bytes.
func readBytes(t *Thread, stream Value, method string, size int) (string, error) {
	chunk, err := ops.CallMethod(t, stream, method, object.Int(size))
	if err != nil || chunk.IsNone() {
		return "", err
	}
	if _, ok := chunk.AsBytes(); !ok {
		return "", t.TypeError("underlying %s() should have returned a bytes-like object, not '%s'", method, chunk.TypeName())
	}
	return transcode.Snapshot(t, chunk)
}

func (b *base) readLine(t *Thread, limit int) (Value, error) {
	line := t.Builder()
	defer line.Discard()
	for len(line.Buf) < limit && line.Err() == nil {
		c, err := readBytes(t, b.Value(), "read", 1)
		if err != nil {
			return object.Nothing, err
		}
		if line.Add(c); c == "" || c == "\n" {
			break
		}
	}
	return line.Bytes()
}

func readLines(t *Thread, stream, hint Value) (*object.List, error) {
	limit, err := limitOf(t, hint)
	if err != nil {
		return nil, err
	}
	if limit == 0 {
		limit = math.MaxInt
	}
	if stream.Type() == bytesIOType { // it alone stops on reaching the hint, not on passing it
		limit--
	}
	lines := t.NewList(0)
	defer t.Release(t.Hold(lines.Value()))
	return lines, ops.Each(t, stream, func(line Value) error {
		size, err := ops.Len(t, line)
		if err == nil {
			err = lines.Append(t, line)
		}
		if limit -= size; err == nil && limit < 0 {
			return ops.Break
		}
		return err
	})
}

func (*rawBase) Members() []def.Member {
	return append(refusals("readinto", "write"),
		constructor(),
		reader("read", func(stream Value, t *Thread, limit int) (Value, error) {
			if limit == math.MaxInt {
				return ops.CallMethod(t, stream, "readall")
			}
			return readOnce(t, foreign{stream}, limit)
		}),
		def.Func1("readall(self, /)", func(t *Thread, stream Value) (Value, error) {
			all := t.Builder()
			defer all.Discard()
			for all.Err() == nil {
				chunk, err := readBytes(t, stream, "read", defaultBufferSize)
				if err != nil {
					return object.Nothing, err
				}
				if all.Add(chunk); chunk == "" {
					break
				}
			}
			return all.Bytes()
		}),
	)
}

// readOnce returns the bytes of one read from a device.
func readOnce(t *Thread, d device, limit int) (Value, error) {
	b := t.Builder()
	defer b.Discard()
	if b.Grow(limit) {
		n, err := d.read(t, b.Buf[:limit])
		if err != nil {
			return object.Nothing, err
		}
		b.Buf = b.Buf[:n]
	}
	return b.Bytes()
}

// readerInto defines a method that fills its argument by calling another method.
func readerInto(name, method string) def.Member {
	return filler(name, func(stream Value, t *Thread, target func() []byte) (int, error) {
		data, err := readBytes(t, stream, method, len(target()))
		return copy(target(), data), err
	})
}

func (*bufferedBase) Members() []def.Member {
	return append(refusals("read", "read1", "write", "detach"), constructor(), readerInto("readinto", "read"), readerInto("readinto1", "read1"))
}

func (*textBase) Members() []def.Member {
	none := func(*Thread, Value) (Value, error) { return object.None, nil }
	return append(refusals("read", "readline", "write", "detach"),
		constructor(),
		lineIterator(func(b *base, t *Thread, _ int) (Value, error) { return ops.CallMethod(t, b.Value(), "readline") }),
		def.Getter("encoding", none), def.Getter("errors", none), def.Getter("newlines", none),
	)
}

// delegates defines methods and attributes that are those of an inner stream.
func delegates[S any](inner func(S, *Thread) (Value, error), methods, attributes string) (members []def.Member) {
	for name := range strings.FieldsSeq(methods) {
		members = append(members, def.Func1(name+"(self, /)", func(t *Thread, self S) (Value, error) {
			stream, err := inner(self, t)
			if err != nil {
				return object.Nothing, err
			}
			return ops.CallMethod(t, stream, name)
		}))
	}
	for name := range strings.FieldsSeq(attributes) {
		members = append(members, def.Getter(name, func(t *Thread, self S) (Value, error) {
			stream, err := inner(self, t)
			if err != nil {
				return object.Nothing, err
			}
			if err := t.Enter(); err != nil { // streams can wrap each other to any depth, or in a circle
				return object.Nothing, err
			}
			defer t.Leave()
			return ops.GetAttr(t, stream, t.Intern(name))
		}))
	}
	return members
}

// closeLayer flushes a stream and then, even if that fails, closes the one inside it.
func closeLayer(t *Thread, outer, inner Value) error {
	if closed, err := isClosed(t, inner); closed || err != nil {
		return err
	}
	return cmp.Or(tell(t, outer, "flush"), tell(t, inner, "close"))
}

// describer defines a __repr__ that shows those of the attributes that a stream has.
func describer(attributes ...string) def.Member {
	return def.Func1("__repr__(self, /)", func(t *Thread, stream Value) (Value, error) {
		return ops.ReprOnce(t, stream, "...", func(b *object.Builder) error {
			b.Add("<" + stream.TypeName())
			for _, name := range attributes {
				v, err := ops.LookupAttr(t, stream, t.Intern(name))
				if err == nil && !v.IsNothing() {
					b.Add(" " + name + "=")
					err = ops.AddRepr(t, b, v)
				}
				if err != nil && !object.Raised(err, object.ValueError) {
					return err
				}
			}
			b.AddByte('>')
			return nil
		})
	})
}
