package bind

import (
	"context"
	"errors"
	"math/bits"
	"runtime"
	"slices"
	"sync/atomic"
	"time"
)

// ErrBusy refuses a goroutine that is not the one running the instance, nor called by it.
var ErrBusy = errors.New("coil: the instance is in use by another goroutine")

// A gate admits one goroutine at a time.
//
// Its level is 0 when idle and odd while Python runs. A host call raises it to even, which lets a
// call-back in. Levels unwind in order whichever goroutines hold them, so a caller that is wrongly
// taken for a call-back still never runs beside another. Each of the script's threads has levels of its
// own: see threads.go.
type gate struct {
	level  atomic.Int64
	run    atomic.Uint64 // the number of the latest run, from 1
	number atomic.Uint64 // of the gate, from 1; 0 until its first host call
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
func (g *gate) admit(ctx context.Context, held ticket) (int64, error) {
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
	return given == run || g.insideHostCall()
}

// open begins a host call, and returns the level for close.
func (g *gate) open() int64 { return g.level.Add(1) }

// close ends a host call, once any call-back that it left running has ended.
func (g *gate) close(level int64) {
	for !g.level.CompareAndSwap(level, level-1) {
		time.Sleep(50 * time.Microsecond)
	}
}

// Go gives a goroutine no name that is cheap to ask for. So a host call spells its gate's number on
// the stack, in return addresses, and a caller with no ticket looks there: one frame for each octal
// digit, between the frame of trampoline and the one that calls the host.

var lastGate atomic.Uint64

// trampoline calls host code, leaving frames on the stack for insideHostCall to find.
//
//go:noinline
func (g *gate) trampoline(host func()) {
	if g.number.Load() == 0 {
		g.number.CompareAndSwap(0, lastGate.Add(1))
	}
	spell(g.number.Load(), host)
}

// spell has a call of its own for each digit: the cases differ only in their addresses.
//
//go:noinline
func spell(number uint64, host func()) {
	if number == 0 {
		host()
		return
	}
	switch rest := number / 8; number % 8 {
	case 0:
		spell(rest, host)
	case 1:
		spell(rest, host)
	case 2:
		spell(rest, host)
	case 3:
		spell(rest, host)
	case 4:
		spell(rest, host)
	case 5:
		spell(rest, host)
	case 6:
		spell(rest, host)
	default:
		spell(rest, host)
	}
}

// spelling returns the return addresses that trampoline leaves, innermost first.
func (g *gate) spelling() (pcs []uintptr) {
	g.trampoline(func() {
		digits := (bits.Len64(g.number.Load()) + 2) / 3
		pcs = make([]uintptr, digits+2)
		runtime.Callers(2, pcs)
	})
	return pcs
}

// insideHostCall reports whether the calling goroutine is in a host call of this gate, not just of any.
func (g *gate) insideHostCall() bool {
	spelling := g.spelling()
	for size := 32; ; size *= 8 {
		pcs := make([]uintptr, size)
		n := runtime.Callers(2, pcs)
		for i := 0; i+len(spelling) <= n; i++ {
			if slices.Equal(pcs[i:i+len(spelling)], spelling) {
				return true
			}
		}
		if n < size {
			return false
		}
	}
}
