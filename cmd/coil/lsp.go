package main

import (
	"context"
	"fmt"
	"os"

	"github.com/coil/coil/internal/check"
	"github.com/coil/coil/internal/lsp"
)

type lspCommand struct {
	Ignore []string `placeholder:"CODE" help:"Do not report findings with these codes."`
	Strict bool     `help:"Also report a closure that is passed to a function whose source cannot be found."`
	Path   []string `placeholder:"DIR" type:"path" sep:"none" help:"Also look for imports in this folder. May be repeated."`
	Stdio  bool     `help:"Speak on standard input and output, as it does anyway. Some editors add this flag."`
}

func (c *lspCommand) Run() error {
	if err := check.ValidateCodes(c.Ignore); err != nil {
		return usageError{fmt.Errorf("--ignore: %w", err)}
	}
	checker := &check.Checker{Ignore: c.Ignore, Paths: c.Path, Strict: c.Strict}
	return lsp.Serve(context.Background(), os.Stdin, os.Stdout, checker, version())
}
