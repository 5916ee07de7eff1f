package host

import (
	"testing"
	"time"
)

func TestACoarseReadingTellsOnlyItsGrain(t *testing.T) {
	var early, late dial
	for range 2000 {
		a, b := early.read(5*grain+time.Nanosecond), late.read(6*grain-time.Nanosecond)
		if a != b || a < 5*grain || a >= 6*grain {
			t.Fatalf("the readings are %v and %v", a, b)
		}
	}
	if got := early.read(6*grain + grain/2); got != 6*grain {
		t.Errorf("the next grain reads %v", got)
	}
}
