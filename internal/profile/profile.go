// Package profile samples where a script spends its time, and writes that in pprof's format or as text.
//
// Samples are taken at the Thread's polls, where the frames are exact, so there is no signal and no
// second goroutine. Polls happen at calls, at loop turns and inside builtins: the time of straight-line
// code goes to the line of the next of those. A long time between two polls counts in full.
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
	firstLine  int // 0 if it is inlined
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
	accounted time.Duration // after start: the time up to which there are samples
	used      time.Duration // the processor time at the last sample
	steps     int64         // at the last poll
	// announcer is the stack whose builtin, at the last poll, announced much work that it had yet to do, or 0.
	announcer uint64
	functions table[function]
	locations table[location]
	stacks    table[string]     // location ids as varints, innermost first
	counts    []uint64          // one per stack
	sources   map[string]string // the text of each file
}

// Start samples all that t runs from now on.
func Start(t *object.Thread) *Profile {
	p := &Profile{thread: t, start: time.Now(), used: processorTime(), sources: map[string]string{}}
	t.Sampler = p.poll
	return p
}

func (p *Profile) poll() int {
	if due := p.samplesDue(); due > 0 && p.announcer != 0 {
		p.counts[p.announcer-1] += due
	} else if due > 0 {
		if stack := p.stack(); stack != 0 {
			p.counts[stack-1] += due
		}
	}
	before := p.steps
	if p.steps, p.announcer = p.thread.Steps(), 0; p.steps-before > 2*maxGap {
		p.announcer = p.stack()
		return 0
	}
	return rand.IntN(maxGap)
}

// settle counts the time of a builtin with which the script ended.
func (p *Profile) settle() {
	if p.announcer != 0 {
		p.counts[p.announcer-1] += p.samplesDue()
	}
}

// samplesDue returns how many periods have passed since it last gave any. Time that the process
// spent waiting does not count.
func (p *Profile) samplesDue() uint64 {
	passed := (time.Since(p.start) - p.accounted).Truncate(period)
	if passed == 0 {
		return 0
	}
	before := p.used
	p.accounted, p.used = p.accounted+passed, processorTime()
	return uint64(max(1, min(passed, p.used-before).Round(period)/period))
}

// stack returns the id of the running stack, or 0 if there is none.
func (p *Profile) stack() uint64 {
	var stack []byte
	depth := 0
	for place := range p.thread.Engine.Callers() {
		f := function{place.Code.Qualname, place.Code.File.Name, place.Code.FirstLine}
		p.sources[f.file] = place.Code.File.Text
		if inline := place.Origin.Inline; inline != bytecode.None {
			f.name, f.firstLine = place.Code.Inlines[inline].Qualname, 0
		}
		stack = binary.AppendUvarint(stack, p.locations.id(location{p.functions.id(f), place.Origin.Line}))
		if depth++; depth == maxDepth {
			break
		}
	}
	if depth == 0 {
		return 0
	}
	id := p.stacks.id(string(stack))
	if int(id) > len(p.counts) {
		p.counts = append(p.counts, 0)
	}
	return id
}
