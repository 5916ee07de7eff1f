package codec

import "github.com/coil/coil/internal/algo/meter"

// chargeEvery is how many bytes a conversion may read or write between two charges.
const chargeEvery = 4096

// An output is a growing result whose size a script chose.
type output struct {
	meter   meter.Meter
	bytes   []byte
	charged int // how much of bytes has been reserved
	turns   int
}

// tick is called once per turn of a conversion's loop.
func (o *output) tick() error {
	if o.turns++; o.turns < chargeEvery && len(o.bytes)-o.charged < chargeEvery {
		return nil
	}
	return o.charge()
}

func (o *output) charge() error {
	if err := o.meter.Spend(o.turns); err != nil {
		return err
	}
	o.turns = 0
	if len(o.bytes) <= o.charged {
		return nil
	}
	// Reserving ahead checks a large result's size before append grows it.
	grown := len(o.bytes) - o.charged
	if len(o.bytes) > chargeEvery {
		grown = len(o.bytes) + len(o.bytes)/2
		o.charged = grown
	} else {
		o.charged = len(o.bytes)
	}
	return o.meter.Reserve(grown)
}
