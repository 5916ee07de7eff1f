package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/explain"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/stdlib/pylib"
	"github.com/coil/coil/internal/syntax"
)

const replHelp = `:explain f   what f and the functions inside it capture, allocate and keep, and why
:dis f       the bytecode of f
:help        this text
:exit        leave; so do exit, quit and Ctrl-D

Enter runs a statement, or a block that ends in an empty line. Alt-Enter runs it as it is.
Tab indents or completes. Up and Ctrl-R search the history. Ctrl-C stops what is running.
_ is the last value shown, and await works at the prompt.
`

// command runs what follows a colon.
func (s *session) command(t *object.Thread, line string) error {
	name, argument, _ := strings.Cut(line, " ")
	switch name {
	case "exit", "quit", "q":
		s.exiting = true
		return nil
	case "help", "h", "?":
		return t.WriteOut(false, []byte(replHelp))
	case "dis", "explain":
	default:
		return fmt.Errorf("there is no command :%s (see :help)", name)
	}
	if strings.TrimSpace(argument) == "" {
		return fmt.Errorf(":%s needs a function, as in :%[1]s f", name)
	}
	v, err := s.evaluate(t, argument, syntax.Eval)
	if err != nil {
		return err
	}
	code := codeOf(v)
	if code == nil {
		return fmt.Errorf(":%s needs a Python function or a generator, not %s", name, v.TypeName())
	}
	if name == "dis" {
		if code, err = t.WholeCode(code); err != nil {
			return err
		}
		return t.WriteOut(false, []byte(bytecode.Disassemble(code)))
	}
	return s.explain(t, code)
}

func codeOf(v object.Value) *bytecode.Code {
	if method, ok := object.As[object.BoundMethod](v); ok {
		v = method.Func
	}
	if f, ok := object.As[object.Function](v); ok {
		return f.Proto.Code
	} else if g, ok := object.As[object.Generator](v); ok {
		return g.Code()
	} else if c, ok := object.As[object.Code](v); ok {
		return c.Code
	}
	return nil
}

// explain compiles code's file again as it was compiled before, this time keeping the records.
func (s *session) explain(t *object.Thread, code *bytecode.Code) error {
	options, typed := s.compiled[code.File]
	if !typed {
		shipped := strings.HasPrefix(code.File.Name, pylib.Root)
		options = compile.Options{DropAnnotations: shipped, NoOpt: s.NoOpt && !shipped, Meter: t}
	}
	p, err := compile.Analyze(code.File.Name, code.File.Text, options)
	if err != nil {
		return err
	}
	report := explain.New(p)
	f := report.Find(code.Qualname, code.FirstLine)
	if f == nil {
		return errors.New("the compiler has no record of " + code.Qualname)
	}
	return t.WriteOut(false, []byte(report.Text(explain.Detail{Why: true}, report.Within(f)...)))
}
