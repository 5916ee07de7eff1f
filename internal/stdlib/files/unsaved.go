package files

import (
	"slices"

	"github.com/coil/coil/internal/host"
)

// This file keeps invariants 3 and 4. Of the Files that are open on one file of the host, at most one is
// waiting, so writes land in the order in which the script made them.

// maxWaiting bounds the Files that have data to save, and so the cost of finding those on one file.
const maxWaiting = 256

// WriteLater is Write through a buffer of that size. The host buffers the standard streams itself.
func (f *File) WriteLater(t *Thread, p []byte, size int) error {
	if f.kind != hostFile || !f.flags.writes() || len(p) >= size || len(p) > t.OutputRoom() {
		return f.Write(t, p)
	}
	if err := t.CountOutput(len(p)); err != nil {
		return err
	}
	s := f.owner
	if len(f.unsaved)+len(p) > size || f.list != &s.waiting {
		if err := f.settle(t); err != nil {
			return err
		}
		if len(s.waiting) >= maxWaiting {
			s.saveAll()
		}
		f.moveTo(&s.waiting)
		s.watch(t)
	}
	before := cap(f.unsaved)
	f.unsaved = append(f.unsaved, p...)
	t.Charge(cap(f.unsaved) - before)
	return nil
}

// SeemsSaved reports whether f has unsaved data that the script has no reason to doubt.
func (f *File) SeemsSaved() bool { return f.list != nil }

func (f *File) moveTo(list *[]*File) {
	if f.list != nil {
		i := slices.Index(*f.list, f)
		*f.list = slices.Delete(*f.list, i, i+1)
	}
	if f.list = list; list != nil {
		*list = append(*list, f)
	}
}

// save writes the unsaved data, for a caller that will report a failure. What is not written stays, for
// the script to try again.
func (f *File) save() error {
	if f.moveTo(nil); len(f.unsaved) == 0 {
		return nil
	}
	n, err := f.handle.Write(f.unsaved)
	f.unsaved = slices.Delete(f.unsaved, 0, n)
	return err
}

// saveQuietly is save at a time when the script could not tell what a failure is about. The write is
// then left alone until the File is next used or the run ends.
func (f *File) saveQuietly() {
	if f.save() != nil {
		f.moveTo(&f.owner.failed)
	}
}

// settle saves what was written to the host's file, through this File or any other.
func (f *File) settle(t *Thread) error {
	for _, other := range f.owner.waiting {
		if other != f && host.SameFile(other.identity, f.identity) {
			other.saveQuietly()
			break
		}
	}
	return Raise(t, f.save())
}

func (s *state) saveAll() {
	for len(s.waiting) > 0 {
		s.waiting[0].saveQuietly()
	}
}

// saveForTheLastTime returns the exception for the first write that fails.
func (s *state) saveForTheLastTime(t *Thread) (lost error) {
	for _, f := range slices.Concat(s.failed, s.waiting) {
		if err := f.save(); err != nil && lost == nil {
			name, _ := DecodeName(t, f.name) // a limit stays in force
			lost = Raise(t, err, name)
		}
	}
	return lost
}
