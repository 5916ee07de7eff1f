// Package journal is the grammar of a journal's records, which docs/journals.md specifies.
//
// A record is its number and some events. The events of all records, in order, are a Header and then
// entries: one for each time that the host entered the interpreter.
//
// This is a stored format. What Version 1 wrote must stay readable: change nothing here or in the users of
// Data without a new Version, and a way to read the old.
package journal

import (
	"errors"
	"fmt"
	"iter"
)

// Version is the format that is written, and the newest that is read.
const Version = 1

// MaxRecord bounds the bytes of a record.
const MaxRecord = 1 << 30

// A Kind is the tag of an event.
type Kind byte

// The kinds. Those up to Saved give a journal its shape; an entry is replayed against the rest.
const (
	Header   Kind = 'H'
	Rollback Kind = 'X'
	Pause    Kind = 'P'
	Saved    Kind = 'S'

	Begin     Kind = 'B'
	End       Kind = 'E'
	CallBack  Kind = 'N'
	Call      Kind = 'C'
	Result    Kind = 'R'
	Wait      Kind = 'W'
	Wall      Kind = 'T'
	Steady    Kind = 'M'
	Input     Kind = 'I'
	File      Kind = 'F'
	Source    Kind = 'Y'
	Constants Kind = 'K'
)

// String describes a kind that is replayed, and is empty for any other.
func (k Kind) String() string {
	switch k {
	case End:
		return "the end of the run"
	case CallBack:
		return "a call-back"
	case Call:
		return "a host call"
	case Result:
		return "the result of a host call"
	case Wait:
		return "a wait"
	case Wall:
		return "a reading of the clock"
	case Steady:
		return "a reading of the monotonic clock"
	case Input:
		return "a read of standard input"
	case File:
		return "a use of a file"
	case Source:
		return "an import"
	case Constants:
		return "a Set"
	}
	return ""
}

// ErrUnusable is wrapped by every error about what a journal holds.
var ErrUnusable = errors.New("coil: the journal cannot be used")

// Unusable returns an error that wraps ErrUnusable.
func Unusable(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrUnusable, fmt.Sprintf(format, args...))
}

// An Entry is what one passage from the host recorded.
type Entry struct {
	Number uint64 // from 1; those that were rolled back count
	Begin  Data
	Events Data // the rest of those that are replayed

	Finished, RolledBack bool
	// Paused is set if the last thing that happened to it is that it was suspended.
	Paused bool
	// Open has the numbers of the calls that have no Result, with the answer of any that was Saved.
	Open map[uint64]Data
}

// Contents is what Read learns of a journal as a whole.
type Contents struct {
	Records, Entries uint64
	Unfinished       *Entry
}

// Read gives header the fields after the version, and visit each entry that has ended. It holds one
// entry at a time, and refuses one of more than limit bytes.
func Read(records iter.Seq2[[]byte, error], limit int, header func(Reader) error, visit func(*Entry) error) (c Contents, err error) {
	for record, err := range records {
		if err != nil {
			return c, err
		}
		r := Reader{Rest: record}
		if r.Uint() != c.Records || len(r.Rest) == 0 {
			return c, Unusable("record %d is missing or out of place", c.Records)
		}
		if c.Records == 0 {
			if err := readHeader(&r, header); err != nil {
				return c, err
			}
		}
		for len(r.Rest) > 0 {
			kind, fields := r.Event()
			if r.Bad || !c.add(kind, fields) {
				return c, Unusable("record %d is damaged", c.Records)
			}
			if e := c.Unfinished; e.Finished || e.RolledBack {
				c.Unfinished = nil
				if err := visit(e); err != nil {
					return c, err
				}
			} else if len(e.Begin)+len(e.Events) > limit {
				return c, Unusable("entry %d is larger than the memory limit", e.Number)
			}
		}
		c.Records++
	}
	return c, nil
}

func readHeader(r *Reader, header func(Reader) error) error {
	kind, fields := r.Event()
	switch version := fields.Uint(); {
	case kind != Header || version == 0:
		return Unusable("it has no header")
	case version > Version:
		return Unusable("it has the newer format %d, and this release of coil reads up to %d", version, Version)
	}
	return header(fields)
}

// add copies an event into the unfinished entry, and reports whether it can be there.
func (c *Contents) add(kind Kind, fields Reader) bool {
	e := c.Unfinished
	if (e == nil) != (kind == Begin) {
		return false
	}
	switch kind {
	case Begin:
		c.Entries++
		c.Unfinished = &Entry{Number: c.Entries, Begin: append(Data(nil), fields.Rest...), Open: map[uint64]Data{}}
		return true
	case Rollback:
		e.RolledBack = true
		return true
	case Pause:
		e.Paused = true
		return true
	case Saved:
		number := fields.Uint()
		_, isOpen := e.Open[number]
		e.Open[number] = append(Data(nil), fields.Rest...)
		return isOpen && len(fields.Rest) > 0
	}
	e.Events, e.Paused, e.Finished = e.Events.Event(kind, fields.Rest), false, kind == End
	switch kind {
	case Call:
		e.Open[fields.Uint()] = nil
	case Result:
		delete(e.Open, fields.Uint())
	}
	return kind.String() != "" && !fields.Bad
}
