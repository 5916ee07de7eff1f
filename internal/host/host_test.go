package host

import (
	"testing"
	"time"
)

func TestTheHashKeyIsApartFromTheScriptsNumbers(t *testing.T) {
	asked, other := &Host{Seed: new(uint64(7))}, &Host{Seed: new(uint64(7))}
	key := asked.HashKey()
	for _, purpose := range []Purpose{ForRandom, ForURandom} {
		var a, b [16]byte
		asked.Random(purpose, a[:])
		if other.Random(purpose, b[:]); a != b {
			t.Errorf("the key moved stream %d", purpose)
		}
	}
	if asked.HashKey() != key || other.HashKey() != key {
		t.Error("one seed gave two keys")
	}
	if one, two := new(Host).HashKey(), new(Host).HashKey(); one == two {
		t.Error("two hosts without a seed have one key")
	}
}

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
