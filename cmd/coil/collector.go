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
	headroom      = 28 << 20
	leastHeadroom = 10 << 20
	// leastPercent is how much a large heap grows between collections. Go would double it, which with objects
	// of our size takes more than twice the memory that CPython does.
	leastPercent = 60
	// smallestHeap is what Go takes the heap to be when it is smaller than that.
	smallestHeap = 4 << 20
)

// tuneCollector suits Go's collector to a process that runs one script under a memory limit.
// GOGC and GOMEMLIMIT in the environment take precedence.
func tuneCollector(limit int64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetMemoryLimit(min(limit, 1<<60)*5/2 + headroom)
	pace(0)
}

// pace lets a heap of live bytes grow by its headroom, or by leastPercent if that is more, and does so again
// after each collection.
func pace(live uint64) {
	growth := min(headroom, leastHeadroom+6*live)
	debug.SetGCPercent(int(max(leastPercent, 100*growth/max(live, smallestHeap))))
	runtime.AddCleanup(new(*byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(sample[0].Value.Uint64())
	}, struct{}{})
}
