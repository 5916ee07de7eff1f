package bind

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// ErrBusy refuses a goroutine that is not the one running the instance, nor called by it.
var ErrBusy = errors.New("coil: the instance is in use by another goroutine")

// A gate admits one goroutine at a time.
//
// Its level is 0 when idle and odd while Python runs. A host call raises it to even, which lets a
// call-back in. Levels unwind in order whichever goroutines hold them, so a caller that is wrongly
// taken for a call-back still never runs beside another.
type gate struct {
	level atomic.Int32
	run   atomic.Uint64 // the number of the latest run, from 1
}

// A ticket is the number of a run. What a run hands to the host bears one, as proof of a call-back.
type ticket = uint64

// ticketContext is the context that host functions get.
type ticketContext struct {
	context.Context
	gate   *gate
	ticket ticket
}

func (c *ticketContext) Value(key any) any {
	if key == c.gate {
		return c.ticket
	}
	return c.Context.Value(key)
}

// admit lets the caller in, and returns the level to put back afterwards.
func (g *gate) admit(ctx context.Context, held ticket) (int32, error) {
	level := g.level.Load()
	if level&1 != 0 || level > 0 && !g.isCallBack(ctx, held) || !g.level.CompareAndSwap(level, level+1) {
		return 0, ErrBusy
	}
	return level, nil
}

func (g *gate) isCallBack(ctx context.Context, held ticket) bool {
	run := g.run.Load()
	if held == run {
		return true
	}
	given, _ := ctx.Value(g).(ticket)
	return given == run || insideHostCall()
}

// open begins a host call, and returns the level for close.
func (g *gate) open() int32 { return g.level.Add(1) }

// close ends a host call, once any call-back that it left running has ended.
func (g *gate) close(level int32) {
	for !g.level.CompareAndSwap(level, level-1) {
		time.Sleep(50 * time.Microsecond)
	}
}

// trampoline calls host code, leaving a frame on the stack for insideHostCall to find.
//
//go:noinline
func trampoline(host func()) { host() }

var trampolinePC = sync.OnceValue(func() uintptr {
	var pc [1]uintptr
	trampoline(func() { runtime.Callers(2, pc[:]) })
	return pc[0]
})

func insideHostCall() bool {
	for size := 8; ; size *= 8 {
		pcs := make([]uintptr, size)
		n := runtime.Callers(4, pcs)
		if found := slices.Contains(pcs[:n], trampolinePC()); found || n < size {
			return found
		}
	}
}
