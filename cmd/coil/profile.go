package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/profile"
)

// profiled calls work, and writes its profile if one was asked for, however it ends.
func (c *runCommand) profiled(py *interp.Interpreter, work func() error) error {
	write := (*profile.Profile).Write
	switch {
	case c.Profile == "":
		return work()
	case c.Profile == "-":
		p := profile.Start(&py.Thread)
		err := work()
		return cmp.Or(p.WriteText(stream{os.Stderr}), err)
	case filepath.Ext(c.Profile) == ".py":
		return usageError{errors.New("--profile names the file to write, not the script: coil run --profile OUT.txt SCRIPT.py")}
	case filepath.Ext(c.Profile) == ".txt":
		write = (*profile.Profile).WriteText
	}
	out, err := os.Create(c.Profile)
	if err != nil {
		return usageError{err}
	}
	p := profile.Start(&py.Thread)
	err = work()
	return cmp.Or(write(p, out), out.Close(), err)
}
