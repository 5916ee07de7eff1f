package vm

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/text/spell"
)

// enter pushes a frame for fn with self, unless that is nothing, and args bound to its parameters.
// It returns the first instr.
func (vm *VM) enter(fn *object.Function, self Value, args []Value, kw []*object.Str, exit exitKind) (*instr, error) {
	p := protoOf(fn)
	if p.start == nil {
		vm.link(p)
	}
	n, below := len(args), 0
	if !self.IsNothing() {
		n++
	}
	if len(kw) == 0 && n == int(p.arity) {
		if r := vm.push(fn, n, exit); r != nil {
			fill(at(r, 0), self, args)
			return p.start, nil
		}
	}
	if p.Code.Flags&bytecode.Forwards != 0 {
		below = n
	}
	f, err := vm.prepare(fn, below, exit)
	if err != nil {
		return nil, err
	}
	if below == len(args) && p.passesAllOn {
		f.extra, f.kw = unsafe.Slice(f.reg(int32(-1-below)), below), kw
		for i, v := range args { //nolint:staticcheck // there are few, and copy calls the runtime
			f.extra[i] = v
		}
	} else if defaults := fn.Defaults(); len(kw) == 0 && n <= int(p.arity) && int(p.arity)-n <= len(defaults) {
		param := fill(f.reg(0), self, args)
		for i, v := range defaults[len(defaults)-(int(p.arity)-n):] {
			*after(param, i) = v
		}
	} else if err := vm.bind(f, fn, self, args, kw, below); err != nil {
		return nil, err
	}
	vm.frame = f
	return p.start, nil
}

// fill stores self, unless that is nothing, and args from param on. It returns the next parameter.
func fill(param *Value, self Value, args []Value) *Value {
	if !self.IsNothing() {
		*param, param = self, after(param, 1)
	}
	for _, v := range args {
		*param, param = v, after(param, 1)
	}
	return param
}

// bind fills f's parameters. If the code Forwards, the extra arguments go in the Values below f.
func (vm *VM) bind(f *frame, fn *object.Function, self Value, args []Value, kw []*object.Str, below int) error {
	p := f.proto
	code := p.Code
	params := unsafe.Slice(f.reg(0), len(code.Params))
	named := code.Positional + code.KeywordOnly
	positional, keywords := args[:len(args)-len(kw)], args[len(args)-len(kw):]
	given, filled := len(positional), 0
	if !self.IsNothing() {
		if given++; code.Positional > 0 {
			params[0], self, filled = self, nothing, 1
		}
	}
	for ; filled < code.Positional && len(positional) > 0; filled++ {
		params[filled], positional = positional[0], positional[1:]
	}
	for i := len(params) - 1; i >= filled; i-- {
		params[i] = nothing
	}

	forwards := code.Flags&bytecode.Forwards != 0
	var rest []Value
	var kwargs *object.Dict
	if forwards {
		rest = unsafe.Slice(f.reg(int32(-1-below)), below)[:0]
	} else if code.Flags&bytecode.VarArgs != 0 {
		tuple := vm.NewTuple(given - filled)
		params[named], rest = tuple.Value(), tuple.Items[:0]
	}
	if code.Flags&bytecode.VarArgs != 0 {
		if !self.IsNothing() {
			rest = append(rest, self)
		}
		for _, v := range positional { //nolint:staticcheck // there are few, and appending them at once calls the runtime
			rest = append(rest, v)
		}
	}
	if code.Flags&bytecode.VarKeywords != 0 && !forwards {
		kwargs = vm.NewDictSized(len(kw))
		params[len(params)-1] = kwargs.Value()
	}

	matched := 0
	for i, name := range kw {
		switch at := p.findParam(name, code.PosOnly, named); {
		case at >= 0 && !params[at].IsNothing():
			return vm.TypeError("%s() got multiple values for argument '%s'", fn.Qualname(), name)
		case at >= 0:
			params[at] = keywords[i]
			matched++
		case code.Flags&bytecode.VarKeywords == 0:
			return vm.unexpectedKeyword(fn, name, kw)
		case forwards:
			rest = append(rest, keywords[i])
		default:
			kwargs.SetStr(&vm.Thread, name, keywords[i])
		}
	}
	if forwards {
		if f.extra, f.kw = rest, kw; matched == len(kw) {
			f.kw = nil
		} else if matched > 0 {
			f.kw = slices.DeleteFunc(slices.Clone(kw), func(name *object.Str) bool { return p.findParam(name, code.PosOnly, named) >= 0 })
		}
	}
	if given > code.Positional && code.Flags&bytecode.VarArgs == 0 {
		return vm.tooManyArguments(fn, given, params[code.Positional:named])
	}
	if filled+matched == named {
		return nil
	}
	return vm.applyDefaults(fn, params[:named], filled)
}

