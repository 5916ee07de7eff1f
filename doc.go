// Package coil runs Python 3.14 inside a Go program, with no cgo and no child process.
//
// Compile a script once, and run it in as many instances as you like:
//
//	prog, err := coil.Compile("rules.py", source)
//	py := coil.New(coil.WithStdout(os.Stdout))
//	err = py.Set("lookup", func(ctx context.Context, sku string) (Item, error) { ... })
//	result, err := py.Run(ctx, prog)
//	err = result.Decode(&report)
//
// A script reaches nothing that its instance was not given, and every instance has [Limits]. [Func] and [Module]
// describe tools to a script, and [WithJournal] lets it pause and go on in another process. A [Template]
// gives each request an instance of its own without repeating the imports.
//
// # Values
//
// Data is copied in both directions.
//
//	Go                         in Python             decodes also from
//	nil                        None
//	bool, string               bool, str             a string from Decimal
//	integers, *big.Int         int
//	floats, complex            float, complex        int, Decimal, Fraction
//	json.Number                Decimal               int, float
//	big.Float, a decimal type  Decimal               any number, by UnmarshalText
//	big.Rat                    Fraction              any number
//	[]byte                     bytes                 bytearray
//	slice, array               list                  any iterable but a str or dict
//	map                        dict, in key order    any mapping; an instance
//	map[K]struct{}             set                   any iterable; map[K]bool from a set
//	struct                     a record              dict, instance, tuple
//	pointer                    its target, or None
//	time.Time                  aware datetime        naive datetime, date, RFC 3339 str
//	time.Duration              timedelta
//	json.RawMessage            what json.loads gives any data
//	json.Marshaler             its JSON, loaded      any data, by UnmarshalJSON
//	encoding.TextMarshaler     str                   a number or UUID, by UnmarshalText
//	func                       function              any callable
//	iter.Seq, iter.Seq2        iterator              any iterable, as iter.Seq2[T, error]
//	Value                      itself                anything
//
// A record is a dict whose keys are also attributes: item.price and item["price"]. A field is named by
// its py tag, else its json tag, else in snake_case; the tag "-" hides it. Embedded fields are promoted as
// in encoding/json. Decoding leaves fields that have no key alone. It ignores keys that match no field,
// unless none matches or the struct is an argument of a host function.
//
// Into an any, data decodes as nil, bool, int64, *big.Int, float64, complex128, json.Number, string,
// []byte, time.Time, time.Duration, []any, map[string]any or map[any]any. What is not data, such as a
// function, stays a [Value]. A member of an enum decodes as its value.
//
// These are errors: a number that does not fit, a struct with no field to copy, keys of a map that
// would become one, and data that is cyclic, nested more than 500 deep or exponentially shared.
package coil
