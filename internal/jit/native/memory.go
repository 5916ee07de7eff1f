package native

import (
	"runtime"
	"sync/atomic"
	"unsafe"
)

// chunkSize is how much address space is taken at a time. Only the pages that get code are ever backed.
const chunkSize = 256 << 10

// codeAlignment starts each unit on a cache line.
const codeAlignment = 64

var mapped atomic.Int64

// Mapped returns how many bytes of address space all Memories have.
func Mapped() int64 { return mapped.Load() }

// Memory is executable memory for one interpreter. No page is ever writable and executable at once, so none
// of its code may be running during Install. What is not freed goes when the Memory is collected.
type Memory struct {
	current *chunk
	size    int
}

type chunk struct {
	bytes       []byte
	used, units int
	cleanup     runtime.Cleanup
}

// Code is an installed unit. It can be run for as long as it is reachable and not freed.
type Code struct {
	Bytes []byte
	chunk *chunk
}

// Address returns where the code begins.
func (c Code) Address() uintptr { return uintptr(unsafe.Pointer(&c.Bytes[0])) }

// Size returns the bytes that are taken, by freed code too until all its neighbours are.
func (m *Memory) Size() int { return m.size }

// Install copies position-independent code into m. After an error, no code in m may be run.
func (m *Memory) Install(code []byte) (Code, error) {
	size := (len(code) + codeAlignment - 1) &^ (codeAlignment - 1)
	c := m.current
	if c == nil || c.used+size > len(c.bytes) {
		bytes, err := reserve((size + chunkSize - 1) &^ (chunkSize - 1))
		if err != nil {
			return Code{}, err
		}
		mapped.Add(int64(len(bytes)))
		if c != nil && c.units == 0 {
			c.drop()
		}
		c = &chunk{bytes: bytes}
		c.cleanup, m.current = runtime.AddCleanup(c, unmap, bytes), c
	}
	if err := write(c.bytes, c.used, code); err != nil {
		return Code{}, err
	}
	c.used, c.units, m.size = c.used+size, c.units+1, m.size+size
	return Code{c.bytes[c.used-size:][:len(code)], c}, nil
}

// Free takes back code that nothing will run again.
func (m *Memory) Free(code Code) {
	c := code.chunk
	if c.units--; c.units > 0 {
		return
	}
	m.size -= c.used
	if c.used = 0; c != m.current {
		c.drop()
	}
}

func (c *chunk) drop() {
	c.cleanup.Stop()
	unmap(c.bytes)
	runtime.KeepAlive(c) // or the cleanup could be queued before it is stopped, and unmap another's memory
}

func unmap(bytes []byte) {
	release(bytes)
	mapped.Add(-int64(len(bytes)))
}

// Available reports whether this process may make and run machine code.
func Available() bool {
	bytes, err := reserve(chunkSize)
	if err != nil {
		return false
	}
	defer release(bytes)
	return write(bytes, 0, make([]byte, codeAlignment)) == nil
}
