package main

import (
	"fmt"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
)

type disCommand struct {
	NoOpt bool   `help:"Compile without the optimiser."`
	File  string `arg:"" help:"The script, or - for standard input."`
}

func (c *disCommand) Run() error {
	name, text, err := readText(c.File)
	if err != nil {
		return err
	}
	code, err := compile.Source(name, text, compile.Options{NoOpt: c.NoOpt})
	if err == nil {
		_, err = fmt.Print(bytecode.Disassemble(code))
	}
	return err
}
