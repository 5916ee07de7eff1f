package iomod

import (
	"cmp"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib/files"
	"github.com/coil/coil/internal/types/bytestype"
)

// A channel is what a FileIO is connected to.
type channel uint8

const (
	unopened channel = iota
	standardInput
	standardOutput
	standardError
	nullDevice
	regularFile
)

type fileIO struct {
	rawBase
	channel            channel
	file               *files.File // for a regularFile
	name               Value
	mode               string
	readable, writable bool
}

var fileType = object.Declare[fileIO]("_io.FileIO", rawBaseType, object.Subclassable)

func (f *fileIO) Trace(w *object.Walker) {
	if w.Add(f.name); f.file != nil {
		w.Add(f.file.Name())
		w.Bytes(fileOverhead)
	}
}

// fileOverhead is about what package files keeps for one file.
const fileOverhead = 512

func (f *fileIO) open(t *Thread, name Value, mode string, opener Value) (err error) {
	if !opener.IsNone() {
		return unsupported(t, "coil has no file descriptors, so open() takes no opener")
	}
	flag, err := f.setMode(t, mode)
	if err != nil {
		return err
	}
	f.channel, f.file, f.closed, f.name = unopened, nil, false, name
	if descriptor, ok := name.AsInt(); ok {
		return f.connect(t, descriptor)
	}
	if f.name, err = files.FSPath(t, name); err != nil {
		return err
	}
	text, _ := f.name.AsString()
	if descriptor := slices.Index([]string{"/dev/stdin", "/dev/stdout", "/dev/stderr"}, text); descriptor >= 0 {
		return f.connect(t, int64(descriptor))
	}
	if text == "/dev/null" {
		f.channel = nullDevice
		return nil
	}
	if f.file, err = files.Open(t, f.name, flag); err != nil {
		return err
	}
	t.Charge(fileOverhead)
	if f.channel = regularFile; flag&os.O_APPEND != 0 {
		_, err = f.seek(t, 0, io.SeekEnd)
	}
	return err
}

// setMode returns the flags of os.OpenFile for a mode.
func (f *fileIO) setMode(t *Thread, mode string) (flag int, err error) {
	kind, update := strings.Replace(strings.Replace(mode, "b", "", 1), "+", "", 1), strings.Contains(mode, "+")
	switch kind {
	case "r":
	case "w":
		flag = os.O_CREATE | os.O_TRUNC
	case "x":
		flag = os.O_CREATE | os.O_EXCL
	case "a":
		flag = os.O_CREATE | os.O_APPEND
	default:
		return 0, t.ValueError("Must have exactly one of create/read/write/append mode and at most one plus")
	}
	f.readable, f.writable, f.mode = kind == "r" || update, kind != "r" || update, kind+"b"
	if update {
		f.mode = strings.Replace(f.mode, "w", "r", 1) + "+"
		flag |= os.O_RDWR
	} else if f.writable {
		flag |= os.O_WRONLY
	}
	return flag, nil
}

func (f *fileIO) connect(t *Thread, descriptor int64) error {
	if descriptor < 0 || descriptor > 2 || f.readable != (descriptor == 0) || f.writable == f.readable {
		return files.Raise(t, syscall.EBADF)
	}
	f.channel = standardInput + channel(descriptor)
	return nil
}

func (f *fileIO) isClosed() bool { return f.closed || f.channel == unopened }

// allows checks that the file is open, and for the purpose.
func (f *fileIO) allows(t *Thread, allowed bool, purpose string) error {
	if f.isClosed() {
		return t.ValueError("I/O operation on closed file")
	}
	if !allowed {
		return unsupported(t, "File not open for "+purpose)
	}
	return nil
}

func (f *fileIO) read(t *Thread, p []byte) (n int, err error) {
	if err := f.allows(t, f.readable, "reading"); err != nil || len(p) == 0 {
		return 0, err
	}
	switch f.channel {
	case standardInput:
		if n, err = readInput(t, p); err != nil {
			return 0, err
		}
	case regularFile:
		if n, err = io.ReadAtLeast(f.file, p, 1); err != nil && err != io.EOF {
			return 0, files.Raise(t, err)
		}
	}
	return n, t.Spend(1 + n>>6)
}

func (f *fileIO) write(t *Thread, p []byte) error {
	switch err := f.allows(t, f.writable, "writing"); {
	case err != nil || f.channel == nullDevice:
		return err
	case f.channel != regularFile:
		return t.WriteOut(f.channel == standardError, p)
	}
	if err := t.CountOutput(len(p)); err != nil {
		return err
	}
	_, err := f.file.Write(p)
	return files.Raise(t, err)
}

func (f *fileIO) seek(t *Thread, offset, whence int) (int, error) {
	switch err := f.allows(t, true, ""); {
	case err != nil || f.channel == nullDevice:
		return 0, err
	case f.channel != regularFile:
		return 0, files.Raise(t, syscall.ESPIPE)
	}
	at, err := f.file.Seek(int64(offset), whence)
	if err != nil || !f.writable || offset == 0 {
		return int(at), files.Raise(t, err)
	}
	return int(at), f.countGrowth(t, int(at))
}

