package main

import (
	"cmp"
	"fmt"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/explain"
	"github.com/coil/coil/internal/vm"
)

type disCommand struct {
	NoOpt   bool `help:"Compile without the optimiser."`
	Machine bool `help:"Run the script, and print the machine code of what became hot."`
	observedScript
}

func (c *disCommand) Run() error {
	if c.Machine {
		return c.listMachineCode()
	}
	if err := c.refuseArguments("--machine"); err != nil {
		return err
	}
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

func (c *disCommand) listMachineCode() error {
	name, source, err := readSource(c.File)
	if err != nil {
		return err
	}
	units := &listing{sources: map[*bytecode.File]explain.Source{}}
	return c.observe(name, source, c.NoOpt, func(*bytecode.File) vm.TierObserver { return units }, func(available bool) error {
		_, err := fmt.Print(cmp.Or(units.text.String(), (&explain.Run{Available: available}).Text(name)))
		return err
	})
}
