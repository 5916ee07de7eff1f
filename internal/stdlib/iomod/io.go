// Package iomod defines the module io: streams in memory, files, and the standard streams.
//
// A text file is a TextIOWrapper on a Buffered on a FileIO, as in CPython, and each layer also works over
// any Python object. What is on its way to a file waits in package files, which can save it at any time.
package iomod

import (
	"cmp"
	"io"
	"runtime"
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Short names for what every function uses.
type (
	Value  = object.Value
	Thread = object.Thread
)

// Module is io: all of _io but the standard streams, and the classes that are written in Python.
var Module = &def.Module{Name: "io", Members: members, Init: addPythonClasses}

// StreamsModule is _io, which also holds the standard streams for sys.
var StreamsModule = &def.Module{Name: "_io", Members: members, Init: addStandardStreams}

const defaultBufferSize = 32 << 10

var unsupportedOperation = object.DeclareException("io.UnsupportedOperation", object.OSError, object.ValueError)

func unsupported(t *Thread, message string) error {
	return t.Raise(unsupportedOperation, "%s", message)
}

func members() []def.Member {
	return []def.Member{
		def.Const("_IOBase", baseType.Value()),
		def.Const("_RawIOBase", rawBaseType.Value()),
		def.Const("_BufferedIOBase", bufferedBaseType.Value()),
		def.Const("_TextIOBase", textBaseType.Value()),
		def.Class(fileType),
		def.Class(bufferedReaderType),
		def.Class(bufferedWriterType),
		def.Class(bufferedRandomType),
		def.Class(bytesIOType),
		def.Class(stringIOType),
		def.Class(wrapperType),
		def.Class(unsupportedOperation),
		def.Class(object.BlockingIOError),
		def.Const("DEFAULT_BUFFER_SIZE", object.Int(defaultBufferSize)),
		def.Const("SEEK_SET", object.Int(io.SeekStart)),
		def.Const("SEEK_CUR", object.Int(io.SeekCurrent)),
		def.Const("SEEK_END", object.Int(io.SeekEnd)),
		def.Bound("open(file, mode='r', buffering=-1, encoding=None, errors=None, newline=None, closefd=True, opener=None)", open),
		def.Func2("text_encoding(encoding, stacklevel=2, /)", func(t *Thread, encoding Value, _ int) (Value, error) {
			if encoding.IsNone() {
				return t.Str("utf-8"), nil
			}
			return encoding, nil
		}),
	}
}

func open(t *Thread, args []Value) (Value, error) {
	file, mode, encoding, handler, newline := args[0], args[1], args[3], args[4], args[5]
	letters, ok := mode.AsString()
	if !ok {
		return object.Nothing, t.TypeError("open() argument 'mode' must be str, not %s", mode.TypeName())
	}
	buffering, err := ops.Int(t, args[2])
	if err != nil {
		return object.Nothing, err
	}
	binary := strings.Contains(letters, "b")
	if err := checkMode(t, letters, buffering, args[3:6]); err != nil {
		return object.Nothing, err
	}
	text := object.New[wrapper](t, wrapperType)
	if err := text.configure(t, "open", encoding, handler, newline); err != nil { // before a file is emptied
		return object.Nothing, err
	}
	closesDescriptor, err := ops.Truth(t, args[6])
	if err != nil {
		return object.Nothing, err
	}
	raw := object.New[fileIO](t, fileType)
	if err := raw.open(t, file, strings.Replace(letters, "t", "", 1), closesDescriptor, args[7]); err != nil {
		return object.Nothing, err
	}
	if buffering == 0 {
		return raw.openedWithLayers(t, raw), nil
	}
	if text.lineBuffering = buffering == 1; buffering <= 1 {
		buffering = defaultBufferSize
	}
	buffer := newBuffered(t, raw, buffering)
	if binary {
		return buffer.openedWithLayers(t, raw), nil
	}
	object.StoreOwn(t, text.Value(), t.Intern("mode"), mode)
	err = text.attach(t, buffer.Value())
	return text.openedWithLayers(t, raw), err
}

func checkMode(t *Thread, mode string, buffering int, textOptions []Value) error {
	kinds := 0
	for _, letter := range mode {
		if !strings.ContainsRune("rwxabt+", letter) || strings.Count(mode, string(letter)) > 1 {
			return t.ValueError("invalid mode: '%s'", mode)
		}
		if strings.ContainsRune("rwxa", letter) {
			kinds++
		}
	}
	binary := strings.Contains(mode, "b")
	switch {
	case binary && strings.Contains(mode, "t"):
		return t.ValueError("can't have text and binary mode at once")
	case kinds > 1:
		return t.ValueError("must have exactly one of create/read/write/append mode")
	case !binary && buffering == 0:
		return t.ValueError("can't have unbuffered text I/O")
	}
	for i, option := range textOptions {
		if binary && !option.IsNone() {
			return t.ValueError("binary mode doesn't take %s argument", [...]string{"an encoding", "an errors", "a newline"}[i])
		}
	}
	return nil
}

func addPythonClasses(t *Thread, m *object.Module) error {
	for name := range strings.FieldsSeq("IOBase RawIOBase BufferedIOBase TextIOBase BufferedRWPair IncrementalNewlineDecoder Reader Writer open_code") {
		v, err := ops.ImportAttr(t, "_io_classes", name)
		if err != nil {
			return err
		}
		m.Dict.SetName(t, name, v)
	}
	return nil
}

// inputNewline returns the newline argument of standard input. Only on Windows are line ends translated.
func inputNewline(system string) Value {
	if system == "windows" {
		return object.None
	}
	return object.ASCIIChar('\n')
}

func addStandardStreams(t *Thread, m *object.Module) error {
	for descriptor, name := range [...]string{"stdin", "stdout", "stderr"} {
		mode, handler, newline := "w", "strict", t.Str("\n")
		switch name {
		case "stdin":
			mode, newline = "r", inputNewline(runtime.GOOS)
		case "stderr":
			handler = "backslashreplace"
		}
		raw, text := object.New[fileIO](t, fileType), object.New[wrapper](t, wrapperType)
		err := cmp.Or(
			raw.open(t, object.Int(descriptor), mode, false, object.None),
			text.configure(t, "open", object.None, t.Str(handler), newline),
			text.attach(t, newBuffered(t, raw, defaultBufferSize).Value()),
		)
		if err != nil {
			return err
		}
		raw.name = t.Str("<" + name + ">")
		object.StoreOwn(t, text.Value(), t.Intern("mode"), t.Str(mode))
		m.Dict.SetName(t, name, text.Value())
	}
	return nil
}
