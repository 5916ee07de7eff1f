package main

import (
	"bufio"
	"io"
	"os"

	"golang.org/x/term"
)

// stream is a standard stream that can answer isatty().
type stream struct{ *os.File }

func (s stream) IsTerminal() bool { return term.IsTerminal(int(s.Fd())) }

// newOutput buffers standard output, unless a person is watching it.
func newOutput(file *os.File) io.Writer {
	if s := (stream{file}); s.IsTerminal() {
		return s
	}
	return bufio.NewWriterSize(file, 16<<10)
}
