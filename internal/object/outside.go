package object

import (
	"runtime"
	"slices"
	"weak"
)

// outside is what counts as a Thread's memory until Go's collector finds that nobody holds it.
type outside struct {
	pins   []weak.Pointer[Pin]
	parked []parked
}

// A Pin makes a value count as live for as long as Go code keeps the Pin.
type Pin struct{ value Value }

type parked struct {
	owner weak.Pointer[Header]
	bytes int
	stop  func()
}

const pinSize = 64 // with its weak pointer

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

// Park records a goroutine of about that many bytes that takes turns with the Thread on behalf of
// owner. stop, which must not refer to owner, is called once: when the run ends, or owner is garbage.
func (t *Thread) Park(owner Value, bytes int, stop func()) {
	if len(t.parked) == cap(t.parked) {
		t.stopParked(false)
		t.parked = slices.Grow(t.parked, len(t.parked))
	}
	t.Charge(bytes)
	t.parked = append(t.parked, parked{weak.Make(owner.p), bytes, stop})
}

func (t *Thread) stopParked(all bool) {
	t.parked = slices.DeleteFunc(t.parked, func(p parked) bool {
		if !all && p.owner.Value() != nil {
			return false
		}
		p.stop()
		return true
	})
}

func (t *Thread) traceOutside(w *Walker) {
	t.forgetDroppedPins()
	for _, pin := range t.pins {
		if pin := pin.Value(); pin != nil {
			w.Bytes(pinSize)
			w.Add(pin.value)
		}
	}
	for _, p := range t.parked {
		w.Bytes(p.bytes)
	}
}

// reclaim is the last resort before the memory limit, since garbage must not count. It reports
// whether another measure could be lower.
func (t *Thread) reclaim() bool {
	if len(t.pins)+len(t.parked) == 0 {
		return false
	}
	runtime.GC()
	t.stopParked(false)
	return true
}
