package files

import (
	"syscall"

	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/ops"
)

// IsTerminal reports whether f is a standard stream that says it is a terminal.
func (f *File) IsTerminal(t *Thread) bool {
	return f.kind <= standardError && t.Host.IsTerminal(host.Stream(f.kind))
}

// TerminalSize returns the size of the terminal that f is.
func (f *File) TerminalSize(t *Thread) (columns, lines int, err error) {
	if f.IsTerminal(t) {
		if columns, lines = t.Host.TerminalSize(host.Stream(f.kind)); columns > 0 {
			return columns, lines, nil
		}
	}
	return 0, 0, Raise(t, syscall.ENOTTY)
}

func readInput(t *Thread, p []byte) (int, error) {
	n, failure, err := t.ReadIn(p)
	if failure != nil {
		return 0, Raise(t, failure)
	}
	return n, err
}

// RoutePrint makes print write through sys.stdout. Until that is assigned, print takes a short cut to the
// host, which is right only while the stream and its descriptor are as they began.
func RoutePrint(t *Thread) error {
	sys, err := t.Importer.Import(t, "sys")
	if err != nil {
		return err
	}
	name := t.Intern("stdout")
	stream, err := ops.LookupAttr(t, sys, name)
	if err != nil || stream.IsNothing() {
		return err
	}
	return ops.SetAttr(t, sys, name, stream)
}
