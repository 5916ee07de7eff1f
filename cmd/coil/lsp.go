package main

import (
	"context"
	"os"

	"github.com/coil/coil/internal/check"
	"github.com/coil/coil/internal/lsp"
)

type lspCommand struct {
	Path  []string `placeholder:"DIR" type:"path" sep:"none" help:"Also look for imports in this folder. May be repeated."`
	Stdio bool     `help:"Speak on standard input and output, as it does anyway. Some editors add this flag."`
}

func (c *lspCommand) Run() error {
	return lsp.Serve(context.Background(), os.Stdin, os.Stdout, &check.Checker{Paths: c.Path}, version())
}
