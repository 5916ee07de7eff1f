package vm

import (
	"math/bits"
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
	if f := vm.frame; p.bindsQuickly && f.fits(f.top(), p) &&
		(len(kw) > 0 && copyAndBind(at(f.above(), 0), fn, self, args, kw) || vm.bindQuickly(f.above(), fn, self, args, kw)) {
		*at(f.above(), -object.ValueSize) = fn.Header.Value()
		vm.push(f.above(), f.limit, p, to)
		return p.start, nil
	}
	below := 0
	if p.Code.Flags&bytecode.Forwards != 0 {
		below = len(args) + 1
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

const (
	maxQuickParams   = 64
	maxQuickKeywords = 12
)

// plainParams describes the parameters of a function that has no * and no **, beside what a call reads anyway.
type plainParams struct {
	known                      bool
	posOnly, positional, named uint8
}

func plainParamsOf(code *bytecode.Code) plainParams {
	if code.Flags&(bytecode.VarArgs|bytecode.VarKeywords) != 0 || len(code.Params) > maxQuickParams {
		return plainParams{}
	}
	return plainParams{true, uint8(code.PosOnly), uint8(code.Positional), uint8(code.Positional + code.KeywordOnly)}
}

// bindPlainly is bindQuickly for a function with plainParams whose n arguments lie at its registers already.
func bindPlainly(first *Value, fn *object.Function, n int, kw []*object.Str) bool {
	const mostKeywords = 6
	p := protoOf(fn)
	filled, positional, named := n-len(kw), int(p.plain.positional), int(p.plain.named)
	if filled > positional || len(kw) > mostKeywords {
		return false
	}
	var given uint64
	var targets [mostKeywords]uint8
	inOrder := true
	for i, name := range kw {
		target := max(filled, int(p.plain.posOnly))
		for target < named && p.params[target] != name {
			target++
		}
		if target >= named {
			return false
		}
		given, targets[i], inOrder = given|1<<(target&63), uint8(target), inOrder && target == filled+i
	}
	missing := (uint64(1)<<named - 1) &^ (1<<filled - 1) &^ given
	defaults := fn.Defaults()
	firstDefault := positional - len(defaults)
	if bits.TrailingZeros64(missing) < firstDefault {
		return false
	}
	for rest := missing >> positional; rest != 0; rest &= rest - 1 {
		if keywordDefault(fn, p.params[positional+bits.TrailingZeros64(rest)]).IsNothing() {
			return false
		}
	}

	if len(kw) == 1 {
		*after(first, int(targets[0])) = *after(first, filled)
	} else if !inOrder {
		var saved [mostKeywords]Value
		for i := range kw {
			saved[i] = *after(first, filled+i)
		}
		for i := range kw {
			*after(first, int(targets[i])) = saved[i]
		}
	}
	for ; missing != 0; missing &= missing - 1 {
		if i := bits.TrailingZeros64(missing); i < positional {
			*after(first, i) = defaults[i-firstDefault]
		} else {
			*after(first, i) = keywordDefault(fn, p.params[i])
		}
	}
	return true
}

// copyAndBind is bindPlainly for arguments that lie elsewhere.
func copyAndBind(first *Value, fn *object.Function, self Value, args []Value, kw []*object.Str) bool {
	plain, n := protoOf(fn).plain, 0
	if !plain.known || len(args) > int(plain.named) {
		return false
	}
	if !self.IsNothing() { // a frame has a spare register, should this be one too many
		*first, n = self, 1
	}
	for _, v := range args {
		*after(first, n), n = v, n+1
	}
	return bindPlainly(first, fn, n, kw)
}

// bindQuickly is bind for a function that bindsQuickly, if all goes well. The arguments may lie at r
// already, and then self is nothing. If it reports false, it has changed nothing.
func (vm *VM) bindQuickly(r registers, fn *object.Function, self Value, args []Value, kw []*object.Str) bool {
	if len(kw) == 0 && fn.Proto.Code.KeywordOnly == 0 {
		return vm.bindByPosition(r, fn, self, args)
	}
	p := protoOf(fn)
	code, params := p.Code, p.params
	named, positional, skip := code.Positional+code.KeywordOnly, args[:len(args)-len(kw)], 0
	if !self.IsNothing() {
		skip = 1
	}
	filled := min(skip+len(positional), code.Positional)
	if filled < skip || filled < skip+len(positional) && code.Flags&bytecode.VarArgs == 0 || len(kw) > maxQuickKeywords {
		return false
	}
	// First see that every parameter gets just one value. Names are interned, but for those from a ** mapping.
	var given uint64
	var targets [maxQuickKeywords]int8
	unmatched := 0
	for i, name := range kw {
		target := max(filled, code.PosOnly)
		for target < named && params[target] != name {
			target++
		}
		if target < named {
			given, targets[i] = given|1<<target, int8(target)
			continue
		}
		if code.Flags&bytecode.VarKeywords == 0 || p.findParam(name, code.PosOnly, named) >= 0 {
			return false
		}
		targets[i] = -1
		unmatched++
	}
	defaults := fn.Defaults()
	firstDefault := code.Positional - len(defaults)
	for i := filled; i < named; i++ {
		if given>>i&1 == 0 && (i < firstDefault || i >= code.Positional && keywordDefault(fn, params[i]).IsNothing()) {
			return false
		}
	}

	var rest, options Value
	if code.Flags&bytecode.VarArgs != 0 {
		rest = vm.Tuple(positional[filled-skip:]...)
	}
	if code.Flags&bytecode.VarKeywords != 0 {
		options = vm.NewDictSized(unmatched).Value()
	}
	first := at(r, 0)
	if len(positional) > 0 && &positional[0] != first {
		for i, v := range positional[:filled-skip] {
			*after(first, skip+i) = v
		}
	}
	if keywords := args[len(positional):]; unmatched > 0 {
		for i, name := range kw {
			if targets[i] < 0 {
				options.Dict().SetStr(&vm.Thread, name, keywords[i])
			}
		}
	}
	if unmatched < len(kw) {
		placeKeywords(first, args[len(positional):], &targets)
	}
	for i := filled; i < named; i++ {
		switch {
		case given>>i&1 != 0:
		case i < code.Positional:
			*after(first, i) = defaults[i-firstDefault]
		default:
			*after(first, i) = keywordDefault(fn, params[i])
		}
	}
	if skip == 1 {
		*first = self
	}
	if !rest.IsNothing() {
		*after(first, named) = rest
	}
	if !options.IsNothing() {
		*after(first, len(params)-1) = options
	}
	return true
}

// placeKeywords moves each keyword argument to its target among the parameters, unless that is negative.
// The arguments may lie where others go.
func placeKeywords(params *Value, keywords []Value, targets *[maxQuickKeywords]int8) {
	if len(keywords) == 1 {
		*after(params, int(targets[0])) = keywords[0]
		return
	}
	var saved [maxQuickKeywords]Value
	for i, v := range keywords { //nolint:staticcheck // copy calls the runtime
		saved[i] = v
	}
	for i := range keywords {
		if targets[i] >= 0 {
			*after(params, int(targets[i])) = saved[i]
		}
	}
}

// bindByPosition is bindQuickly where neither the call nor the function names a parameter.
func (vm *VM) bindByPosition(r registers, fn *object.Function, self Value, args []Value) bool {
	code, first := fn.Proto.Code, at(r, 0)
	wanted, target := code.Positional, first
	if !self.IsNothing() {
		wanted, target = wanted-1, after(first, 1)
	}
	var defaults []Value
	if missing := wanted - len(args); missing > 0 {
		if defaults = fn.Defaults(); missing > len(defaults) {
			return false
		}
		defaults = defaults[len(defaults)-missing:]
	} else if wanted < 0 || missing < 0 && code.Flags&bytecode.VarArgs == 0 {
		return false
	}
	given, extra := wanted-len(defaults), after(target, wanted)
	if given > 0 && &args[0] != target {
		for i, v := range args[:given] {
			*after(target, i) = v
		}
	}
	for i, v := range defaults {
		*after(target, given+i) = v
	}
	if target != first {
		*first = self
	}
	if code.Flags&bytecode.VarArgs != 0 {
		*extra, extra = vm.FinalTuple(args[given:]), after(extra, 1)
	}
	if code.Flags&bytecode.VarKeywords != 0 {
		*extra = vm.NewDict().Value()
	}
	return true
}

func keywordDefault(fn *object.Function, name *object.Str) Value {
	if extra := fn.PeekExtra(); extra != nil && extra.KwDefaults != nil {
		return extra.KwDefaults.GetStr(name)
	}
	return nothing
}

// callInPlace calls the function in the register base, whose frame begins with the arguments after it.
func (vm *VM) callInPlace(base *Value, args []Value, kw []*object.Str, to destination) *instr {
	f, fn := vm.frame, base.Function()
	if p := protoOf(fn); p.bindsQuickly && f.fits(uintptr(unsafe.Pointer(base))+object.ValueSize, p) {
		r := unsafe.Pointer(after(base, 1))
		if p.plain.known && bindPlainly(at(r, 0), fn, len(args), kw) || vm.bindQuickly(r, fn, nothing, args, kw) {
			vm.push(r, f.limit, p, to)
			return p.start
		}
	}
	return vm.callFunction(fn, args, kw, to)
}

// callFunction calls fn with arguments that lie in the current frame's segment, and stay there.
func (vm *VM) callFunction(fn *object.Function, args []Value, kw []*object.Str, to destination) *instr {
	switch p := protoOf(fn); {
	case !p.passesAllOn:
	case len(p.params) == 2 && p.Code.Positional == 0: // a decorator's wrapper, which takes anything
		if vm.pushPlain(fn, int(p.arity), to) != nil {
			vm.frame.extra, vm.frame.kw = args, kw
			return p.start
		}
	case vm.pushForwarding(fn, nothing, nil, args, kw, to):
		return p.start
	}
	return vm.entered(vm.enter(fn, nothing, args, kw, to))
}

// pushForwarding pushes a frame for a function that Forwards, if its parameters are filled by position: from
// self, unless that is nothing, then head, then rest. The others of rest stay where they are, in the current
// frame's segment, as its extra arguments. If it reports false, it has changed nothing.
func (vm *VM) pushForwarding(fn *object.Function, self Value, head, rest []Value, kw []*object.Str, to destination) bool {
	p := protoOf(fn)
	if !p.passesAllOn {
		return false
	}
	code, skip := p.Code, 0
	if !self.IsNothing() {
		skip = 1
	}
	taken, given := code.Positional-skip-len(head), len(rest)-len(kw)
	if taken < 0 || taken > given || taken < given && code.Flags&bytecode.VarArgs == 0 {
		return false
	}
	for _, name := range kw {
		if code.Flags&bytecode.VarKeywords == 0 || p.findParam(name, code.PosOnly, code.Positional) >= 0 {
			return false
		}
	}
	r := vm.pushPlain(fn, int(p.arity), to)
	if r == nil {
		return false
	}
	params := unsafe.Slice(at(r, 0), code.Positional)
	if skip == 1 {
		params[0] = self
	}
	object.CopyValues(params[skip:], head)
	object.CopyValues(params[skip+len(head):], rest[:taken])
	vm.frame.extra, vm.frame.kw = rest[taken:], kw
	return true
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
