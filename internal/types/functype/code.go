package functype

import (
	"fmt"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/descriptor"
)

// codeObjects remembers the latest code objects, so that f.__code__ is f.__code__. It is bounded
// because it keeps them alive; those it forgets still compare equal.
type codeObjects struct {
	known map[*bytecode.Code]*object.Code
}

const maxCodeObjects = 512

func (c *codeObjects) Trace(w *object.Walker) {
	for _, code := range c.known {
		w.Add(code.Value())
	}
}

func (c *codeObjects) keep(code *object.Code) {
	if c.known == nil || len(c.known) >= maxCodeObjects {
		c.known = map[*bytecode.Code]*object.Code{}
	}
	c.known[code.Code.Identity()] = code
}

// CodeOf returns the code object for code. A late body waits until something asks about it.
func CodeOf(t *Thread, code *bytecode.Code) Value {
	objects := object.State[codeObjects](t)
	made := objects.known[code.Identity()]
	if made == nil {
		made, _ = object.As[object.Code](t.Code(code))
		objects.keep(made)
	}
	return made.Value()
}

func codeMembers() []Member {
	about := func(name string, get func(*Thread, *bytecode.Code) Value) Member {
		return def.Getter(name, func(t *Thread, c *object.Code) (Value, error) { return get(t, c.Code), nil })
	}
	aboutVariables := func(name string, get func(*Thread, *bytecode.Code) Value) Member {
		return def.Getter(name, func(t *Thread, c *object.Code) (Value, error) {
			if err := c.Complete(t); err != nil {
				return nothing, err
			}
			return get(t, c.Code), nil
		})
	}
	aboutBody := func(name string, get func(*Thread, *bytecode.Code) Value) Member {
		return def.Getter(name, func(t *Thread, c *object.Code) (Value, error) {
			if err := c.Complete(t); err != nil {
				return nothing, err
			}
			if len(c.Code.Instrs) == 0 {
				return nothing, t.Raise(object.AttributeError, "%s is not available: %s was inlined into its caller", name, c.Code.Qualname)
			}
			return get(t, c.Code), nil
		})
	}
	count := func(name string, get func(*bytecode.Code) int) Member {
		return about(name, func(_ *Thread, c *bytecode.Code) Value {
			if c.Flags&(bytecode.ClassBody|bytecode.TopLevel) != 0 { // their namespace is no parameter in Python
				return object.Int(0)
			}
			return object.Int(get(c))
		})
	}
	return append(positionMembers(),
		descriptor.ReadOnly("co_name", func(c *object.Code) string { return c.Code.Name }),
		descriptor.ReadOnly("co_qualname", func(c *object.Code) string { return c.Code.Qualname }),
		descriptor.ReadOnly("co_filename", func(c *object.Code) string { return c.Code.File.Name }),
		count("co_argcount", func(c *bytecode.Code) int { return c.Positional }),
		count("co_posonlyargcount", func(c *bytecode.Code) int { return c.PosOnly }),
		count("co_kwonlyargcount", func(c *bytecode.Code) int { return c.KeywordOnly }),
		aboutVariables("co_nlocals", func(_ *Thread, c *bytecode.Code) Value {
			if c.Flags&(bytecode.ClassBody|bytecode.TopLevel) != 0 {
				return object.Int(0)
			}
			return object.Int(len(c.VarNames))
		}),
		about("_parameters", func(t *Thread, c *bytecode.Code) Value { return names(t, c.Params) }), // co_varnames would compile a late body
		about("co_firstlineno", func(_ *Thread, c *bytecode.Code) Value { return object.Int(c.FirstLine) }),
		about("co_flags", func(_ *Thread, c *bytecode.Code) Value { return object.Int(codeFlags(c)) }),
		aboutVariables("co_varnames", func(t *Thread, c *bytecode.Code) Value { return names(t, c.VarNames) }),
		aboutVariables("co_cellvars", func(t *Thread, c *bytecode.Code) Value { return names(t, c.CellVars) }),
		about("co_freevars", freeVars), aboutBody("co_names", usedNames), aboutBody("_global_names", globalNames), aboutBody("co_consts", constants),
		def.Func2("replace(self, /, **changes)", replace), def.Func2("__replace__(self, /, **changes)", replace),
		def.Func1("__repr__(self, /)", func(t *Thread, c *object.Code) (string, error) {
			return fmt.Sprintf(`<code object %s at %#x, file "%s", line %d>`, c.Code.Name, t.ID(c.Value()), c.Code.File.Name, c.Code.FirstLine), nil
		}),
		def.Func2("__eq__(self, other, /)", func(_ *Thread, c *object.Code, v Value) (Value, error) {
			if other, ok := object.As[object.Code](v); ok {
				return object.Bool(c.Code.Identity() == other.Code.Identity()), nil
			}
			return object.NotImplemented, nil
		}),
		def.Func1("__hash__(self, /)", func(_ *Thread, c *object.Code) (int, error) {
			return int(object.HashText(c.Code.Qualname)) + c.Code.FirstLine, nil
		}),
	)
}

