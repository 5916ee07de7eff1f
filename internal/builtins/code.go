package builtins

import (
	"errors"
	"slices"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/syntax"
)

func codeFunctions() []object.Member {
	return []object.Member{
		def.Func0("globals()", func(t *Thread) (*object.Dict, error) {
			if globals := caller(t).Globals; globals != nil {
				return globals, t.Engine.ShowBuiltins()
			}
			return nil, t.Raise(object.SystemError, "globals(): no current frame")
		}),
		def.Func0("locals()", func(t *Thread) (Value, error) { return t.Engine.Locals() }),
		def.Fast(def.Func3("eval(source, /, globals=None, locals=None)", func(t *Thread, source, globals, locals Value) (Value, error) {
			return run(t, "eval", source, globals, locals, object.None)
		}), func(t *Thread, args []Value) (Value, error) {
			if len(args) != 2 {
				return nothing, nil
			}
			return run(t, "eval", args[0], args[1], object.None, object.None)
		}),
		def.Proc4("exec(source, /, globals=None, locals=None, *, closure=None)", func(t *Thread, source, globals, locals, closure Value) error {
			_, err := run(t, "exec", source, globals, locals, closure)
			return err
		}),
		def.Func6("compile(source, filename, mode, flags=0, dont_inherit=False, optimize=-1)", compileBuiltin),
	}
}

// caller returns the innermost running function, or the zero Place.
func caller(t *Thread) object.Place {
	for place := range t.Engine.Callers() {
		return place
	}
	return object.Place{}
}

// SyntaxError turns a *syntax.Error into Python's exception. It returns any other error unchanged.
func SyntaxError(t *Thread, err error) error {
	var fault *syntax.Error
	if !errors.As(err, &fault) {
		return err
	}
	cls := object.SyntaxError
	switch fault.Kind {
	case syntax.IndentationError:
		cls = object.IndentationError
	case syntax.TabError:
		cls = object.TabError
	}
	args := []Value{t.Str(fault.Msg)}
	if fault.Line > 0 {
		args = append(args, t.Tuple(t.Str(fault.Filename), object.Int(fault.Line), object.Int(fault.Offset),
			t.Substr(fault.PythonText()), object.Int(fault.EndLine), object.Int(fault.EndOffset)))
	}
	e, err := t.Call(cls.Value(), args...)
	if err != nil {
		return err
	}
	return e.Exception()
}

func callerDefersAnnotations(t *Thread) bool {
	code := caller(t).Code
	return code != nil && code.Flags&bytecode.FutureAnnotations != 0
}

func pathText(t *Thread, path Value) (string, error) {
	if v, err := ops.CallNamed(t, path, "__fspath__"); err != nil {
		return "", err
	} else if !v.IsNothing() {
		path = v
	}
	if text, ok := path.AsString(); ok {
		return text, nil
	}
	if b, ok := object.As[object.Bytes](path); ok {
		return strings.ToValidUTF8(b.S, "\uFFFD"), nil
	}
	return "", t.TypeError("expected str, bytes or os.PathLike object, not %s", path.TypeName())
}

func sourceText(t *Thread, source Value, filename, complaint string) (string, error) {
	if text, ok := source.AsString(); ok {
		return text, t.Spend(len(text) >> 4)
	}
	data, ok := source.AsBytes()
	if !ok {
		return "", t.TypeError("%s", complaint)
	}
	if err := t.Reserve(2 * len(data)); err != nil {
		return "", err
	}
	text, err := syntax.Decode(filename, string(data))
	return text, SyntaxError(t, err)
}

func compileText(t *Thread, filename, text string, opts compile.Options) (*bytecode.Code, error) {
	workspace := t.Workspace()
	defer workspace.Close()
	opts.NoOpt, opts.Meter = t.Host.NoOpt, workspace
	opts.Late = strings.Count(text, "def ") > 2 // one or two functions are written in order to be called
	code, err := compile.Source(filename, text, opts)
	return code, SyntaxError(t, err)
}

