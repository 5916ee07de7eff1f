// Package profile samples where a script spends its time, and writes that in pprof's format.
//
// Samples are taken at the Thread's polls, where the frames are exact, so there is no signal and no
// second goroutine. Polls happen at calls, at loop turns and inside builtins: the time of straight-line
// code goes to the line of the next of those.
package profile

import (
	"encoding/binary"
	"math/rand/v2"
	"time"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

const (
	period = time.Millisecond
	// maxGap bounds the steps between polls. Each gap is random, or a loop's own rhythm would put every
	// sample on the same line.
	maxGap = 512
	// maxDepth is how many of the innermost frames a sample keeps.
	maxDepth = 128
)

type function struct {
	name, file string
	firstLine  int
}

type location struct {
	function uint64
	line     int32
}

// A table numbers distinct values from 1, in the order that they come.
type table[T comparable] struct {
	values []T
	ids    map[T]uint64
}

func (t *table[T]) id(v T) uint64 {
	if t.ids == nil {
		t.ids = map[T]uint64{}
	}
	if t.ids[v] == 0 {
		t.values = append(t.values, v)
		t.ids[v] = uint64(len(t.values))
	}
	return t.ids[v]
}

// A Profile is the samples of one interpreter.
type Profile struct {
	thread    *object.Thread
	start     time.Time
	due       time.Duration // when the next sample is, after start
	functions table[function]
	locations table[location]
	stacks    table[string] // location ids as varints, innermost first
	counts    []uint64      // one per stack
}

// Start samples all that t runs from now on.
func Start(t *object.Thread) *Profile {
	p := &Profile{thread: t, start: time.Now(), due: period}
	t.Sampler, t.Host.Clock = p.poll, pausingClock{t.Host.Clock, p}
	return p
}

// pausingClock keeps the time that a script sleeps from being charged to what it does next.
type pausingClock struct {
	object.Clock
	p *Profile
}

func (c pausingClock) After(d time.Duration) <-chan time.Time {
	c.p.due += min(max(d, 0), time.Hour)
	return c.Clock.After(d)
}

func (p *Profile) poll() int {
	// Any other long wait counts as one sample, and a sleep that was cut short delays no more than one.
	if now := time.Since(p.start); now >= p.due {
		p.due = now + period
		p.sample()
	} else {
		p.due = min(p.due, now+period)
	}
	return rand.IntN(maxGap)
}

func (p *Profile) sample() {
	var stack []byte
	depth := 0
	for place := range p.thread.Engine.Callers() {
		f := function{place.Code.Qualname, place.Code.File.Name, place.Code.FirstLine}
		if inline := place.Origin.Inline; inline != bytecode.None {
			f.name, f.firstLine = place.Code.Inlines[inline].Qualname, 0
		}
		stack = binary.AppendUvarint(stack, p.locations.id(location{p.functions.id(f), place.Origin.Line}))
		if depth++; depth == maxDepth {
			break
		}
	}
	if depth == 0 {
		return
	}
	id := int(p.stacks.id(string(stack)))
	if id > len(p.counts) {
		p.counts = append(p.counts, 0)
	}
	p.counts[id-1]++
}
