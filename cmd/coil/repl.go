package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/reeflective/readline"

	"github.com/coil/coil/internal/builtins"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib/pylib"
	"github.com/coil/coil/internal/syntax"
)

// A session is one run of the REPL. Each entry is a run of its own, with the limits afresh.
type session struct {
	*runCommand
	py       *interp.Interpreter
	terminal *terminal
	// compiled has the options of each entry, so that :explain can ask for its records.
	compiled map[*bytecode.File]compile.Options
	entries  int
	future   bool // an entry imported annotations from __future__
	cutShort bool // the last entry was stopped without running its finally clauses
	exiting  bool
	piped    bool // standard input is no terminal
}

// interact runs the REPL, after the script that tracebacks call name if there is one.
func (c *runCommand) interact(name, source, file string) error {
	if c.dynamic() {
		return usageError{errors.New("--scope dynamic needs a script, and no REPL")}
	}
	args := c.Args
	if name == "" {
		args = []string{""}
	}
	py, err := c.interpreter(file, args)
	if err != nil {
		return err
	}
	s := &session{runCommand: c, py: py, terminal: new(terminal), compiled: map[*bytecode.File]compile.Options{}}
	py.PausesThreads = true
	py.UseJIT(c.jitMode(), nil)
	py.Host.NoOpt, s.piped = c.NoOpt, !stream{os.Stdin}.IsTerminal()
	if !s.piped {
		py.Host.Stdin, py.Host.Stderr = s.terminal, s.terminal.watch(os.Stderr)
		if (stream{os.Stdout}).IsTerminal() {
			py.Host.Stdout = s.terminal.watch(os.Stdout)
		}
	}
	return c.profiled(py, func() error {
		if name != "" {
			s.runScript(name, source)
		} else if !s.piped {
			fmt.Println(version() + ". Type :help for help.")
		}
		outcome := s.loop()
		return cmp.Or(s.finish(), outcome)
	})
}

// runScript runs the script of -i. However that ends, sys.exit included, the session goes on.
func (s *session) runScript(name, source string) {
	code, err := s.compile(context.Background(), s.py, name, source)
	if err == nil {
		s.compiled[code.File] = compile.Options{NoOpt: s.NoOpt}
		err = s.do(func(*object.Thread) error {
			_, err := s.py.Exec(code)
			return err
		})
	}
	s.exiting = false
	s.terminal.endLine()
	fail(err)
}

// finish ends the interpreter, as the end of a script does.
func (s *session) finish() error {
	ctx, cancel := s.context()
	defer cancel()
	return s.py.DoLast(ctx, func(*object.Thread) error { return nil })
}

func (s *session) loop() error {
	read := s.readPiped
	if !s.piped {
		read = newEditor(s.complete).read
	}
	for {
		entry, err := read()
		switch {
		case errors.Is(err, readline.ErrInterrupt):
			fmt.Fprintln(os.Stderr, "KeyboardInterrupt")
			continue
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		if err = s.do(func(t *object.Thread) error { return s.dispatch(t, entry) }); s.exiting {
			return err
		}
		s.terminal.endLine()
		fail(err)
	}
}

// do runs one entry, during which the terminal is the script's.
func (s *session) do(entry func(*object.Thread) error) error {
	if !s.piped {
		if err := s.terminal.lend(); err != nil {
			return err
		}
		defer s.terminal.reclaim()
	}
	ctx, cancel := s.context()
	defer cancel()
	signals := catchInterrupts()
	defer close(signals)
	defer signal.Stop(signals)
	go forwardInterrupts(signals, s.py, func() { s.terminal.echoed(); cancel() })
	return s.py.Do(ctx, func(t *object.Thread) error {
		err := entry(t)
		if raised, ok := err.(*object.Exception); ok {
			hideOwnFrames(raised)
			if s.exiting = raised.Value().IsA(object.SystemExit); raised.Value().IsA(object.KeyboardInterrupt) {
				s.terminal.echoed()
			}
			s.terminal.endLine()
		}
		_, s.cutShort = errors.AsType[*object.LimitError](err)
		s.cutShort = s.cutShort || errors.Is(err, context.Canceled)
		return err
	})
}

func (s *session) dispatch(t *object.Thread, entry string) error {
	if s.cutShort && !t.Modules.GetName(t, "asyncio").IsNothing() {
		if _, err := ops.CallImported(t, "asyncio._prompt", "recover"); err != nil {
			return err
		}
	}
	switch word := strings.TrimSpace(entry); {
	case word == "":
		return nil
	case word[0] == ':':
		return s.command(t, word[1:])
	case (word == "exit" || word == "quit" || word == "help") && s.py.Main.Dict.GetName(t, word).IsNothing():
		return s.command(t, word)
	}
	result, err := s.evaluate(t, entry, syntax.Single)
	if err == nil && !result.IsNone() {
		_, err = ops.CallImported(t, "sys", "displayhook", result)
	}
	return err
}

// evaluate runs source in __main__. Several statements at once give the value of the last.
func (s *session) evaluate(t *object.Thread, source string, mode syntax.Mode) (object.Value, error) {
	name, text := fmt.Sprintf("<python-input-%d>", s.entries), dedent(source)+"\n"
	s.entries++
	options := compile.Options{Mode: mode, NoOpt: s.NoOpt, TopLevelAwait: true, FutureAnnotations: s.future, Meter: t}
	code, err := compile.Source(name, text, options)
	if err != nil && mode == syntax.Single {
		options.Mode, options.ReturnLast = syntax.Exec, true
		code, err = compile.Source(name, text, options)
	}
	if err != nil {
		return object.Nothing, builtins.SyntaxError(t, err)
	}
	s.compiled[code.File], s.future = options, code.Flags&bytecode.FutureAnnotations != 0
	result, err := s.py.Exec(code)
	if err == nil && code.Flags&bytecode.Coroutine != 0 {
		return ops.CallImported(t, "asyncio._prompt", "finish", result)
	}
	return result, err
}

// hideOwnFrames drops the event loop's frames from the start of a traceback.
func hideOwnFrames(raised *object.Exception) {
	for raised.Traceback != nil && strings.HasPrefix(raised.Traceback.Code.File.Name, pylib.Root) {
		raised.Traceback = raised.Traceback.Next
	}
}

// dedent removes the first line's indentation from every line, if they all have it: a block that was
// copied from the middle of a file runs as it is.
func dedent(source string) string {
	source = strings.TrimLeft(source, "\n")
	margin := indentation(source)
	var out strings.Builder
	for line := range strings.Lines(source) {
		rest, ok := strings.CutPrefix(line, margin)
		if !ok && strings.TrimSpace(line) != "" {
			return source
		}
		out.WriteString(rest)
	}
	return cmp.Or(strings.TrimRight(out.String(), " \t\n"), source)
}
