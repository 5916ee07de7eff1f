package main

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// context returns the context of a run, and what must be called when the run is over.
func (f *sandboxFlags) context() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	terminated := stopOnTerminate(cancel)
	stopTimer := func() {}
	if f.Timeout > 0 {
		ctx, stopTimer = context.WithTimeout(ctx, f.Timeout)
		outputDeadline.Store(new(time.Now().Add(f.Timeout)))
	}
	return ctx, func() {
		cancel()
		stopTimer()
		if terminated() {
			terminate()
		}
	}
}

// stopOnTerminate has SIGTERM cancel the run, which then saves what the script wrote and removes its
// temporary files. The result stops listening, and reports whether the signal came.
func stopOnTerminate(cancel func()) (terminated func() bool) {
	const patience = 2 * time.Second
	signals, came := make(chan os.Signal, 1), make(chan bool, 1)
	signal.Notify(signals, syscall.SIGTERM)
	go func() {
		_, ok := <-signals
		if came <- ok; ok {
			cancel()
			time.AfterFunc(patience, terminate)
		}
	}()
	return sync.OnceValue(func() bool {
		signal.Stop(signals)
		close(signals)
		return <-came
	})
}

// terminate ends the process as SIGTERM does when nobody listens for it.
func terminate() {
	signal.Reset(syscall.SIGTERM)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(syscall.SIGTERM) == nil {
		time.Sleep(time.Second) // it arrives on any thread
	}
	os.Exit(128 + int(syscall.SIGTERM))
}
