package codec

import "fmt"

// An Error is a UnicodeDecodeError or UnicodeEncodeError.
type Error struct {
	Encoding   string
	Decoding   bool
	Input      string // bytes when decoding, else text
	Start, End int    // in bytes when decoding, else in code points
	Reason     string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s at %d-%d: %s", e.Encoding, e.Start, e.End, e.Reason)
}

// A HandlerError names an error handler that does not exist.
type HandlerError string

func (e HandlerError) Error() string { return "unknown error handler name '" + string(e) + "'" }

// Errors says what to do with input that cannot be converted. The zero value is strict.
type Errors struct {
	Name string
	// Custom, if set, is asked when Name is not a standard handler.
	Custom func(*Error) (Repair, error)
}

// A Repair is a custom handler's answer.
type Repair struct {
	Text    string
	IsBytes bool // Text is already encoded
	Resume  int  // in the units of Error.End, and within the input
}

// IsStandard reports whether name is an error handler that this package implements.
func IsStandard(name string) bool {
	switch name {
	case "", "strict", "ignore", "replace", "backslashreplace", "xmlcharrefreplace", "namereplace",
		"surrogateescape", "surrogatepass":
		return true
	}
	return false
}

// lastResort handles a fault that no standard handler repaired.
func (e Errors) lastResort(fault *Error) (Repair, error) {
	switch {
	case IsStandard(e.Name):
		return Repair{}, fault
	case e.Custom == nil:
		return Repair{}, HandlerError(e.Name)
	}
	return e.Custom(fault)
}
