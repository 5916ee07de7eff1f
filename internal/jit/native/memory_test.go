package native

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func needMemory(t *testing.T) {
	if !Supported || !Available() {
		t.Skip("machine code cannot run here")
	}
	awaitNoneMapped(t)
}

func awaitNoneMapped(t *testing.T) {
	for deadline := time.Now().Add(time.Minute); Mapped() != 0; time.Sleep(time.Millisecond) {
		if runtime.GC(); time.Now().After(deadline) {
			t.Fatalf("%d bytes are still mapped", Mapped())
		}
	}
}

func install(t *testing.T, m *Memory, size int) Code {
	want := bytes.Repeat([]byte{byte(size)}, size)
	code, err := m.Install(want)
	if err != nil || !bytes.Equal(code.Bytes, want) || code.Address()%codeAlignment != 0 {
		t.Fatalf("installing %d bytes: %v", size, err)
	}
	return code
}

// permissions returns what the kernel allows at an address, or "" if nothing is there. It fails the test if
// any page of the process is writable and executable.
func permissions(t *testing.T, address uintptr) (found string) {
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		t.Error(err)
	}
	for line := range strings.Lines(string(maps)) {
		var start, end uintptr
		var allowed string
		if _, err := fmt.Sscanf(line, "%x-%x %s", &start, &end, &allowed); err != nil || strings.Contains(allowed, "wx") {
			t.Errorf("%s: %v", line, err)
		}
		if start <= address && address < end {
			found = allowed
		}
	}
	return found
}

func TestNeverWritableAndExecutable(t *testing.T) {
	needMemory(t)
	var stop atomic.Bool
	var watcher sync.WaitGroup
	defer watcher.Wait()
	defer stop.Store(true)
	watcher.Go(func() {
		for !stop.Load() {
			permissions(t, 0)
		}
	})
	var m Memory
	var all []Code
	for i := range 200 {
		all = append(all, install(t, &m, 1+i*i*7%9000))
	}
	for _, code := range all {
		size := len(code.Bytes)
		if got := permissions(t, code.Address()+uintptr(size-1)); got != "r-xp" || bytes.Count(code.Bytes, []byte{byte(size)}) != size {
			t.Fatalf("a unit of %d bytes is %q, or has changed", size, got)
		}
	}
}

func TestFreedCodeIsUnmapped(t *testing.T) {
	needMemory(t)
	var m Memory
	expect := func(chunks, size int) {
		t.Helper()
		if Mapped() != int64(chunks*chunkSize) || m.Size() != size {
			t.Fatalf("%d bytes are mapped and %d taken; want %d chunks and %d", Mapped(), m.Size(), chunks, size)
		}
	}
	first, second, large := install(t, &m, 1), install(t, &m, 65), install(t, &m, chunkSize+1)
	m.Free(first)
	expect(3, 192+chunkSize+64)
	m.Free(second)
	expect(2, chunkSize+64)
	if strings.Contains(permissions(t, second.Address()), "x") {
		t.Error("freed code is still executable")
	}
	m.Free(large)
	again := install(t, &m, 64)
	if again.Address() != large.Address() {
		t.Error("the empty chunk was not used again")
	}
	m.Free(again)
	install(t, &m, 2*chunkSize+1) // the empty chunk is too small, and goes at once
	expect(3, 2*chunkSize+64)
}

func TestDroppedMemoryIsUnmapped(t *testing.T) {
	needMemory(t)
	kept, last := install(t, new(Memory), 100), uintptr(0)
	for range 1000 {
		last = install(t, new(Memory), 100).Address()
	}
	for deadline := time.Now().Add(time.Minute); Mapped() > chunkSize && time.Now().Before(deadline); {
		runtime.GC()
	}
	if Mapped() != chunkSize || permissions(t, kept.Address()) != "r-xp" || strings.Contains(permissions(t, last), "x") {
		t.Errorf("%d bytes are mapped; just the code that is kept should be", Mapped())
	}
	runtime.KeepAlive(kept)
	awaitNoneMapped(t)
}
