package main

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	"github.com/muesli/cancelreader"
)

// terminal is the script's view of the terminal that it shares with the line editor.
type terminal struct {
	mu      sync.Mutex // guards input
	input   cancelreader.CancelReader
	reading sync.Mutex  // held during a read
	midLine atomic.Bool // the cursor is not at the start of a line
}

// lend lets the script read until reclaim.
func (term *terminal) lend() (err error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.input, err = cancelreader.NewReader(os.Stdin)
	return err
}

// reclaim breaks off a read that the script left waiting, which would take the editor's keys.
func (term *terminal) reclaim() {
	term.mu.Lock()
	defer term.mu.Unlock()
	if term.input.Cancel() {
		term.reading.Lock()
		defer term.reading.Unlock()
	}
	_ = term.input.Close() // it leaves standard input open
}

func (term *terminal) Read(p []byte) (int, error) {
	term.mu.Lock()
	input := term.input
	term.reading.Lock()
	term.mu.Unlock()
	defer term.reading.Unlock()
	n, err := input.Read(p)
	if n > 0 {
		term.midLine.Store(p[n-1] != '\n')
	}
	return n, err
}

func (*terminal) IsTerminal() bool { return true }

// echoed notes that the terminal has itself printed a ^C.
func (term *terminal) echoed() { term.midLine.Store(true) }

// endLine finishes a partial line, which the prompt would otherwise overwrite.
func (term *terminal) endLine() {
	if term.midLine.Swap(false) {
		fmt.Fprintln(os.Stderr)
	}
}

func (term *terminal) watch(file *os.File) watchedStream { return watchedStream{file, term} }

// watchedStream is an output stream that tells its terminal where the cursor is left.
type watchedStream struct {
	file *os.File
	term *terminal
}

func (w watchedStream) Write(p []byte) (int, error) {
	if len(p) > 0 {
		w.term.midLine.Store(p[len(p)-1] != '\n')
	}
	return w.file.Write(p)
}

func (w watchedStream) TerminalSize() (columns, lines int) { return stream{w.file}.TerminalSize() }

func (w watchedStream) IsTerminal() bool { return stream{w.file}.IsTerminal() }
