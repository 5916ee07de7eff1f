package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"time"
)

// ballast is never touched, so it takes no real memory, but it counts as live: a script with a small
// heap can then allocate about this much between collections, not 4 MiB.
var ballast []byte

const ballastSize = 24 << 20

// tuneCollector suits Go's collector to a process that runs one script under a memory limit.
// GOGC and GOMEMLIMIT in the environment take precedence.
func tuneCollector(limit int64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	// Making the ballast starts a collection, which a short script need never pay for. So the first one
	// is only put off, from Go's 4 MiB, and the rest waits until it has happened.
	debug.SetGCPercent(100 * ballastSize / (4 << 20))
	time.AfterFunc(5*time.Millisecond, func() { useHugePages(2 * ballastSize) })
	runtime.AddCleanup(new(*byte), func(limit int64) {
		ballast = make([]byte, ballastSize)
		runtime.KeepAlive(ballast)
		debug.SetGCPercent(100)
		debug.SetMemoryLimit(min(limit, 1<<60)*5/2 + 2*ballastSize)
	}, limit)
}
