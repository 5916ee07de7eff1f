package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// headroom is the most that a script with a small heap may allocate between collections. One that
	// keeps next to nothing gets leastHeadroom, which is kinder to the processor's caches.
	headroom      = 24 << 20
	leastHeadroom = 10 << 20
	// leastPercent is how much a large heap grows between collections. Go would double it, which with objects
	// of our size takes more than twice the memory that CPython does.
	leastPercent = 60
	// smallestHeap is what Go takes the heap to be when it is smaller than that.
	smallestHeap = 4 << 20
	// firstOverhead is about what the runtime takes beside the heap at the start. Asking would be 4% of an empty script.
	firstOverhead = 4 << 20
)

// tuneCollector suits Go's collector to a process that runs one script under a memory limit.
// GOGC and GOMEMLIMIT in the environment take precedence.
func tuneCollector(limit int64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	setPace(min(limit, 1<<60)*5/2+headroom, 0, firstOverhead)
}

// pace lets the heap grow by its headroom, or by leastPercent if that is more, and does so again after each
// collection. The process may take most bytes in all.
//
// The percentage for a small heap is large, and Go applies it to the next heap before this runs again. That one
// may seem many times the size, as all that is allocated during a slow collection counts as live. So a limit
// a little past the intended size backs it up.
func pace(most int64) {
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/free:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(samples)
	bytes := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	setPace(most, bytes(0), bytes(1)-bytes(2)-bytes(3)-bytes(4))
}

func setPace(most, live, overhead int64) {
	growth := min(headroom, leastHeadroom+6*live)
	debug.SetGCPercent(int(max(leastPercent, 100*growth/max(live, smallestHeap))))
	debug.SetMemoryLimit(min(most, overhead+max(3*live, live+headroom+smallestHeap)))
	runtime.AddCleanup(new(*byte), pace, most)
}
