package object

import (
	"errors"
	"time"
	"unicode/utf8"

	"github.com/coil/coil/internal/host"
)

// This file is package host as native code uses it: under the limits, and with exceptions for errors.

// The types of package host that most of its users name.
type (
	Host  = host.Host
	Mount = host.Mount
	Clock = host.Clock
)

// WriteOut writes to the host's standard output, or to its standard error after flushing the output.
func (t *Thread) WriteOut(stderr bool, b []byte) error {
	return t.Output(b, func(part []byte) error {
		for n := len(part); 0 < n && n < len(b) && len(part)-n < utf8.UTFMax; n-- { // leave no half of a character
			if utf8.RuneStart(b[n]) {
				part = part[:n]
				break
			}
		}
		if len(part) < len(b) && !utf8.FullRune(part) {
			return nil
		}
		stream := host.Stdout
		if stderr {
			if err := t.Host.Flush(host.Stdout); err != nil {
				return t.outputError(err)
			}
			stream = host.Stderr
		}
		return t.outputError(t.Host.Write(stream, part))
	})
}

// Output counts b as output, and writes it. If that passes the limit, it writes the part that does not.
func (t *Thread) Output(b []byte, write func([]byte) error) error {
	if room := t.OutputRoom(); len(b) > room && room > 0 && t.fatal == nil {
		_ = write(b[:room]) // the limit says more
	}
	if err := t.CountOutput(len(b)); err != nil {
		return err
	}
	return write(b)
}

// Flush flushes the host's standard output and error.
func (t *Thread) Flush() error {
	return t.outputError(errors.Join(t.Host.Flush(host.Stdout), t.Host.Flush(host.Stderr)))
}

func (t *Thread) outputError(err error) error {
	if err != nil && t.ctx.Err() != nil { // a writer may give up when the run's time is over
		return t.Poll()
	}
	if err != nil {
		return t.Raise(OSError, "%v", err)
	}
	return nil
}

// ReadIn reads from the host's standard input, and returns 0 only at its end. failure is the reader's
// own error, for the caller to raise.
func (t *Thread) ReadIn(p []byte) (n int, failure, err error) {
	if !t.Host.InputReady() {
		err = t.BeforeWaiting()
	}
	for err == nil && t.Scheduler != nil && t.Host.ExpectInput() {
		err = t.Scheduler.Await(t, InputCame, -1)
	}
	for ; err == nil; err = t.Poll() {
		if n, failure = t.Host.Read(t.ctx, p); failure != host.ErrWoken {
			return n, failure, nil
		}
	}
	return 0, nil, err
}

// Interrupt raises KeyboardInterrupt in the main thread. Any goroutine may call it.
func (t *Thread) Interrupt() {
	t.interrupted.Store(true)
	t.Host.Wake()
}

// Interrupted reports whether the main thread has yet to hear of an Interrupt.
func (t *Thread) Interrupted() bool { return t.interrupted.Load() }

// BeforeWaiting sends on what was printed or written, unless the run may not wait at all.
func (t *Thread) BeforeWaiting() error {
	if t.Host.NoWaiting {
		return t.Raise(RuntimeError, "a script cannot wait while the host converts a value")
	}
	t.Host.SaveFiles()
	return t.Flush()
}

// Block waits for a value from ch, unless the run is cancelled or interrupted first. No other thread
// runs meanwhile.
func Block[T any](t *Thread, ch <-chan T) (v T, err error) {
	for err = t.BeforeWaiting(); err == nil; err = t.Poll() {
		if v, ok := host.Receive(t.ctx, t.Host, ch); ok {
			return v, nil
		}
	}
	return v, err
}

// Sleep waits for d on the host's clock.
func (t *Thread) Sleep(d time.Duration) error {
	if t.Scheduler != nil {
		return t.Scheduler.Await(t, TimePassed, max(d, 0))
	}
	_, err := Block(t, t.Host.Timer(d))
	return err
}

// ErrNothingToWaitFor is Wait's answer when it would wait for ever.
var ErrNothingToWaitFor = errors.New("nothing to wait for")

// Wait is where an event loop blocks: until some work given to Host.Go completes, another thread announces
// LoopWork or, unless it is negative, the timeout passes.
func (t *Thread) Wait(timeout time.Duration) error {
	if t.Scheduler != nil {
		if timeout != 0 && !t.Host.Completed() {
			if err := t.Scheduler.Await(t, LoopWork, timeout); err != nil {
				return err
			}
		}
		timeout = 0
	}
	switch busy := t.Host.Busy(); {
	case !busy && timeout < 0:
		return ErrNothingToWaitFor
	case !busy && timeout == 0:
		return nil
	case !busy:
		return t.Sleep(timeout)
	}
	if err := t.BeforeWaiting(); err != nil {
		return err
	}
	switch complete, left := t.Host.Next(t.ctx, timeout); {
	case complete != nil:
		return complete()
	case left > 0:
		return t.Sleep(left)
	}
	return t.Poll()
}

// AtEnd has cleanup called when the run ends, however it ends. It must not run Python code.
func (t *Thread) AtEnd(cleanup func()) { t.Host.AtEnd(cleanup) }

// End lets go of all that the run has outside the interpreter, and leaves no goroutine. It returns the
// first panic that this met, or nil.
func (t *Thread) End() *host.Panic {
	t.forgetUnparked()
	for _, p := range t.parked {
		t.Host.AtEnd(p.stop)
	}
	t.parked = nil
	return t.Host.End()
}
