package importer

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/stdlib/files"
	"github.com/coil/coil/internal/stdlib/pylib"
	"github.com/coil/coil/internal/syntax"
)

// An entry is a file or folder as import sees it: in the library, in a folder granted for import, or in one
// that the script may read. Of a folder granted for import alone, only folders and Python source are seen.
type entry struct {
	path   string
	info   fs.FileInfo // nil if nothing is there
	folder *host.Folder
	name   string // in folder

	forImport bool // folder was granted for import
	strayLink bool // it is a link that leads out of such a folder
}

func (e entry) exists() bool   { return e.info != nil }
func (e entry) isFile() bool   { return e.exists() && e.info.Mode().IsRegular() }
func (e entry) isFolder() bool { return e.exists() && e.info.IsDir() }

func isShipped(file string) bool {
	return file == pylib.Root || strings.HasPrefix(file, pylib.Root+"/")
}

func isSource(file string) bool { return strings.HasSuffix(file, ".py") }

func absolute(t *Thread, file string) string {
	if isShipped(file) || path.IsAbs(file) {
		return path.Clean(file)
	}
	return path.Join(files.Cwd(t), file)
}

// within returns the name in folder's fs.FS of a file, if that lies in the folder.
func within(folder, file string) (string, bool) {
	rest, ok := strings.CutPrefix(file+"/", strings.TrimSuffix(folder, "/")+"/")
	rest = path.Clean(rest)
	return rest, ok && fs.ValidPath(rest)
}

// lookSteps is what one question to a file system counts as.
const lookSteps = 100

// look finds out what is at a clean, absolute path. Its error is never an exception about the file.
func look(t *Thread, file string) (e entry, err error) {
	e.path = file
	if err := t.Spend(lookSteps + len(file)); err != nil || len(file) >= maxFolderBytes {
		return e, err
	}
	if name, ok := within(pylib.Root, file); ok {
		e.folder, e.name = host.Embedded(pylib.FS()), name
		if info, err := e.folder.Stat(name, true); err == nil {
			e.info = info
		}
		return e, nil
	}
	for _, mounts := range [...][]object.Mount{t.Host.ModulePath, t.Host.SitePath} {
		for _, mount := range mounts {
			name, ok := within(mount.Path, file)
			if !ok {
				continue
			}
			folder := t.Host.Folder(mount)
			info, err := folder.Stat(name, true)
			if err == nil && (info.IsDir() || isSource(file)) {
				return entry{path: file, info: info, folder: folder, name: name, forImport: true}, nil
			} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
				_, err = folder.ReadLink(name)
				e.strayLink = err == nil
			} else if err != nil && t.Host.Command != nil { // its paths are the real ones, so no other grant has the file
				return e, nil
			}
		}
	}
	if len(t.Host.Mounts) == 0 {
		return e, nil
	}
	p, err := files.Parse(t, t.Str(file))
	if err == nil {
		if e.folder, e.name, e.info, err = files.Find(t, p); err == nil {
			return entry{path: file, info: e.info, folder: e.folder, name: e.name}, nil
		}
	}
	if object.Raised(err, object.OSError) || object.Raised(err, object.ValueError) {
		err = nil
	}
	return e, err
}

// read returns the bytes of a file, or enough of a huge one for the compiler to refuse it.
func (e entry) read(t *Thread) (string, error) { return e.readLike(t, "") }

// readLike is read, which makes no second copy of the text that the file is expected to have.
func (e entry) readLike(t *Thread, expected string) (string, error) {
	size := min(e.info.Size(), syntax.MaxSourceSize+1)
	if err := t.Reserve(int(size)); err != nil {
		return "", err
	}
	data, err := readFile(e.folder, e.name, size, expected)
	if err != nil {
		return "", t.Raise(object.ImportError, "cannot read %s: %v", e.path, err)
	}
	return data, nil
}

var copyBuffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

// readFile returns at most size bytes.
func readFile(folder *host.Folder, name string, size int64, expected string) (string, error) {
	f, err := folder.Open(name, os.O_RDONLY, 0)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }() // it was only read
	buffer := copyBuffers.Get().(*[64 << 10]byte)
	defer copyBuffers.Put(buffer)
	data := textWriter{expected: expected, size: int(size)}
	_, err = io.CopyBuffer(&data, io.LimitReader(f, size), buffer[:])
	return cmp.Or(data.other.String(), expected[:data.same]), err
}

// A textWriter collects a text of up to size bytes. It copies nothing while that agrees with expected.
type textWriter struct {
	expected   string
	size, same int
	other      strings.Builder
}

func (w *textWriter) Write(piece []byte) (int, error) {
	if w.other.Len() == 0 {
		if end := w.same + len(piece); end <= len(w.expected) && w.expected[w.same:end] == string(piece) {
			w.same = end
			return len(piece), nil
		}
		w.other.Grow(w.size)
		w.other.WriteString(w.expected[:w.same])
	}
	return w.other.Write(piece)
}

// list returns the names in a folder for which keep is true, in order.
func (e entry) list(t *Thread, keep func(fs.DirEntry) bool) (names []string, err error) {
	workspace := t.Workspace()
	defer workspace.Close()
	err = eachIn(e.folder, e.name, func(batch []fs.DirEntry) error {
		for _, item := range batch {
			if err := workspace.Reserve(len(item.Name()) + object.ValueSize); err != nil {
				return err
			}
			if keep(item) {
				names = append(names, item.Name())
			}
		}
		return t.Spend(lookSteps + len(batch))
	})
	slices.Sort(names)
	return names, err
}

// eachIn visits as much of a folder as can be read. Its only error is visit's.
func eachIn(folder *host.Folder, name string, visit func([]fs.DirEntry) error) error {
	f, failed := folder.Open(name, os.O_RDONLY, 0)
	if failed != nil {
		return nil
	}
	defer func() { _ = f.Close() }() // it was only read
	for {
		batch, failed := f.ReadDir(256)
		if err := visit(batch); err != nil || failed != nil || len(batch) == 0 {
			return err
		}
	}
}
