package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

// stream is a standard stream that can answer isatty().
type stream struct{ *os.File }

func (s stream) IsTerminal() bool { return term.IsTerminal(int(s.Fd())) }

func (s stream) TerminalSize() (columns, lines int) {
	columns, lines, _ = term.GetSize(int(s.Fd())) // zeros say that it has none
	return columns, lines
}

// outputDeadline is when --timeout ends the run, if it does.
var outputDeadline atomic.Pointer[time.Time]

// grace is how long a write may still take after the deadline.
const grace = 500 * time.Millisecond

// Write gives up on a reader that would keep the process from meeting its deadline. A write to a pipe that
// was inherited cannot be interrupted, so it is left to a goroutine, which the end of the process ends.
func (s stream) Write(p []byte) (written int, err error) {
	deadline := outputDeadline.Load()
	if deadline == nil {
		return s.File.Write(p)
	}
	overdue := time.NewTimer(max(time.Until(*deadline), 0) + grace)
	defer overdue.Stop()
	for piece := range slices.Chunk(p, 64<<10) {
		piece, done := bytes.Clone(piece), make(chan error, 1)
		go func() {
			_, err := s.File.Write(piece)
			done <- err
		}()
		select {
		case err = <-done:
		case <-overdue.C:
			err = os.ErrDeadlineExceeded
		}
		if err != nil {
			return written, err
		}
		written += len(piece)
	}
	return written, nil
}

// WriteString hides that of the file, which bufio and io would otherwise prefer to Write.
func (s stream) WriteString(text string) (int, error) { return s.Write([]byte(text)) }

// newOutput buffers standard output, unless a person is watching it.
func newOutput(file *os.File, unbuffered bool) io.Writer {
	if s := (stream{file}); unbuffered || s.IsTerminal() {
		return s
	}
	return &timedBuffer{buffer: bufio.NewWriterSize(stream{file}, 32<<10)}
}

// maxDelay is the longest that output waits in the buffer while the script computes.
const maxDelay = 50 * time.Millisecond

// timedBuffer batches writes, but never holds one for more than maxDelay.
type timedBuffer struct {
	mu     sync.Mutex
	buffer *bufio.Writer
	due    bool // a timer will flush it
}

func (b *timedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.due {
		b.due = true
		time.AfterFunc(maxDelay, b.expire)
	}
	return b.buffer.Write(p)
}

func (b *timedBuffer) expire() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.due = false
	_ = b.buffer.Flush() // the buffer keeps an error for the script's next write
}

func (b *timedBuffer) Flush() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Flush()
}