// findAmongMany keeps a call with many keywords linear.
func (p *proto) findAmongMany(name *object.Str, from, to int) int {
	if p.paramIndex == nil {
		p.paramIndex = make(map[string]int, to)
		for i, param := range p.Code.Params {
			p.paramIndex[param] = i
		}
	}
	if i, ok := p.paramIndex[name.String()]; ok && from <= i && i < to {
		return i
	}
	return -1
}

func (p *proto) findParam(name *object.Str, from, to int) int {
	if to-from > 64 {
		return p.findAmongMany(name, from, to)
	}
	for i := from; i < to; i++ {
		if p.params[i] == name {
			return i
		}
	}
	for i := from; i < to; i++ {
		if p.Code.Params[i] == name.String() {
			return i
		}
	}
	return -1
}

func (vm *VM) applyDefaults(fn *object.Function, params []Value, from int) error {
	p, defaults := protoOf(fn), fn.Defaults()
	positional, missing := p.Code.Positional, false
	for i := from; i < len(params); i++ {
		if !params[i].IsNothing() {
			continue
		}
		if at := i - positional + len(defaults); i < positional && at >= 0 {
			params[i] = defaults[at]
		} else if extra := fn.PeekExtra(); i >= positional && extra != nil && extra.KwDefaults != nil {
			params[i] = extra.KwDefaults.GetStr(p.params[i])
		}
		missing = missing || params[i].IsNothing()
	}
	if !missing {
		return nil
	}
	if slices.Contains(params[:positional], nothing) {
		return vm.missingArguments(fn, "positional", params[:positional], p.Code.Params)
	}
	return vm.missingArguments(fn, "keyword-only", params[positional:], p.Code.Params[positional:])
}

func plural(n int) string {
	if n == 1 {
		return ""
	}
	return "s"
}

func (vm *VM) missingArguments(fn *object.Function, kind string, params []Value, names []string) error {
	var missing []string
	for i, v := range params {
		if v.IsNothing() {
			missing = append(missing, "'"+names[i]+"'")
		}
	}
	n, list := len(missing), strings.Join(missing, " and ")
	if n > 2 {
		list = strings.Join(missing[:n-1], ", ") + ", and " + missing[n-1]
	}
	return vm.TypeError("%s() missing %d required %s argument%s: %s", fn.Qualname(), n, kind, plural(n), list)
}

func (vm *VM) tooManyArguments(fn *object.Function, given int, keywordOnly []Value) error {
	most := fn.Proto.Code.Positional
	takes := fmt.Sprintf("%d positional argument%s", most, plural(most))
	if optional := len(fn.Defaults()); optional > 0 {
		takes = fmt.Sprintf("from %d to %d positional arguments", most-optional, most)
	}
	got, named := fmt.Sprint(given, " were"), 0
	for _, v := range keywordOnly {
		if !v.IsNothing() {
			named++
		}
	}
	if named > 0 {
		got = fmt.Sprintf("%d positional argument%s (and %d keyword-only argument%s) were", given, plural(given), named, plural(named))
	} else if given == 1 {
		got = "1 was"
	}
	return vm.TypeError("%s() takes %s but %s given", fn.Qualname(), takes, got)
}

func (vm *VM) unexpectedKeyword(fn *object.Function, name *object.Str, kw []*object.Str) error {
	code := fn.Proto.Code
	var misplaced []string
	for _, param := range code.Params[:code.PosOnly] {
		if err := vm.Spend(len(kw) >> 2); err != nil {
			return err
		}
		if slices.ContainsFunc(kw, func(name *object.Str) bool { return name.String() == param }) {
			misplaced = append(misplaced, param)
		}
	}
	if len(misplaced) > 0 {
		return vm.TypeError("%s() got some positional-only arguments passed as keyword arguments: '%s'", fn.Qualname(), strings.Join(misplaced, ", "))
	}
	hint := ""
	if near := spell.Nearest(name.String(), code.Params[code.PosOnly:code.Positional+code.KeywordOnly]); near != "" {
		hint = ". Did you mean '" + near + "'?"
	}
	return vm.TypeError("%s() got an unexpected keyword argument '%s'%s", fn.Qualname(), name, hint)
}
