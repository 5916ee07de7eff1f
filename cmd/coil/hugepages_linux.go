package main

import (
	"runtime"
	"syscall"
)

// useHugePages asks for huge pages under the next size bytes of heap. Faulting fresh memory in
// 4 KiB at a time is otherwise a tenth of the time of a short script that allocates.
func useHugePages(size int) {
	// Untouched, the block costs nothing, and the advice stays with its addresses once it is freed.
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // only advice
	runtime.GC()
}