// namespaces checks and completes the globals and locals of eval or exec.
func namespaces(t *Thread, name string, globals, locals Value) (d *object.Dict, _ Value, err error) {
	d, isDict := object.As[object.Dict](globals)
	switch {
	case globals.IsNone():
		if d = caller(t).Globals; d == nil {
			return nil, nothing, t.Raise(object.SystemError, "%s() must be given globals when called without a frame", name)
		}
		if locals.IsNone() {
			locals, err = callerLocals(t)
		}
	case !isDict && name == "exec":
		err = t.TypeError("exec() globals must be a dict, not %s", globals.TypeName())
	case !isDict:
		err = t.TypeError("globals must be a real dict; try eval(expr, {}, mapping)")
	case locals.IsNone():
		locals = globals
	}
	if err != nil {
		return nil, nothing, err
	}
	if locals.Type().Special(object.GetItem).IsNothing() {
		return nil, nothing, t.TypeError("locals must be a mapping or None, not %s", locals.TypeName())
	}
	if isDict && d.GetStr(nameBuiltins).IsNothing() {
		d.SetStr(t, nameBuiltins, t.OwnBuiltins().Value())
	}
	return d, locals, nil
}

// run is eval or exec, as name says.
func run(t *Thread, name string, source, globals, locals, closure Value) (Value, error) {
	if code, ok := object.As[object.Code](source); ok {
		d, locals, err := namespaces(t, name, globals, locals)
		if err != nil {
			return nothing, err
		}
		if err := code.Complete(t); err != nil {
			return nothing, err
		}
		return runCode(t, name, code.Code, d, locals, closure)
	}
	if !closure.IsNone() {
		return nothing, t.TypeError("closure can only be used when source is a code object")
	}
	text, err := sourceText(t, source, "<string>", name+"() arg 1 must be a string, bytes or code object")
	if err != nil {
		return nothing, err
	}
	opts := compile.Options{FutureAnnotations: callerDefersAnnotations(t)}
	if name == "eval" {
		opts.Mode, text = syntax.Eval, strings.TrimLeft(text, " \t")
	}
	code, err := compileText(t, "<string>", text, opts)
	if err != nil {
		return nothing, err
	}
	d, locals, err := namespaces(t, name, globals, locals)
	if err != nil {
		return nothing, err
	}
	return t.Engine.Run(code, d, locals)
}

func runCode(t *Thread, name string, code *bytecode.Code, globals *object.Dict, locals, closure Value) (Value, error) {
	var cells []Value
	if closure.Kind() == object.KindTuple {
		cells = closure.Tuple().Items
	}
	switch wanted := len(code.Captures); {
	case wanted == 0 && !closure.IsNone():
		return nothing, t.TypeError("cannot use a closure with this code object")
	case wanted > 0 && name == "eval":
		return nothing, t.TypeError("code object passed to eval() may not contain free variables")
	case len(cells) != wanted || slices.ContainsFunc(cells, func(v Value) bool { return v.Kind() != object.KindCell }):
		return nothing, t.TypeError("code object requires a closure of exactly length %d", wanted)
	case code.Flags&bytecode.TopLevel != 0:
		return t.Engine.Run(code, globals, locals)
	}
	fn := t.Engine.NewFunction(code, globals)
	for i, capture := range code.Captures {
		v := cells[i]
		if capture.ByValue {
			if v = *v.Cell().Ref; v.IsNothing() {
				return nothing, t.Raise(object.NameError, "cannot access free variable '%s' where it is not associated with a value in enclosing scope", capture.Name)
			}
		}
		fn.Captures()[i] = v
	}
	if code.Flags&bytecode.ClassBody != 0 {
		return t.Call(fn.Value(), locals)
	}
	return t.Call(fn.Value())
}

var nameBuiltins = object.SharedStr("__builtins__")
