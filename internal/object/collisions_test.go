package object

import (
	"math"
	"testing"
)

// Keys that each lie at home can still make a long run of places, which a search for another must cross.
func TestASearchAcrossALongRunStopsTheProbing(t *testing.T) {
	thread := &Thread{budget: budget{Fuel: math.MaxInt, room: math.MaxInt}}
	d := thread.NewDictSized(1000)
	for i, place := 0, 0; i < 1000; i, place = i+1, (place*5+1)&(len(d.index)-1) {
		if err := d.Set(thread, Int(place), None); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := d.Delete(thread, Int(0)); err != nil || d.collisions() != nil {
		t.Fatal("the keys already collide", err)
	}
	if v, err := d.Get(thread, Int(0)); !v.IsNothing() || err != nil || d.collisions() == nil {
		t.Fatal("the dict still probes", err)
	}
	for key := range d.All() {
		if v, err := d.Get(thread, key); v != None || err != nil {
			t.Fatal("lost", key.Int(), err)
		}
	}
}

func TestOrdinaryKeysAreProbed(t *testing.T) {
	thread := &Thread{budget: budget{Fuel: math.MaxInt, room: math.MaxInt}}
	for shift := range 48 {
		d, s := thread.NewDict(), thread.NewSet()
		for i := range 5000 {
			if d.Set(thread, Int(i<<shift), None) != nil || s.Add(thread, Int(i<<shift)) != nil {
				t.Fatal("cannot add", i)
			}
		}
		if d.collisions() != nil || s.colliding != nil {
			t.Errorf("multiples of 2**%d count as colliding", shift)
		}
	}
}
