package iomod

import "github.com/coil/coil/internal/types/bytestype"

// An overwrite is text that was written over the middle of a StringIO, and is not yet in its array.
// Where code points differ in size, putting it there moves all that follows; so a run of writes
// is collected, and put there once, when anything else is done. It ends at the stream's position.
type overwrite struct {
	text     []byte
	replaced int // how many bytes of the array it stands for, up to the stream's offset
}

// hold adds to the overwrite text that stands for size bytes at the position.
func (s *stringIO) hold(t *Thread, size int, text string) error {
	pending := &s.pending
	if needed := len(pending.text) + len(text); needed > cap(pending.text) {
		if err := t.Reserve(2 * needed); err != nil {
			return err
		}
		pending.text = append(make([]byte, 0, 2*needed), pending.text...)
	}
	pending.text, pending.replaced = append(pending.text, text...), pending.replaced+size
	s.offset += size
	return t.Spend(len(text) >> 6)
}

// settle puts the overwrite in the array.
func (s *stringIO) settle(t *Thread) error {
	if s.pending.text == nil {
		return nil
	}
	start := s.offset - s.pending.replaced
	if err := bytestype.Splice(t, s.array, start, s.offset, s.pending.text); err != nil {
		return err
	}
	s.offset, s.pending = start+len(s.pending.text), overwrite{}
	return nil
}