// countGrowth counts as output the zeros that would extend the file to size.
func (f *fileIO) countGrowth(t *Thread, size int) error {
	current, err := f.file.Size()
	if err != nil {
		return files.Raise(t, err)
	}
	return t.CountOutput(min(max(size, int(current))-int(current), math.MaxInt>>8))
}

func (f *fileIO) truncate(t *Thread, sizeValue Value) (size int, err error) {
	if sizeValue.IsNone() {
		size, err = f.seek(t, 0, io.SeekCurrent)
	} else {
		size, err = ops.Int(t, sizeValue)
	}
	if err = cmp.Or(err, f.allows(t, f.writable, "writing")); err != nil {
		return 0, err
	}
	if f.channel != regularFile {
		return 0, files.Raise(t, syscall.EINVAL)
	}
	if err := f.countGrowth(t, size); err != nil {
		return 0, err
	}
	return size, files.Raise(t, f.file.Truncate(int64(size)))
}

func (f *fileIO) flush(t *Thread) error {
	if err := f.allows(t, true, ""); err != nil || f.channel != standardOutput {
		return err
	}
	return t.Flush()
}

func (f *fileIO) isTerminal(t *Thread) bool {
	if f.channel < standardInput || f.channel > standardError {
		return false
	}
	return t.Host.IsTerminal(host.Stream(f.channel - standardInput))
}

func (*fileIO) Members() []def.Member {
	question := func(name string, answer func(*fileIO, *Thread) bool) def.Member {
		return def.Func1(name+"(self, /)", func(t *Thread, f *fileIO) (bool, error) {
			return !f.isClosed() && answer(f, t), f.allows(t, true, "")
		})
	}
	return []def.Member{
		constructor(),
		describer("name", "mode", "closefd"),
		def.Func5("__init__(self, file, mode='r', closefd=True, opener=None)", func(t *Thread, f *fileIO, name Value, mode string, _ bool, opener Value) (Value, error) {
			if f.channel != unopened {
				return object.Nothing, t.ValueError("a FileIO cannot be opened twice")
			}
			return object.None, f.open(t, name, mode, opener)
		}),
		reader("read", func(f *fileIO, t *Thread, limit int) (Value, error) {
			if limit == math.MaxInt {
				return ops.CallMethod(t, f.Value(), "readall")
			}
			return readOnce(t, f, limit)
		}),
		def.Func2("readinto(self, buffer, /)", func(t *Thread, f *fileIO, buffer Value) (int, error) {
			target, ok := bytestype.Writable(buffer)
			if !ok {
				return 0, t.TypeError("readinto() argument must be read-write bytes-like object, not %s", buffer.TypeName())
			}
			return f.read(t, target)
		}),
		def.Func2("write(self, b, /)", func(t *Thread, f *fileIO, data []byte) (int, error) { return len(data), f.write(t, data) }),
		def.Func3("seek(self, pos, whence=0, /)", func(t *Thread, f *fileIO, offset, whence int) (int, error) { return f.seek(t, offset, whence) }),
		def.Func2("truncate(self, size=None, /)", func(t *Thread, f *fileIO, size Value) (int, error) { return f.truncate(t, size) }),
		def.Proc1("flush(self, /)", func(t *Thread, f *fileIO) error { return f.flush(t) }),
		def.Proc1("close(self, /)", func(t *Thread, f *fileIO) (err error) {
			if !f.closed && f.file != nil {
				err = f.file.Close()
			}
			f.closed = true
			return files.Raise(t, err)
		}),
		def.Func1("fileno(self, /)", func(t *Thread, f *fileIO) (int, error) {
			if f.channel > standardError {
				return 0, unsupported(t, "fileno: in coil only the standard streams have a descriptor")
			}
			return int(f.channel - standardInput), f.allows(t, true, "")
		}),
		question("readable", func(f *fileIO, _ *Thread) bool { return f.readable }),
		question("writable", func(f *fileIO, _ *Thread) bool { return f.writable }),
		question("seekable", func(f *fileIO, _ *Thread) bool { return f.channel == nullDevice || f.file != nil && f.file.Seekable() }),
		question("isatty", (*fileIO).isTerminal),
		def.Getter("closed", func(_ *Thread, f *fileIO) (bool, error) { return f.isClosed(), nil }),
		def.Getter("closefd", func(*Thread, *fileIO) (bool, error) { return true, nil }),
		def.Getter("mode", func(_ *Thread, f *fileIO) (string, error) { return f.mode, nil }),
		def.Attribute("name", func(_ *Thread, f *fileIO) (Value, error) { return f.name, nil },
			func(_ *Thread, f *fileIO, name Value) error { f.name = name; return nil }),
	}
}