const awaitableBit = 0x100

// codeFlags returns co_flags, with CPython's bits.
func codeFlags(c *bytecode.Code) int {
	bits := 0
	if c.Flags&(bytecode.ClassBody|bytecode.TopLevel) == 0 {
		bits = 0x3 // optimised, with new locals
	}
	for _, flag := range [...]struct {
		ours bytecode.Flags
		bit  int
	}{
		{bytecode.VarArgs, 0x4}, {bytecode.VarKeywords, 0x8}, {bytecode.Nested, 0x10}, {bytecode.Generator, 0x20},
		{bytecode.Coroutine, 0x80}, {bytecode.Awaitable, awaitableBit}, {bytecode.AsyncGenerator, 0x200},
		{bytecode.FutureAnnotations, 0x100_0000}, {bytecode.HasDoc, 0x400_0000},
	} {
		if c.Flags&flag.ours != 0 {
			bits |= flag.bit
		}
	}
	return bits
}

func freeVars(t *Thread, c *bytecode.Code) Value {
	var all []string
	for _, capture := range c.Captures {
		all = append(all, capture.Name)
	}
	return names(t, all)
}

// usedNames returns co_names: the globals and attributes, not the variables named for error messages.
func usedNames(t *Thread, c *bytecode.Code) Value {
	var all []string
	seen := make([]bool, len(c.Names))
	for _, in := range c.Instrs {
		if in.Op == bytecode.CheckBound || in.Op == bytecode.LoadCell || in.Op == bytecode.DeleteCell {
			continue
		}
		info := in.Op.Info()
		for i, kind := range [...]bytecode.Kind{info.A, info.B, info.C} {
			if index := [...]int32{in.A, in.B, in.C}[i]; kind == bytecode.NameIndex && !seen[index] {
				seen[index], all = true, append(all, c.Names[index])
			}
		}
	}
	return names(t, all)
}

// globalNames returns those of co_names that are read as variables, which inspect cannot tell without bytecode.
func globalNames(t *Thread, c *bytecode.Code) Value {
	var all []string
	for _, in := range c.Instrs {
		if in.Op == bytecode.LoadGlobal {
			all = append(all, c.Names[in.B])
		}
	}
	return names(t, all)
}

func constants(t *Thread, c *bytecode.Code) Value {
	var all []Value
	if c.Flags&bytecode.HasDoc != 0 {
		all = append(all, t.Substr(bytecode.CleanDoc(c.Doc)))
	}
	for _, k := range c.Consts {
		all = append(all, constant(t, k))
	}
	for _, inner := range c.Closures {
		all = append(all, CodeOf(t, inner.Code))
	}
	return t.Tuple(all...)
}

func constant(t *Thread, k bytecode.Const) Value {
	switch k := k.(type) {
	case bool:
		return object.Bool(k)
	case int64:
		return object.Int(k)
	case bytecode.BigInt:
		return t.BigInt(k)
	case float64:
		return object.Float(k)
	case complex128:
		return t.Complex(k)
	case string:
		return t.Substr(k)
	case bytecode.Bytes:
		return t.Bytes(strings.Clone(string(k)))
	case bytecode.Ellipsis:
		return object.Ellipsis
	case bytecode.Tuple:
		tuple := t.NewTuple(len(k))
		for i, item := range k {
			tuple.Items[i] = constant(t, item) // as deep as the source nests, which the parser bounds
		}
		return tuple.Value()
	case bytecode.FrozenSet:
		set := object.New[object.Set](t, object.FrozenSetType)
		for _, item := range k {
			_ = set.Add(t, constant(t, item)) // constants are hashable, and a limit stays reached
		}
		return set.Value()
	}
	return object.None
}

func replace(t *Thread, c *object.Code, changes *object.Dict) (Value, error) {
	if err := c.Complete(t); err != nil {
		return nothing, err
	}
	code := *c.Code
	code.Header = nil
	for key, v := range changes.All() {
		name, isText := v.AsString()
		bits, isInt := v.AsInt()
		switch field := key.Str().String(); {
		case field == "co_name" && isText:
			code.Name = name
		case field == "co_qualname" && isText:
			code.Qualname = name
		case field == "co_filename" && isText:
			code.File = &bytecode.File{Name: name, Text: code.File.Text, Size: code.File.Size}
		case field == "co_flags" && isInt && int(bits)|awaitableBit == codeFlags(&code)|awaitableBit:
			if code.Flags &^= bytecode.Awaitable; bits&awaitableBit != 0 {
				code.Flags |= bytecode.Awaitable
			}
		default:
			return nothing, t.Raise(object.NotImplementedError, "replacing %s in this way is not supported: "+
				"only co_name, co_qualname, co_filename and the iterable-coroutine flag can change", field)
		}
	}
	return t.Code(&code), nil
}
