package main

import (
	"bufio"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// stream is a standard stream that can answer isatty().
type stream struct{ *os.File }

func (s stream) IsTerminal() bool { return term.IsTerminal(int(s.Fd())) }

// newOutput buffers standard output, unless a person is watching it.
func newOutput(file *os.File, unbuffered bool) io.Writer {
	if s := (stream{file}); unbuffered || s.IsTerminal() {
		return s
	}
	return &timedBuffer{buffer: bufio.NewWriterSize(file, 32<<10)}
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
