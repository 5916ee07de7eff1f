package files

import (
	"slices"
	"syscall"
)

// A script's descriptors are its own numbers for its Files, and have nothing to do with the process's.

const maxDescriptors = 1 << 14

func standardFiles(s *state) []*File {
	return []*File{
		{owner: s, kind: standardInput, name: "/dev/stdin", flags: ReadOnly, users: 1},
		{owner: s, kind: standardOutput, name: "/dev/stdout", flags: WriteOnly, users: 1},
		{owner: s, kind: standardError, name: "/dev/stderr", flags: WriteOnly, users: 1},
	}
}

// Lookup returns the File that a descriptor stands for.
func Lookup(t *Thread, number int) (*File, error) {
	if table := stateOf(t).descriptors; uint(number) < uint(len(table)) && table[number] != nil {
		return table[number], nil
	}
	return nil, Raise(t, syscall.EBADF)
}

// NewDescriptor returns the lowest free number, which is one more user of f.
func (f *File) NewDescriptor(t *Thread) (int, error) {
	table := f.owner.descriptors
	number := slices.Index(table, nil)
	if number < 0 {
		number = len(table)
	}
	if number == maxDescriptors {
		return 0, Raise(t, syscall.EMFILE)
	}
	if err := t.Spend(number / 16); err != nil {
		return 0, err
	}
	return number, f.SetDescriptor(t, number)
}

// SetDescriptor makes a number stand for f, and closes what it stood for.
func (f *File) SetDescriptor(t *Thread, number int) error {
	if uint(number) >= maxDescriptors {
		return Raise(t, syscall.EBADF)
	}
	s := f.owner
	if missing := number + 1 - len(s.descriptors); missing > 0 {
		t.Charge(8 * missing)
		s.descriptors = append(s.descriptors, make([]*File, missing)...)
	}
	return s.assign(t, number, f)
}

// CloseDescriptor frees a number.
func CloseDescriptor(t *Thread, number int) error {
	f, err := Lookup(t, number)
	if err != nil {
		return err
	}
	return f.owner.assign(t, number, nil)
}

func (s *state) assign(t *Thread, number int, f *File) error {
	if number == int(standardOutput) {
		if err := RoutePrint(t); err != nil {
			return err
		}
	}
	old := s.descriptors[number]
	if s.descriptors[number] = f; f != nil {
		f.users++
	}
	if old == nil {
		return nil
	}
	return old.Close(t)
}
