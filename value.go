package coil

import (
	"context"
	"iter"

	"github.com/coil/coil/internal/bind"
)

// A Value is a Python value that belongs to an Instance, and counts towards its memory for as long as
// Go holds it. The zero Value is None.
type Value bind.Ref

// Decode copies the value into what target points to; the package's documentation says what becomes
// what. An error names the path to the part that does not fit, and may leave target partly set.
//
// A callable decodes into any func type whose last result is an error, and an iterable into an
// iter.Seq2[T, error]. Each call or loop is a run of its own, under the func's context if it takes one.
func (v Value) Decode(target any) error { return bind.Ref(v).Decode(target) }

// All iterates over any Python iterable, lazily, as one run under ctx. An error is the last thing that
// it yields. If the loop ends early, a generator is closed.
func (v Value) All(ctx context.Context) iter.Seq2[Value, error] {
	return func(yield func(Value, error) bool) {
		bind.Ref(v).All(ctx, func(item bind.Ref, err error) bool { return yield(Value(item), err) })
	}
}

// IsNone reports whether the value is None.
func (v Value) IsNone() bool { return bind.Ref(v).IsNone() }

// String returns repr() of the value, or in angle brackets why that failed.
func (v Value) String() string {
	text, err := bind.Ref(v).Repr()
	if err != nil {
		return "<" + err.Error() + ">"
	}
	return text
}
