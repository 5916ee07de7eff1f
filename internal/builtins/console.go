package builtins

import (
	"cmp"
	"slices"
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func consoleFunctions() []object.Member {
	forward := func(signature, module, name string) object.Member {
		return def.Raw(signature, func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			fn, err := ops.ImportAttr(t, module, name)
			if err != nil {
				return nothing, err
			}
			return t.CallWith(fn, nothing, args, kw)
		})
	}
	exit := func(t *Thread, code Value) error { return t.NewException(object.SystemExit, code) }
	return []object.Member{
		def.Raw(`print(*args, sep=' ', end='\n', file=None, flush=False)`, printValues),
		def.Func1("input(prompt='', /)", input),
		forward("open(file, mode='r', buffering=-1, encoding=None, errors=None, newline=None, closefd=True, opener=None)", "_io", "open"),
		def.Proc1("exit(code=None)", exit),
		def.Proc1("quit(code=None)", exit),
		forward("breakpoint(*args, **kws)", "sys", "breakpointhook"),
		forward("help(*args, **kwds)", "pydoc", "help"),
	}
}

var (
	nameSys    = object.SharedStr("sys")
	nameStdout = object.SharedStr("stdout")
)

// printer is one call of print. With no file, it writes to the host.
type printer struct {
	sep, end, file Value
	flush          bool
}

func printValues(t *Thread, args []Value, kw []*object.Str) (_ Value, err error) {
	given := len(args) - len(kw)
	p := printer{sep: object.ASCIIChar(' '), end: object.ASCIIChar('\n')}
	for i, keyword := range kw {
		if err := p.setOption(t, keyword.String(), args[given+i]); err != nil {
			return nothing, err
		}
	}
	if p.file.Absent() {
		p.file = nothing
		if sys := t.Modules.GetStr(nameSys); !sys.IsNothing() {
			p.file = object.LoadOwn(sys, nameStdout) // there only once a script has used or replaced it
		}
	}
	switch {
	case p.file.IsNothing():
		err = p.toHost(t, args[:given])
	case !p.file.IsNone():
		err = p.toFile(t, args[:given])
	}
	return object.None, err
}

func (p *printer) setOption(t *Thread, name string, v Value) (err error) {
	switch {
	case name == "file":
		p.file = v
	case name == "flush":
		p.flush, err = ops.Truth(t, v)
	case name != "sep" && name != "end":
		err = t.TypeError("print() got an unexpected keyword argument '%s'", name)
	case v.IsNone():
	case !v.IsA(object.StrType):
		err = t.TypeError("%s must be None or a string, not %s", name, v.TypeName())
	case name == "sep":
		p.sep = v
	default:
		p.end = v
	}
	return err
}

// each visits the values with the separators between them, and then the end.
func (p *printer) each(values []Value, visit func(Value) error) error {
	for i, v := range values {
		if i > 0 {
			if err := visit(p.sep); err != nil {
				return err
			}
		}
		if err := visit(v); err != nil {
			return err
		}
	}
	return visit(p.end)
}

func (p *printer) toFile(t *Thread, values []Value) error {
	write, err := ops.GetAttr(t, p.file, t.Intern("write"))
	if err != nil {
		return err
	}
	defer t.Release(t.Hold(write))
	err = p.each(values, func(v Value) error {
		text, err := ops.Str(t, v)
		if err == nil {
			_, err = t.Call(write, text.Value())
		}
		return err
	})
	if err == nil && p.flush {
		_, err = ops.CallMethod(t, p.file, "flush")
	}
	return err
}

// mostInspected is how many of a container's items print looks at, to save itself a write.
const mostInspected = 256

// mayRunPython reports whether making v's text might, having looked at no more than left values.
func mayRunPython(v Value, left *int) bool {
	if *left--; *left < 0 {
		return true
	}
	switch v.Kind() {
	case object.KindNone, object.KindBool, object.KindInt, object.KindFloat, object.KindBigInt, object.KindStr, object.KindBytes:
		return false
	case object.KindList, object.KindTuple:
		return slices.ContainsFunc(*ops.ItemsOf(v), func(item Value) bool { return mayRunPython(item, left) })
	case object.KindDict:
		for key, item := range v.Dict().All() {
			if mayRunPython(key, left) || mayRunPython(item, left) {
				return true
			}
		}
		return false
	}
	return true
}

// toHost writes once, but also before an object whose __str__ or __repr__ may itself print.
func (p *printer) toHost(t *Thread, values []Value) error {
	b := t.Builder()
	defer b.Discard()
	write := func() error {
		pending := b.Buf
		if b.Buf = b.Buf[:0]; len(pending) == 0 {
			return nil
		}
		return t.WriteOut(false, pending)
	}
	err := p.each(values, func(v Value) error {
		if v.IsInt() {
			return ops.AddRepr(t, &b, v)
		}
		if left := mostInspected; mayRunPython(v, &left) {
			if err := write(); err != nil {
				return err
			}
		}
		text, err := ops.Str(t, v)
		if err == nil && !text.IsASCII() && ustr.IndexSurrogate(text.String()) >= 0 {
			_, err = ops.CallMethod(t, t.StrOf(object.StrType, text).Value(), "encode") // for its error
		}
		if err != nil {
			return err
		}
		b.Add(text.String())
		return b.Err()
	})
	if err = cmp.Or(err, write()); err == nil && p.flush {
		err = t.Flush()
	}
	return err
}

func input(t *Thread, prompt Value) (Value, error) {
	stdin, err := ops.ImportAttr(t, "sys", "stdin")
	if object.Raised(err, object.AttributeError) || stdin.IsNone() {
		err = t.Raise(object.RuntimeError, "lost sys.stdin")
	}
	if err != nil {
		return nothing, err
	}
	if _, err := printValues(t, []Value{prompt, object.EmptyStr.Value()}, []*object.Str{t.Intern("end")}); err != nil {
		return nothing, err
	}
	if err := t.Flush(); err != nil {
		return nothing, err
	}
	line, err := ops.CallMethod(t, stdin, "readline")
	if err != nil {
		return nothing, err
	}
	text, ok := line.AsString()
	switch {
	case !ok:
		return nothing, t.TypeError("object.readline() returned non-string")
	case text == "":
		return nothing, t.Raise(object.EOFError, "EOF when reading a line")
	}
	return t.Str(strings.TrimSuffix(text, "\n")), nil
}
