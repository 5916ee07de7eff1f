package iomod

import (
	"cmp"
	"io"
	"math"
	"strings"
	"syscall"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib/files"
)

// fileIO is a FileIO. One that was opened by path holds its File itself until it is asked for a
// descriptor, so that the File dies with it. After that it goes through the number, as dup2 and
// os.close require.
type fileIO struct {
	rawBase
	isOpen             bool
	file               *files.File
	descriptor         int // if file is nil
	keepsDescriptor    bool
	name               Value
	mode               string
	readable, writable bool
}

var fileType = object.Declare[fileIO]("_io.FileIO", rawBaseType, object.Subclassable)

func (f *fileIO) Trace(w *object.Walker) {
	w.Add(f.name)
	f.file.Trace(w)
}

func (f *fileIO) open(t *Thread, name Value, mode string, closesDescriptor bool, opener Value) (err error) {
	flags, err := f.setMode(t, mode)
	if err != nil {
		return err
	}
	file, descriptor := (*files.File)(nil), 0
	if ops.IsIndex(name) {
		if descriptor, err = ops.Int(t, name); err == nil && descriptor < 0 {
			err = t.ValueError("negative file descriptor")
		}
	} else if name, err = files.FSPath(t, name); err != nil {
		return err
	} else if !closesDescriptor {
		return t.ValueError("Cannot use closefd=False with file name")
	} else if !opener.IsNone() {
		descriptor, err = callOpener(t, opener, name, flags)
	} else if path, failed := files.Parse(t, name); failed != nil {
		return failed
	} else {
		file, err = files.Open(t, path, flags, 0o666)
	}
	if err != nil {
		return err
	}
	f.isOpen, f.file, f.descriptor, f.keepsDescriptor, f.name = true, file, descriptor, !closesDescriptor, name
	if err = f.prepare(t, flags); err != nil {
		f.keepsDescriptor = ops.IsIndex(name) // the caller's stays the caller's
		_ = f.close(t)                        // err says more
	}
	return err
}

func callOpener(t *Thread, opener, name Value, flags files.Flags) (int, error) {
	answer, err := t.Call(opener, name, object.Int(int(flags)))
	if err != nil {
		return 0, err
	}
	descriptor, ok := answer.AsInt()
	if !ok {
		return 0, t.TypeError("expected integer from opener")
	} else if descriptor < 0 {
		return 0, t.ValueError("opener returned %d", descriptor)
	}
	return int(descriptor), nil
}

func (f *fileIO) prepare(t *Thread, flags files.Flags) error {
	file, err := f.target(t, true, "")
	switch {
	case err != nil:
	case file.IsFolder():
		err = files.Raise(t, syscall.EISDIR, f.name)
	case flags&files.Append != 0 && file.Seekable():
		_, err = file.Seek(t, 0, io.SeekEnd)
	}
	return err
}

// setMode returns the flags for a mode.
func (f *fileIO) setMode(t *Thread, mode string) (flags files.Flags, err error) {
	kind, update := strings.Replace(strings.Replace(mode, "b", "", 1), "+", "", 1), strings.Contains(mode, "+")
	switch kind {
	case "r":
	case "w":
		flags = files.Create | files.Truncate
	case "x":
		flags = files.Create | files.Exclusive
	case "a":
		flags = files.Create | files.Append
	default:
		if strings.Trim(mode, "rwxab+") != "" {
			return 0, t.ValueError("invalid mode: %s", mode)
		}
		return 0, t.ValueError("Must have exactly one of create/read/write/append mode and at most one plus")
	}
	f.readable, f.writable, f.mode = kind == "r" || update, kind != "r" || update, kind+"b"
	if update {
		f.mode = strings.Replace(f.mode, "w", "r", 1) + "+"
		flags |= files.ReadWrite
	} else if f.writable {
		flags |= files.WriteOnly
	}
	return flags, nil
}

func (f *fileIO) isClosed() bool { return !f.isOpen }

// target returns the File, if the stream is open, and for the purpose.
func (f *fileIO) target(t *Thread, allowed bool, purpose string) (*files.File, error) {
	switch {
	case !f.isOpen:
		return nil, t.ValueError("I/O operation on closed file")
	case !allowed:
		return nil, unsupported(t, "File not open for "+purpose)
	case f.file != nil:
		return f.file, nil
	}
	return files.Lookup(t, f.descriptor)
}

func (f *fileIO) read(t *Thread, p []byte) (int, error) {
	file, err := f.target(t, f.readable, "reading")
	if err != nil {
		return 0, err
	}
	return file.Read(t, p)
}

func (f *fileIO) write(t *Thread, p []byte) error { return f.writeLater(t, p, 0) }

func (f *fileIO) writeLater(t *Thread, p []byte, bufferSize int) error {
	file, err := f.target(t, f.writable, "writing")
	if err != nil {
		return err
	}
	return file.WriteLater(t, p, bufferSize)
}

func (f *fileIO) seek(t *Thread, offset, whence int) (int, error) {
	file, err := f.target(t, true, "")
	if err != nil {
		return 0, err
	}
	return file.Seek(t, offset, whence)
}

