package main

import (
	"context"
	"fmt"
	"time"

	"github.com/coil/coil"
)

// Forecast is what the weather service answers.
type Forecast struct {
	City string
	High float64
}

// A desk has the tools. A booking needs a person's approval, which is known by the id of its call.
type desk struct {
	approved string
	waiting  string // the id of the booking that paused the run
	request  string // what to ask the person
}

func (d *desk) module() coil.Module {
	return coil.Module{
		"__doc__":  "Weather and trains.",
		"cities":   coil.Func(cities, "Lists the cities of a country, given as a code such as 'PT'.", "country"),
		"forecast": coil.Func(coil.Async(forecast), "Gives today's weather. Raises KeyError for an unknown city.", "city"),
		"book":     coil.Func(d.book, "Books train seats, once a person has approved, and returns the reference.", "city", "seats"),
	}
}

func cities(country string) []string {
	return map[string][]string{"PT": {"Faro", "Lisbon", "Porto"}}[country]
}

// forecast stands for a slow service, with made-up figures.
func forecast(ctx context.Context, city string) (Forecast, error) {
	high, ok := map[string]float64{"Faro": 24, "Lisbon": 22, "Porto": 19}[city]
	if !ok {
		return Forecast{}, &coil.Exception{Type: "KeyError", Message: city}
	}
	select {
	case <-time.After(20 * time.Millisecond):
		return Forecast{city, high}, nil
	case <-ctx.Done():
		return Forecast{}, ctx.Err()
	}
}

// book is called again, with the same id and arguments, each time that the run is resumed. A real
// one would give that id to the railway as an idempotency key.
func (d *desk) book(ctx context.Context, city string, seats int) (string, error) {
	id := coil.CallID(ctx)
	if id != d.approved {
		d.waiting, d.request = id, fmt.Sprintf("Book %d seats to %s?", seats, city)
		return "", coil.ErrSuspend
	}
	return "booking " + id, nil
}
