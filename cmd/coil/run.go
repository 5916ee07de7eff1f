package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"time"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/interp"
)

type runCommand struct {
	sandboxFlags
	scopeFlag
	NoOpt bool     `help:"Compile without the optimiser."`
	Code  *string  `short:"c" placeholder:"CODE" help:"Run this code instead of a file."`
	Args  []string `arg:"" name:"file" optional:"" passthrough:"partial" help:"The script, or - for standard input, and then its arguments."`
}

func (c *runCommand) Run() error {
	program, file, err := c.compile()
	if err != nil {
		return err
	}
	options, err := c.options(file)
	if err != nil {
		return err
	}
	if options = append(options, coil.WithArgs(c.Args...)); c.NoOpt || c.dynamic() {
		options = append(options, coil.WithoutOptimizer())
	}
	py := coil.New(options...)
	ctx, cancel := c.context()
	defer cancel()
	if c.dynamic() {
		ctx = interp.WithHook(ctx, interp.DynamicScope)
	}
	go forwardInterrupts(py, cancel)
	if _, err = py.Run(ctx, program); errors.Is(err, context.Canceled) {
		return &coil.Exception{Traceback: "KeyboardInterrupt\n", ExitStatus: statusInterrupted}
	}
	return err
}

// compile compiles the script, and returns its file if it has one.
func (c *runCommand) compile() (program *coil.Program, file string, err error) {
	if c.Code != nil {
		c.Args = append([]string{"-c"}, c.Args...)
		program, err = coil.Compile("<string>", *c.Code)
		return program, "", err
	}
	if len(c.Args) == 0 {
		c.Args = []string{"-"}
	}
	name, source, err := readSource(c.Args[0])
	if err != nil {
		return nil, "", err
	}
	if c.Args[0] != "-" {
		file = name
	}
	program, err = coil.Compile(name, source)
	return program, file, err
}

// forwardInterrupts turns Ctrl-C into a KeyboardInterrupt. A script can catch that, so a second one
// soon after the first cancels the run.
func forwardInterrupts(py *coil.Instance, cancel func()) {
	const soon = 2 * time.Second
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	var last time.Time
	for range signals {
		if time.Since(last) < soon {
			signal.Stop(signals) // if even the write of its output is stuck, a third ends the process
			cancel()
		}
		last = time.Now()
		py.Interrupt()
	}
}
