package main

import (
	"fmt"

	"github.com/coil/coil/internal/lower"
)

type lowerCommand struct {
	NoHelpers bool   `help:"Print only the script's own code, for reading. It does not run without the helpers."`
	File      string `arg:"" help:"The script, or - for standard input."`
}

func (c *lowerCommand) Run() error {
	name, text, err := readText(c.File)
	if err != nil {
		return err
	}
	rewrite := lower.Source
	if c.NoHelpers {
		rewrite = lower.WithoutHelpers
	}
	lowered, err := rewrite(name, text)
	if err == nil {
		_, err = fmt.Print(lowered)
	}
	return err
}
