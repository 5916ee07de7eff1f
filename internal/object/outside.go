package object

import (
	"runtime"
	"slices"
	"weak"

	"github.com/coil/coil/internal/host"
)

// outside is what counts as a Thread's memory until Go's collector finds that nobody holds it.
//
// When the collector happens to run must not show in a run that has a seed. So such a run acts on a
// weak pointer only just after a collection that it asked for, when the answer is exact.
type outside struct {
	pins   []weak.Pointer[Pin]
	parked []*parked
	// collected is set while a measure is made again after such a collection.
	collected bool
}

// A Pin makes a value count as live for as long as Go code keeps the Pin.
type Pin struct{ value Value }

type parked struct {
	owner weak.Pointer[Header]
	bytes int
	stop  func() // nil once it is no longer parked
}

const (
	pinSize = 64 // with its weak pointer
	// manyParked is how many goroutines are worth a collection, to learn which can be stopped.
	manyParked = 1024
)

// Pin returns a Pin for v, or nil if v takes no memory.
func (t *Thread) Pin(v Value) *Pin {
	if v.p == nil || v.IsShared() {
		return nil
	}
	if len(t.pins) == cap(t.pins) {
		t.forgetDroppedPins()
		t.pins = slices.Grow(t.pins, len(t.pins)) // so that the next sweep is paid for
	}
	t.Charge(pinSize)
	pin := &Pin{v}
	t.pins = append(t.pins, weak.Make(pin))
	return pin
}

func (t *Thread) forgetDroppedPins() {
	t.pins = slices.DeleteFunc(t.pins, func(pin weak.Pointer[Pin]) bool { return pin.Value() == nil })
}

// Park records a goroutine, or something else of the host's, of about that many bytes that exists on
// behalf of owner. stop, which must not refer to owner, is called once: when the run ends, or owner
// is garbage. It is not called after unpark, which is for what has ended by itself.
func (t *Thread) Park(owner Value, bytes int, stop func()) (unpark func()) {
	if len(t.parked) == cap(t.parked) {
		t.sweepParked()
		t.parked = slices.Grow(t.parked, len(t.parked))
	}
	t.Charge(bytes)
	p := &parked{weak.Make(owner.p), bytes, stop}
	t.parked = append(t.parked, p)
	return func() { p.bytes, p.stop = 0, nil }
}

func (t *Thread) sweepParked() {
	t.forgetUnparked()
	if t.Host.Seeded() {
		if len(t.parked) < manyParked {
			return
		}
		runtime.GC()
	}
	t.stopOrphans()
}

func (t *Thread) forgetUnparked() {
	t.parked = slices.DeleteFunc(t.parked, func(p *parked) bool { return p.stop == nil })
}

// stopOrphans stops what is parked for an owner that Go has collected.
func (t *Thread) stopOrphans() {
	for _, p := range t.parked {
		if stop := p.stop; stop != nil && p.owner.Value() == nil {
			p.stop = nil
			if fault := host.Catch("", stop); fault != nil {
				_ = t.Stop(fault) // the next step returns it
			}
		}
	}
	t.forgetUnparked()
}

// traceOutside ends a walk with what Go alone holds, which costs the script no steps. If it returns
// false, the walk may have counted garbage and must be made again.
//
// The collector decides how many dropped Pins are still here. Under a seed, a total of up to an eighth
// of the limit therefore counts as nothing, and a larger one is made exact: either way the measure
// depends only on what Go really holds.
func (t *Thread) traceOutside(w *Walker) (settled bool) {
	for _, p := range t.parked {
		w.Bytes(p.bytes)
	}
	own := w.bytes
	t.forgetDroppedPins()
	for _, pin := range t.pins {
		if pin := pin.Value(); pin != nil {
			w.Bytes(pinSize)
			w.Add(pin.value)
		}
	}
	w.finish()
	switch {
	case !t.Host.Seeded():
	case w.bytes-own <= t.Limits.Memory/8:
		w.bytes = own
	case !t.collected:
		runtime.GC()
		t.collected = true
		return false
	}
	t.collected = false
	return true
}

// reclaim is the last resort before the memory limit, since garbage must not count. It reports
// whether another measure could be lower.
func (t *Thread) reclaim() bool {
	// Twins count as live while more may be made. Making them all is no help if they could not fit.
	copying := t.copier != nil && t.template.bytes < t.Limits.Memory
	if copying {
		t.finishCopying()
	}
	if t.forgetUnparked(); len(t.parked) == 0 && (len(t.pins) == 0 || t.Host.Seeded()) {
		return copying
	}
	runtime.GC()
	t.stopOrphans()
	return true
}

// addPins shows a collection the values that Go holds.
func (t *Thread) addPins(w *Walker) {
	for _, pin := range t.pins {
		if pin := pin.Value(); pin != nil {
			w.Add(pin.value)
		}
	}
}
