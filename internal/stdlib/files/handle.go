package files

import (
	"runtime"
	"sync"
	"syscall"
	"weak"

	"github.com/coil/coil/internal/host"
)

// A handle is an open file of the host. It does not keep its File alive, so that one which the script
// drops, or a whole interpreter that the host drops, gives its handles back.
type handle struct {
	*host.File
	owner weak.Pointer[File]
	close func() error
}

// handles is the handles that one interpreter has not closed.
type handles struct {
	all   map[*handle]bool
	opens int // since the last count that found room
	least int // how few there have been since finalizeDropped last looked
}

const (
	// maxHandles keeps an embedded script from using up the descriptors of its host.
	maxHandles = 1024
	// countEvery is how many files are opened between counts. A count can need Go's collector, and
	// counting at set times makes the outcome independent of when that happened to run.
	countEvery = 256
	// refusalSteps is the price of a count that found no room.
	refusalSteps = 1 << 20
)

func (hs *handles) add(f *File, file *host.File) *handle {
	h := &handle{File: file, owner: weak.Make(f), close: sync.OnceValue(file.Close)}
	if file.NeedsCleanup() {
		runtime.AddCleanup(f, func(h *handle) { host.Spawn("Close", func() { _ = h.close() }, func(*host.Panic) {}) }, h)
	}
	if hs.all == nil {
		hs.all = map[*handle]bool{}
	}
	hs.all[h] = true
	hs.opens++
	return h
}

func (hs *handles) close(h *handle) error {
	delete(hs.all, h)
	hs.least = min(hs.least, len(hs.all))
	return h.close()
}

// closeDropped closes the handles whose File is garbage. None has unsaved data, which keeps a File alive.
func (hs *handles) closeDropped() {
	for h := range hs.all {
		if h.owner.Value() == nil {
			_ = hs.close(h) // nobody is left to tell
		}
	}
}

// finalizeDropped has the streams that the script dropped unseen closed, before they use up its handles.
func (hs *handles) finalizeDropped(t *Thread) (err error) {
	const pile = 128
	if len(hs.all) >= hs.least+pile && t.HasWatched() {
		_, err = t.Engine.Collect()
		hs.least = len(hs.all)
	}
	return err
}

func (hs *handles) collect() {
	runtime.GC()
	hs.closeDropped()
}

// makeRoom fails if the script keeps too many files open. The command has only the system's limit.
func (hs *handles) makeRoom(t *Thread) error {
	if hs.opens < countEvery {
		return nil
	}
	if hs.closeDropped(); len(hs.all) >= maxHandles && t.Host.Command == nil {
		if hs.collect(); len(hs.all) >= maxHandles {
			return tooManyFiles(t)
		}
	}
	hs.opens = 0
	return nil
}

func tooManyFiles(t *Thread) error {
	if err := t.Spend(refusalSteps); err != nil {
		return stopped{err}
	}
	return syscall.EMFILE
}
