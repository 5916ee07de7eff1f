package main

import (
	"fmt"

	"github.com/coil/coil/internal/lower"
)

type lowerCommand struct {
	File string `arg:"" help:"The script, or - for standard input."`
}

func (c *lowerCommand) Run() error {
	name, text, err := readText(c.File)
	if err != nil {
		return err
	}
	lowered, err := lower.Source(name, text)
	if err == nil {
		_, err = fmt.Print(lowered)
	}
	return err
}
