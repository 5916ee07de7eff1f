package osmod

import (
	"cmp"
	"io"
	"syscall"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/stdlib/files"
)

// onFile adapts a function to take its File by number.
func onFile[R any](do func(*files.File, *Thread) (R, error)) func(*Thread, int) (R, error) {
	return func(t *Thread, descriptor int) (none R, err error) {
		f, err := files.Lookup(t, descriptor)
		if err != nil {
			return none, err
		}
		return do(f, t)
	}
}

// onFileWith is onFile for a function with one more argument.
func onFileWith[A, R any](do func(*files.File, *Thread, A) (R, error)) func(*Thread, int, A) (R, error) {
	return func(t *Thread, descriptor int, argument A) (R, error) {
		return onFile(func(f *files.File, t *Thread) (R, error) { return do(f, t, argument) })(t, descriptor)
	}
}

func descriptorMembers() []def.Member {
	return []def.Member{
		def.Func3("open(path, flags, mode, /)", openDescriptor),
		def.Proc1("close(fd)", files.CloseDescriptor),
		def.Func1("dup(fd, /)", onFile((*files.File).NewDescriptor)),
		def.Func3("dup2(fd, fd2, inheritable=True)", func(t *Thread, descriptor, number int, _ bool) (int, error) {
			return onFile(func(f *files.File, t *Thread) (int, error) { return number, f.SetDescriptor(t, number) })(t, descriptor)
		}),
		def.Func2("read(fd, length, /)", onFileWith(read)),
		def.Func2("write(fd, data, /)", onFileWith(func(f *files.File, t *Thread, data []byte) (int, error) {
			if err := f.Write(t, data); err != nil {
				return 0, err
			}
			return len(data), f.Flush(t)
		})),
		def.Func3("lseek(fd, position, whence, /)", func(t *Thread, descriptor, offset, whence int) (int, error) {
			if whence < io.SeekStart || whence > io.SeekEnd {
				return 0, files.Raise(t, syscall.EINVAL)
			}
			return onFile(func(f *files.File, t *Thread) (int, error) { return f.Seek(t, offset, whence) })(t, descriptor)
		}),
		def.Func1("fstat(fd, /)", onFile(func(f *files.File, t *Thread) (Value, error) {
			status, err := f.Stat(t)
			return statusTuple(t, status), err
		})),
		def.Func1("fsync(fd, /)", onFile(func(f *files.File, t *Thread) (Value, error) { return object.None, f.Sync(t) })),
		def.Func2("ftruncate(fd, length, /)", onFileWith(func(f *files.File, t *Thread, size int) (Value, error) { return object.None, f.Truncate(t, size) })),
		def.Func2("fchmod(fd, mode)", onFileWith(func(f *files.File, t *Thread, mode int) (Value, error) { return object.None, f.Chmod(t, mode) })),
		def.Func1("isatty(fd, /)", func(t *Thread, descriptor int) (bool, error) {
			f, err := files.Lookup(t, descriptor)
			return err == nil && f.IsTerminal(t), nil
		}),
		def.Func1("terminal_size(fd, /)", onFile(func(f *files.File, t *Thread) (Value, error) {
			columns, lines, err := f.TerminalSize(t)
			return t.Tuple(object.Int(columns), object.Int(lines)), err
		})),
	}
}

func openDescriptor(t *Thread, name Value, flags, mode int) (descriptor int, err error) {
	err = withPath(t, name, func(p files.Path) error {
		f, err := files.Open(t, p, files.Flags(flags), mode)
		if err != nil {
			return err
		}
		descriptor, err = f.NewDescriptor(t)
		return cmp.Or(err, f.Close(t)) // the descriptor uses it in our place
	})
	return descriptor, err
}

func read(f *files.File, t *Thread, size int) (Value, error) {
	if size < 0 {
		return object.Nothing, files.Raise(t, syscall.EINVAL)
	}
	b := t.Builder()
	defer b.Discard()
	if b.Grow(size) {
		n, err := f.Read(t, b.Buf[:size])
		if err != nil {
			return object.Nothing, err
		}
		b.Buf = b.Buf[:n]
	}
	return b.Bytes()
}
