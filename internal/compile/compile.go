// Package compile turns Python source into bytecode.
package compile

import (
	"errors"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/syntax"
	"github.com/coil/coil/internal/text/meter"
)

// Options vary a compilation. The zero value compiles a module, optimised and unmetered.
type Options struct {
	Mode              syntax.Mode
	NoOpt             bool // every captured variable a cell, every closure on the heap, every local kept
	DropAnnotations   bool
	ReturnLast        bool // in Exec mode, return the value of a final expression statement
	TopLevelAwait     bool
	FutureAnnotations bool
	Meter             meter.Meter
}

// Source compiles decoded text. An error is a *syntax.Error or comes from the Meter.
func Source(name, text string, opts Options) (*bytecode.Code, error) {
	return nil, errors.New("compile: code generation is not written yet")
}
