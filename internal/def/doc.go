// Package def turns Go functions into Python's native functions. Each states its Python signature
// once; binding and argument errors come from that string, and conversions from the Go types.
//
//	def.Func2("zfill(self, width, /)", func(t *object.Thread, s *object.Str, width int) (object.Value, error) { ... })
//
// The first parameter says what the member is: self makes a method, whose receiver is checked; cls
// makes a classmethod, or the constructor if the name is __new__. Anything else is a plain function,
// which in a class acts as a staticmethod. A type with no __new__ cannot be called.
//
// A default is None, True, False, a number, a quoted string, b” or (). The default ... passes the
// Go zero value, which for a Value is nothing. *args arrives as a *object.Tuple and **kwargs as a
// *object.Dict; a hot function that takes them should use Raw.
//
// Parameters: Value; int and int64 (by __index__); float64 (any real number); bool (by truth);
// string (a str); []byte (bytes-like, not to be changed or kept); or a pointer to any object struct,
// which accepts subclasses, and is nil for None if that is the default.
//
// Results: Value (nothing becomes None), bool, int, int64, float64, string (kept, so not part of a
// longer one), or a pointer to an object struct (nil becomes None). Proc makes a function that
// returns only an error.
//
// A native type lists its members in its Members method (see object.Declare); one that package
// object declares gets them from Define. A native module is a Module, listed in stdlib's registry.
package def

import "github.com/coil/coil/internal/object"

// Short names for what every definition uses.
type (
	Value  = object.Value
	Thread = object.Thread
	Member = object.Member
)
