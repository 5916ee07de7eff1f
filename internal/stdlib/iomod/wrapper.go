package iomod

import (
	"cmp"
	"strings"

	"github.com/coil/coil/internal/algo/codec"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/transcode"
)

// wrapper is a TextIOWrapper. It passes on what is written at once, and reads one chunk ahead.
type wrapper struct {
	textBase
	buffer             Value     // nothing before __init__ and after detach
	native             *buffered // buffer, if that is of a native class and over a FileIO
	encoding, handler  string
	codec              codec.Codec
	coder              Value // behind codec, if that is written in Python
	newlines           newlineMode
	readMethod         string
	readable, writable bool
	seekable           bool
	lineBuffering      bool
	writeThrough       bool
	atStart            bool // the next write starts the stream, and so carries any byte order mark
	lookahead
}

var wrapperType = object.Declare[wrapper]("_io.TextIOWrapper", textBaseType, object.Subclassable)

func (w *wrapper) Trace(walker *object.Walker) {
	walker.Add(w.buffer, w.coder)
	walker.Bytes(len(w.source) + len(w.decoded) + len(w.encoding) + len(w.handler))
}

// configure sets the options that are not nothing.
func (w *wrapper) configure(t *Thread, function string, encoding, handler, newline Value) (err error) {
	names := [...]string{w.encoding, w.handler}
	for i, option := range [...]Value{encoding, handler} {
		if name, ok := option.AsString(); ok {
			names[i] = name
		} else if option.IsNone() {
			names[i] = [...]string{"utf-8", "strict"}[i]
		} else if !option.IsNothing() {
			return t.TypeError("%s() argument '%s' must be str or None, not %s", function, [...]string{"encoding", "errors"}[i], option.TypeName())
		}
	}
	if names[0] == "locale" {
		names[0] = "utf-8"
	}
	c, coder, err := transcode.ForStream(t, names[0])
	if err != nil {
		return err
	}
	mode := w.newlines
	if !newline.IsNothing() {
		if mode, err = parseNewline(t, newline); err != nil {
			return err
		}
	}
	if c != w.codec {
		w.codec, w.coder, w.decoder = c, coder, c.NewDecoder()
	}
	w.encoding, w.handler, w.newlines = names[0], names[1], mode
	return nil
}

func (w *wrapper) attach(t *Thread, buffer Value) (err error) {
	w.buffer, w.native = object.Nothing, nil // so that a failure leaves no half of the old stream
	for i, able := range [...]*bool{&w.readable, &w.writable, &w.seekable} {
		if *able, err = ask(t, buffer, [...]string{"readable", "writable", "seekable"}[i]); err != nil {
			return err
		}
	}
	partial, err := ops.LookupAttr(t, buffer, t.Intern("read1"))
	if w.readMethod = "read1"; partial.IsNothing() {
		w.readMethod = "read"
	}
	position := 0
	if err == nil && w.seekable && w.writable {
		position, err = askInt(t, buffer, "tell")
	}
	w.buffer, w.native, w.atStart, w.lookahead = buffer, nil, position == 0, lookahead{decoder: w.codec.NewDecoder()}
	if b, ok := object.As[buffered](buffer); ok && b.native != nil && buffer.Type().Flags&object.Heap == 0 {
		w.native = b
	}
	return err
}

func (w *wrapper) inner(t *Thread) (Value, error) {
	if w.buffer.IsNothing() {
		return w.buffer, t.ValueError("underlying buffer has been detached")
	}
	return w.buffer, nil
}

func (w *wrapper) isOpenFile() bool {
	return w.native != nil && w.native.native != nil && !w.native.native.isClosed()
}

// ready checks that the stream is open, and able to do what is asked.
func (w *wrapper) ready(t *Thread, able bool, refusal string) (err error) {
	if !w.isOpenFile() {
		if _, err = w.inner(t); err == nil {
			err = checkOpen(t, w.buffer)
		}
	}
	if err == nil && !able {
		return unsupported(t, refusal)
	}
	return err
}

// call calls a method of the buffer, which Python code may have detached meanwhile.
func (w *wrapper) call(t *Thread, method string, args ...Value) (Value, error) {
	buffer, err := w.inner(t)
	if err != nil {
		return object.Nothing, err
	}
	return ops.CallMethod(t, buffer, method, args...)
}

func (w *wrapper) write(t *Thread, source *object.Str) (int, error) {
	if err := w.ready(t, w.writable, "not writable"); err != nil {
		return 0, err
	}
	if err := w.giveBack(t); err != nil {
		return 0, err
	}
	text, err := w.newlines.outgoing(t, source.String())
	if err != nil {
		return 0, err
	}
	data := text
	if w.atStart {
		data, err = w.codec.Encode(t, text, transcode.Handler(t, w.handler))
	} else if !source.IsASCII() || !w.codec.ExtendsASCII() {
		data, err = w.codec.EncodeMore(t, text, transcode.Handler(t, w.handler))
	}
	if err != nil {
		return 0, transcode.Raise(t, err)
	}
	w.atStart = false
	if w.native == nil {
		_, err = w.call(t, "write", t.Bytes(data))
	} else {
		err = w.writeNative(t, data)
	}
	if err == nil && w.lineBuffering && strings.ContainsAny(text, "\r\n") {
		_, err = w.call(t, "flush")
	}
	return source.Len(), err
}

