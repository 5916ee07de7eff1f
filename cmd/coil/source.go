package main

import (
	"io"
	"os"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/syntax"
)

// readSource returns the contents of a script, or of standard input for "-", and the name that
// messages call it. It reads only enough of a huge one for the compiler to refuse it.
func readSource(file string) (name, source string, err error) {
	name, in := "<stdin>", os.Stdin
	if file != "-" {
		if in, err = os.Open(file); err != nil {
			return "", "", usageError{err}
		}
		defer func() { _ = in.Close() }() // it was only read
		name = file
	}
	data, err := io.ReadAll(io.LimitReader(in, 2*syntax.MaxSourceSize+4))
	if err != nil {
		return "", "", usageError{err}
	}
	return name, string(data), nil
}

// readText is readSource for the tools: it decodes the script, and reports a syntax error as run does.
func readText(file string) (name, text string, err error) {
	name, source, err := readSource(file)
	if err != nil {
		return "", "", err
	}
	if _, err := coil.Compile(name, source); err != nil {
		return "", "", err
	}
	text, err = syntax.Decode(name, source)
	return name, text, err
}