func (f *fileIO) tell(t *Thread) (int, error) { return f.seek(t, 0, io.SeekCurrent) }

func (f *fileIO) truncate(t *Thread, sizeValue Value) (size int, err error) {
	if sizeValue.IsNone() {
		size, err = f.tell(t)
	} else {
		size, err = ops.Int(t, sizeValue)
	}
	if err != nil {
		return 0, err
	}
	file, err := f.target(t, f.writable, "writing")
	if err != nil {
		return 0, err
	}
	return size, file.Truncate(t, size)
}

func (f *fileIO) flush(t *Thread) error {
	file, err := f.target(t, true, "")
	if err != nil {
		return err
	}
	return file.Flush(t)
}

// beforeChange must be called before a stream on f stops writing as print would.
func (f *fileIO) beforeChange(t *Thread) error {
	if f == nil || !f.isOpen || f.file != nil || f.descriptor != 1 {
		return nil
	}
	return files.RoutePrint(t)
}

func (f *fileIO) close(t *Thread) error {
	if err := f.beforeChange(t); err != nil {
		return err
	}
	file, wasOpen := f.file, f.isOpen
	f.ended(t)
	switch f.isOpen, f.file = false, nil; {
	case file != nil:
		return file.Close(t)
	case wasOpen && !f.keepsDescriptor:
		return files.CloseDescriptor(t, f.descriptor)
	}
	return nil
}

func (f *fileIO) fileno(t *Thread) (int, error) {
	if !f.isOpen {
		return 0, t.ValueError("I/O operation on closed file")
	}
	if file := f.file; file != nil {
		number, err := file.NewDescriptor(t)
		if err != nil {
			return 0, err
		}
		f.file, f.descriptor = nil, number
		return number, file.Close(t) // the descriptor now uses it in our place
	}
	return f.descriptor, nil
}

func (f *fileIO) initialise(t *Thread, name Value, mode string, closesDescriptor bool, opener Value) (Value, error) {
	if err := f.close(t); err != nil {
		return object.Nothing, err
	}
	err := f.open(t, name, mode, closesDescriptor, opener)
	if err == nil {
		f.openedWithLayers(t, f)
	}
	return object.None, err
}

func (*fileIO) Members() []def.Member {
	question := func(name string, answer func(*Thread, *fileIO, *files.File) bool) def.Member {
		return def.Func1(name+"(self, /)", func(t *Thread, f *fileIO) (bool, error) {
			file, err := f.target(t, true, "")
			if err != nil {
				return false, err
			}
			return answer(t, f, file), nil
		})
	}
	return []def.Member{
		constructor(),
		describer("name", "mode", "closefd"),
		def.Func5("__init__(self, file, mode='r', closefd=True, opener=None)", func(t *Thread, f *fileIO, name Value, mode string, closes bool, opener Value) (Value, error) {
			return f.initialise(t, name, mode, closes, opener)
		}),
		reader("read", func(f *fileIO, t *Thread, limit int) (Value, error) {
			if limit == math.MaxInt {
				return ops.CallMethod(t, f.Value(), "readall")
			}
			return readOnce(t, f, limit)
		}),
		filler("readinto", func(f *fileIO, t *Thread, target func() []byte) (int, error) { return f.read(t, target()) }),
		writer((*fileIO).write),
		def.Func3("seek(self, pos, whence=0, /)", func(t *Thread, f *fileIO, offset, whence int) (int, error) { return f.seek(t, offset, whence) }),
		def.Func2("truncate(self, size=None, /)", func(t *Thread, f *fileIO, size Value) (int, error) { return f.truncate(t, size) }),
		def.Proc1("flush(self, /)", func(t *Thread, f *fileIO) error { return f.flush(t) }),
		def.Proc1("close(self, /)", func(t *Thread, f *fileIO) (err error) {
			if f.isOpen && f.Type() != fileType { // a subclass may have something to flush
				err = tell(t, f.Value(), "flush")
			}
			return cmp.Or(err, f.close(t))
		}),
		def.Func1("fileno(self, /)", func(t *Thread, f *fileIO) (int, error) { return f.fileno(t) }),
		question("readable", func(_ *Thread, f *fileIO, _ *files.File) bool { return f.readable }),
		question("writable", func(_ *Thread, f *fileIO, _ *files.File) bool { return f.writable }),
		question("seekable", func(_ *Thread, _ *fileIO, file *files.File) bool { return file.Seekable() }),
		question("isatty", func(t *Thread, _ *fileIO, file *files.File) bool { return file.IsTerminal(t) }),
		def.Getter("closed", func(_ *Thread, f *fileIO) (bool, error) { return f.isClosed(), nil }),
		def.Getter("closefd", func(_ *Thread, f *fileIO) (bool, error) { return !f.keepsDescriptor, nil }),
		def.Getter("mode", func(_ *Thread, f *fileIO) (string, error) { return f.mode, nil }),
		def.Attribute("name", func(_ *Thread, f *fileIO) (Value, error) { return f.name, nil },
			func(_ *Thread, f *fileIO, name Value) error { f.name = name; return nil }),
	}
}
