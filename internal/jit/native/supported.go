//go:build linux && (amd64 || arm64) && !go1.27

package native

import (
	"syscall"
	"unsafe"
)

// Supported says whether this build can run machine code, if the system gives it executable memory.
const Supported = true

func reserve(size int) ([]byte, error) {
	return syscall.Mmap(-1, 0, size, syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
}

func release(bytes []byte) { _ = syscall.Munmap(bytes) } // it fails only for what Mmap did not give

// write puts code at an offset in a reserved chunk, and leaves its pages executable. On arm64 the kernel makes
// the instruction cache coherent only for a page that is new, so sync does.
func write(chunk []byte, offset int, code []byte) error {
	pages := chunk[offset&^(syscall.Getpagesize()-1) : offset+len(code)]
	if err := syscall.Mprotect(pages, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		return err
	}
	copy(chunk[offset:], code)
	if err := syscall.Mprotect(pages, syscall.PROT_READ|syscall.PROT_EXEC); err != nil {
		return err
	}
	syncInstructions(chunk[offset:][:len(code)])
	return nil
}

// The runtime keeps these two for go:linkname.

//go:linkname writeBarrier runtime.writeBarrier
var writeBarrier struct {
	enabled bool
	_       [15]byte
}

//go:linkname gcWriteBarrier2 runtime.gcWriteBarrier2
func gcWriteBarrier2()

// Barrier returns the address of the byte that is not 0 while the collector is marking, and that of the
// routine which reserves two pointers in its buffer.
func Barrier() (flag, routine uintptr) {
	f := gcWriteBarrier2
	return uintptr(unsafe.Pointer(&writeBarrier.enabled)), **(**uintptr)(unsafe.Pointer(&f))
}
