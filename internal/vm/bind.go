package vm

import (
	"slices"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// enter pushes a frame for fn with self, unless that is nothing, and args bound to its parameters.
// It returns the first instr.
func (vm *VM) enter(fn *object.Function, self Value, args []Value, kw []*object.Str, to destination) (*instr, error) {
	p := protoOf(fn)
	if p.start == nil {
		if err := p.Complete(&vm.Thread); err != nil {
			return nil, err
		}
		vm.link(p)
	}
	n, below := len(args), 0
	if !self.IsNothing() {
		n++
	}
	if vm.pushSimply(fn, self, args, kw, to) {
		return p.start, nil
	}
	if p.Code.Flags&bytecode.Forwards != 0 {
		below = n
	}
	r, limit := vm.reserve(p, below)
	if r == nil {
		return nil, vm.tooDeep()
	}
	*at(r, -object.ValueSize) = fn.Value()
	if err := vm.bind(r, fn, self, args, kw, below); err != nil {
		return nil, err
	}
	vm.push(r, limit, p, to)
	return p.start, nil
}

// pushSimply is enter for a function with only plain parameters, if all goes well. Otherwise it reports
// false, having changed only unused registers.
func (vm *VM) pushSimply(fn *object.Function, self Value, args []Value, kw []*object.Str, to destination) bool {
	f, p := vm.frame, protoOf(fn)
	positional, arity, filled := len(args)-len(kw), int(p.arity), 0
	if !self.IsNothing() {
		filled = 1
	}
	if filled+positional > arity || len(kw) > 8 || !f.fits(f.top(), p) {
		return false
	}
	first := at(f.above(), 0)
	*first = self
	for _, v := range args[:positional] {
		*after(first, filled) = v
		filled++
	}
	unmatched := len(kw)
	for defaults := fn.Defaults(); filled < arity; filled++ {
		if i := slices.Index(kw, p.params[filled]); i >= 0 && filled >= p.Code.PosOnly {
			*after(first, filled) = args[positional+i]
			unmatched--
		} else if i := filled - arity + len(defaults); i >= 0 {
			*after(first, filled) = defaults[i]
		} else {
			return false
		}
	}
	if unmatched != 0 {
		return false
	}
	*after(first, -1) = fn.Header.Value()
	vm.push(f.above(), f.limit, p, to)
	return true
}

// callFunction calls fn with arguments that lie in the current frame's segment, and stay there.
func (vm *VM) callFunction(fn *object.Function, args []Value, kw []*object.Str, to destination) *instr {
	p := protoOf(fn)
	if p.passesAllOn && vm.pushPlain(fn, int(p.arity), to) != nil {
		vm.frame.extra, vm.frame.kw = args, kw
		return p.start
	}
	return vm.entered(vm.enter(fn, nothing, args, kw, to))
}

// bind fills the parameters of the frame that is about to be pushed at r. If the code Forwards, the
// extra arguments go in the Values below it.
func (vm *VM) bind(r registers, fn *object.Function, self Value, args []Value, kw []*object.Str, below int) error {
	f, p := vm.frame.next, protoOf(fn)
	code := p.Code
	params := unsafe.Slice(at(r, 0), len(code.Params))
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
		rest = unsafe.Slice(after(at(r, 0), -1-below), below)[:0]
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
