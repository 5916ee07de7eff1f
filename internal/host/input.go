package host

import (
	"context"
	"errors"
	"io"
)

// input is the state of Stdin. Reads happen on another goroutine, so that a run can be cancelled during
// one; its result is then kept for the next read.
type input struct {
	pending   chan arrival // nil unless a read is under way
	abandoned bool         // somebody has given up waiting for that read
	space     []byte
	unread    []byte // part of space
	err       error  // what came with unread, and is reported after it
}

type arrival struct {
	size  int
	err   error
	fault *Panic
}

const (
	inputSize = 16 << 10
	// maxEmptyReads is how often a reader may return neither data nor an error, as in bufio.
	maxEmptyReads = 100
)

// ErrWoken is Read's error if its context ended, or Wake was called, before anything came.
var ErrWoken = errors.New("the wait was cut short")

// InputReady reports whether Read can answer without waiting.
func (h *Host) InputReady() bool { return len(h.input.unread) > 0 || h.input.err != nil }

// Read reads from Stdin. It returns 0 and no error only at the end.
func (h *Host) Read(ctx context.Context, p []byte) (int, error) {
	if h.Recorder != nil {
		return h.Recorder.read(ctx, p)
	}
	return h.read(ctx, p)
}

func (h *Host) read(ctx context.Context, p []byte) (int, error) {
	in := &h.input
	for !h.InputReady() {
		in.start(h.Stdin)
		got, ok := Receive(ctx, h, in.pending)
		if !ok {
			in.abandoned = true
			return 0, ErrWoken
		}
		in.take(got)
	}
	if len(in.unread) > 0 {
		n := copy(p, in.unread)
		in.unread = in.unread[n:]
		return n, nil
	}
	err := in.err
	if in.err = nil; err == io.EOF {
		return 0, nil
	}
	return 0, err
}

// ExpectInput reports whether Read would have to wait, and if so starts a read for Await to watch. A reader
// in memory does not count, or the order of threads would depend on how soon Go gets round to it. With a journal,
// no reader does.
func (h *Host) ExpectInput() bool {
	if _, inMemory := h.Stdin.(interface{ Len() int }); inMemory || h.InputReady() || h.Recorder != nil {
		return false
	}
	h.input.start(h.Stdin)
	return true
}

func (in *input) take(got arrival) {
	if in.pending = nil; got.fault != nil {
		panic(got.fault)
	}
	// The host may have broken off a read that nobody was waiting for. A lasting failure comes again.
	if !in.abandoned || got.size > 0 {
		in.unread, in.err = in.space[:got.size], got.err
	}
}

// start starts a read, unless one is under way.
func (in *input) start(source io.Reader) {
	if in.pending != nil {
		return
	}
	if in.space == nil {
		in.space = make([]byte, inputSize)
	}
	pending, space := make(chan arrival, 1), in.space
	in.pending, in.abandoned = pending, false
	var got arrival
	Spawn("Stdin.Read", func() { got.size, got.err = readSome(source, space) }, func(fault *Panic) {
		got.fault = fault
		pending <- got
	})
}

func readSome(source io.Reader, space []byte) (int, error) {
	for range maxEmptyReads {
		if n, err := source.Read(space); n < 0 || n > len(space) {
			return 0, errors.New("the reader returned an impossible count")
		} else if n > 0 || err != nil {
			return n, err
		}
	}
	return 0, io.ErrNoProgress
}
