package bind

import (
	"context"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A Script is a compiled program.
type Script struct {
	File     *object.Str
	Source   string
	Checksum uint64 // of Source
	Code     *bytecode.Code
	// Plain compiles it again without the optimiser, for the instances that ask for that.
	Plain func() (*bytecode.Code, error)
}

// Run runs a script, and returns its result.
func (s *Session) Run(ctx context.Context, script *Script) (result Ref, err error) {
	if s.journal != nil {
		return s.journal.run(ctx, script)
	}
	err = s.Do(ctx, func(*Thread) error {
		v, err := s.exec(script)
		if err == nil {
			result = s.Ref(v)
		}
		return err
	})
	return result, err
}

// Eval runs a script, and decodes its result into what target points to.
func (s *Session) Eval(ctx context.Context, script *Script, target any) error {
	if s.journal != nil {
		result, err := s.journal.run(ctx, script)
		if err != nil {
			return err
		}
		return result.Decode(target)
	}
	return s.Do(ctx, func(*Thread) error {
		v, err := s.exec(script)
		if err != nil {
			return err
		}
		return s.DecodeInto(ctx, v, target)
	})
}

func (s *Session) exec(script *Script) (v Value, err error) {
	s.descend(script)
	code := script.Code
	if s.Host.NoOpt {
		if code, err = script.Plain(); err != nil {
			return nothing, err
		}
	}
	if !strings.HasPrefix(code.File.Name, "<") {
		s.SetFile(script.File)
	}
	if v, err = s.Exec(code); err == nil && code.Flags&bytecode.Coroutine != 0 {
		return s.await(v)
	}
	return v, err
}

// await runs a coroutine to its end on the instance's own loop.
func (s *Session) await(coroutine Value) (Value, error) {
	s.hasLoop = true
	return ops.CallImported(&s.Thread, "asyncio._prompt", "run", coroutine)
}

// callAndAwait calls a function for the host. If awaits is set, it runs any coroutine that comes back.
func (s *Session) callAndAwait(function Value, args []Value, awaits bool) (Value, error) {
	v, err := s.Thread.Call(function, args...)
	switch {
	case err != nil || !awaits || v.Kind() != object.KindCoroutine:
		return v, err
	case s.hasLoop:
		return s.await(v)
	}
	return ops.CallImported(&s.Thread, "asyncio", "run", v)
}