func (w *wrapper) writeNative(t *Thread, data string) error {
	scratch := t.Builder()
	defer scratch.Discard()
	if scratch.Add(data); scratch.Err() != nil {
		return scratch.Err()
	}
	return w.native.write(t, scratch.Buf)
}

func (w *wrapper) reconfigure(t *Thread, args []Value) error {
	encoding, handler, newline := args[1], args[2], args[3]
	if w.source != "" && (!encoding.IsNone() || !handler.IsNone() || !newline.IsNothing()) {
		return unsupported(t, "It is not possible to set the encoding or newline of stream after the first read")
	}
	if w.native != nil {
		if err := w.native.native.beforeChange(t); err != nil {
			return err
		}
	}
	if encoding.IsNone() {
		if encoding = object.Nothing; handler.IsNone() {
			handler = object.Nothing
		}
	}
	return cmp.Or(tell(t, w.Value(), "flush"), w.configure(t, "reconfigure", encoding, handler, newline), w.setBuffering(t, args[4], args[5]))
}

func (w *wrapper) setBuffering(t *Thread, byLine, through Value) (err error) {
	if !byLine.IsNone() {
		w.lineBuffering, err = ops.Truth(t, byLine)
	}
	if !through.IsNone() && err == nil {
		w.writeThrough, err = ops.Truth(t, through)
	}
	return err
}

func (*wrapper) Members() []def.Member {
	method := func(signature string, body func(*wrapper, *Thread, []Value) error) def.Member {
		return def.Bound(signature, func(t *Thread, args []Value) (Value, error) {
			w, _ := object.As[wrapper](args[0])
			return object.None, body(w, t, args)
		})
	}
	return append(delegates((*wrapper).inner, "fileno isatty readable writable seekable", "closed name"),
		constructor(),
		describer("name", "mode", "encoding"),
		method("__init__(self, buffer, encoding=None, errors=None, newline=None, line_buffering=False, write_through=False)",
			func(w *wrapper, t *Thread, args []Value) error {
				if err := cmp.Or(w.configure(t, "TextIOWrapper", args[2], args[3], args[4]), w.setBuffering(t, args[5], args[6])); err != nil {
					return err
				}
				err := w.attach(t, args[1])
				if err == nil {
					w.opened(t)
				}
				return err
			}),
		method("reconfigure(self, *, encoding=None, errors=None, newline=..., line_buffering=None, write_through=None)", (*wrapper).reconfigure),
		reader("read", func(w *wrapper, t *Thread, limit int) (Value, error) { return w.take(t, limit, false) }),
		reader("readline", (*wrapper).readLine),
		lineIterator((*wrapper).readLine),
		def.Func2("write(self, text, /)", func(t *Thread, w *wrapper, text *object.Str) (int, error) { return w.write(t, text) }),
		def.Func1("flush(self, /)", func(t *Thread, w *wrapper) (Value, error) {
			if err := w.ready(t, true, ""); err != nil {
				return object.Nothing, err
			}
			return w.call(t, "flush")
		}),
		def.Func1("tell(self, /)", func(t *Thread, w *wrapper) (int, error) { return w.position(t) }),
		def.Func3("seek(self, cookie, whence=0, /)", func(t *Thread, w *wrapper, offset, whence int) (int, error) { return w.seek(t, offset, whence) }),
		def.Func2("truncate(self, pos=None, /)", func(t *Thread, w *wrapper, size Value) (Value, error) {
			if err := w.giveBack(t); err != nil {
				return object.Nothing, err
			}
			return w.call(t, "truncate", size)
		}),
		def.Proc1("close(self, /)", func(t *Thread, w *wrapper) error {
			buffer, err := w.inner(t)
			if err != nil {
				return err
			}
			w.forget()
			w.ended(t)
			return closeLayer(t, w.Value(), buffer)
		}),
		def.Func1("detach(self, /)", func(t *Thread, w *wrapper) (Value, error) {
			buffer, err := w.buffer, tell(t, w.Value(), "flush")
			if err == nil {
				w.buffer, w.native = object.Nothing, nil
				w.detached(t, buffer)
			}
			return buffer, err
		}),
		def.Getter("buffer", func(_ *Thread, w *wrapper) (Value, error) { return w.buffer, nil }),
		def.Getter("encoding", func(_ *Thread, w *wrapper) (string, error) { return w.encoding, nil }),
		def.Getter("errors", func(_ *Thread, w *wrapper) (string, error) { return w.handler, nil }),
		def.Getter("line_buffering", func(_ *Thread, w *wrapper) (bool, error) { return w.lineBuffering, nil }),
		def.Getter("write_through", func(_ *Thread, w *wrapper) (bool, error) { return w.writeThrough, nil }),
		def.Getter("newlines", func(t *Thread, w *wrapper) (Value, error) { return w.newlines.report(t), nil }),
	)
}
