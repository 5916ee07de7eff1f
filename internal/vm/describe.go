package vm

import (
	"slices"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file tells the compiler of machine code where things are, and what the caches know.

// describer is the VM as a jit.Interpreter.
type describer VM

// Each line compiles only if its two sides are equal.
var (
	same [1]struct{}

	_ = same[toCaller^jit.ToCaller|toGo^jit.ToGo|toConstructor^jit.ToConstructor|toOperator^jit.ToOperator]
	_ = same[toLoop^jit.ToLoop|toSender^jit.ToSender|toDelegator^jit.ToDelegator|toNowhere^jit.ToNowhere]
	_ = same[resumed^jit.Resumed|hasDuties^jit.Duties]
	_ = same[unsafe.Sizeof(destination{})^8|unsafe.Offsetof(destination{}.exit)^4|unsafe.Offsetof(destination{}.use)^5]
)

func (vm *VM) layout() *jit.Layout {
	var f frame
	var p proto
	offset := func(n uintptr) int64 { return int64(n) }
	return &jit.Layout{
		Thread: &vm.Thread, Frame: unsafe.Pointer(&vm.frame), Deepest: &vm.deepest, Limit: &vm.recursionLimit, Result: &vm.result,
		Outcome: &vm.outcome, ToGo: unsafe.Pointer(&vm.exitInstr), Relay: unsafe.Pointer(&vm.relayInstr),
		Instr: int64(instrSize), InstrA: offset(unsafe.Offsetof(instr{}.a)),
		InstrC: offset(unsafe.Offsetof(instr{}.c)), Unpacks: uint8(unpacked), Delegate: uint8(delegatedTo),

		PC: offset(unsafe.Offsetof(f.pc)), Registers: offset(unsafe.Offsetof(f.regs)), Proto: offset(unsafe.Offsetof(f.proto)),
		End: offset(unsafe.Offsetof(f.limit)), Destination: offset(unsafe.Offsetof(f.destination)), Resume: offset(unsafe.Offsetof(f.resume)),
		Prev: offset(unsafe.Offsetof(f.prev)), Next: offset(unsafe.Offsetof(f.next)), Depth: offset(unsafe.Offsetof(f.depth)),
		Links: offset(unsafe.Offsetof(f.links)), Gen: offset(unsafe.Offsetof(f.gen)), Root: offset(unsafe.Offsetof(f.root)),
		Jump: offset(unsafe.Offsetof(f.jump)), Self: offset(unsafe.Offsetof(f.self)), Extra: offset(unsafe.Offsetof(f.extra)),
		Keywords: offset(unsafe.Offsetof(f.kw)), LinkDepth: offset(unsafe.Offsetof(f.linkDepth)),

		Arity: offset(unsafe.Offsetof(p.arity)), Size: offset(unsafe.Offsetof(p.size)), Start: offset(unsafe.Offsetof(p.start)),
		Entry: offset(unsafe.Offsetof(p.entry)), States: offset(unsafe.Offsetof(p.states)), SpareLinks: offset(unsafe.Offsetof(p.spareLinks)),
		StateSize: offset(unsafe.Sizeof(state{})), OnSend: offset(unsafe.Offsetof(state{}.onSend)), OnResult: offset(unsafe.Offsetof(state{}.onResult)),

		Attribute: vm.plainPair, IsInstance: vm.plainIsInstance, Polled: vm.noteRecentHeat,
	}
}

// plainPair is LoadMethod where the shared cache has the answer, and otherwise gives nothing.
func (vm *VM) plainPair(v Value, name *object.Str) (first, second Value) {
	c := vm.sharedCase(v, keyOf(v), name, false)
	if attr := c.plainValue(v, name); !attr.IsNothing() || c.action != useMethod {
		return nothing, attr
	}
	return *c.value, v
}

func (vm *VM) plainIsInstance(v, classes Value) Value {
	if classes.Kind() == object.KindTuple && len(classes.Tuple().Items) <= maxQuickClasses {
		return vm.knownInstance(v, classes.Tuple().Items)
	}
	return vm.knownInstance(v, []Value{classes})
}

func (vm *VM) describe(p *proto) *jit.Function {
	if p.described == nil {
		p.described = &jit.Function{
			Proto: &p.Proto, Start: unsafe.Pointer(p.start), Size: int32(p.size / object.ValueSize), Consts: p.consts, Names: p.names,
			Params: p.params, Keywords: p.keywords, Live: p.liveness(), Bound: p.bindings(), Delegations: p.suits, Watched: p.watched,
			CleansUp: p.cleansUp,
		}
		for i := range p.states {
			var released []int32
			for _, offset := range p.releasedBy(&p.states[i]) {
				released = append(released, offset/object.ValueSize)
			}
			p.described.Released = append(p.described.Released, released)
		}
	}
	return p.described
}

// Function implements jit.Interpreter.
func (d *describer) Function(code *object.Proto) *jit.Function {
	vm, p := (*VM)(d), protoOfCode(code)
	if p.start == nil || !p.isCompilable() {
		return nil
	}
	if p.observedAt == 0 {
		vm.observe(p)
	}
	fn := vm.describe(p)
	fn.Fresh = !p.sampled
	return fn
}

// Child implements jit.Interpreter.
func (d *describer) Child(fn *jit.Function, closure int32) *object.Proto {
	return &(*VM)(d).child(protoOfCode(fn.Proto), closure).Proto
}

// Site implements jit.Interpreter.
func (d *describer) Site(fn *jit.Function, i int) (site jit.Site) {
	p := protoOfCode(fn.Proto)
	pc := &p.instrs[i]
	in, form := pc.src, pc.form()
	site.Share = 1
	if s := pc.site; s != nil {
		if isLoop := in.Op == bytecode.Loop || in.Op == bytecode.ForNext; s.sampled || isLoop {
			site.Share = s.share(isLoop)
		}
		if s.seen != nil {
			site.Seen = *s.seen
		}
		site.Sampled, site.HasUnit = s.sampled, s.entry != nil && s.entry.units[0] != nil
	}
	site.Awaited = jit.Samples(in.Op) && !site.Sampled || form == opFirstRun
	switch in.Op {
	case bytecode.LoadGlobal, bytecode.LoadName, bytecode.StoreGlobal, bytecode.StoreName:
		d.describeGlobal(p, pc, &site)
	case bytecode.LoadAttr, bytecode.LoadMethod, bytecode.LoadSpecial, bytecode.StoreAttr:
		if pc.site != nil {
			site.ManyCases = pc.site.polymorphic
			for i := range pc.site.cases {
				site.Cases = append(site.Cases, describeCase(pc, &pc.site.cases[i]))
			}
		}
	case bytecode.CallSuper:
		if form == opSuperMethod && pc.site != nil {
			site.Expected = pc.k
			for _, c := range pc.site.cases {
				site.Cases = append(site.Cases, jit.Case{Holder: c.holder, Value: c.value})
			}
		}
	case bytecode.JumpUnlessBuiltin, bytecode.Lend:
		site.Expected = pc.k
	case bytecode.YieldFrom:
		site.Destinations = uint32(p.states[in.C].relayedAs)
	case bytecode.BuildTuple:
		site.Fused = form == opBuildKey
	case bytecode.Call, bytecode.CallMethod, bytecode.CallForward:
		describeCall(pc, &site)
	}
	for _, stray := range knownStrays(p, pc) {
		if !slices.Contains(site.Strays, stray) {
			site.Strays = append(slices.Clip(site.Strays), stray)
		}
	}
	return site
}

// knownStrays returns where the form of pc is meant to go on, past the instrs whose work it does too.
func knownStrays(p *proto, pc *instr) []int32 {
	i, in := int32(p.index(pc)), pc.src
	switch {
	case in.Op == bytecode.ForNext && pc.use == unpacked:
		return []int32{in.D + 1}
	case pc.form() == opBuildKey && pc.use == asMember:
		return []int32{i + 2, pc.next().src.D}
	case pc.form() == opBuildKey && pc.use == asFirstArgument:
		return []int32{i + 3}
	case pc.form() == opBuildKey, pc.form() == opSuperMethod, in.Op.IsCall() && (pc.use == unpacked || pc.use >= delegatedTo):
		return []int32{i + 2}
	}
	return nil
}

// maxChanges is how many units a global may cost before it is looked up each time.
const maxChanges = 3

func (d *describer) describeGlobal(p *proto, pc *instr, site *jit.Site) {
	if form := pc.form(); form != opLoadGlobal && form != opLoadGlobalMove && form != opStoreGlobal && form != opFindGlobal || pc.site == nil {
		return
	}
	vm, name := (*VM)(d), pc.site.name
	if name == nil || p.Globals.Type() != object.DictType || vm.isGuarded(p.Globals, name, pc.form() != opStoreGlobal) ||
		d.tier.volatile[jit.Binding{Dict: p.Globals, Name: name.String()}] >= maxChanges {
		return
	}
	site.Binding = p.Globals.Binding(name, object.AsNamespace)
	if builtins := vm.builtinsOf(p); site.Binding == nil && builtins.Kind() == object.KindDict && pc.form() != opStoreGlobal {
		site.Binding, site.Builtins = builtins.Dict().Binding(name, object.AsNamespace), builtins.Dict()
	}
}

func describeCall(pc *instr, site *jit.Site) {
	if pc.use >= delegatedTo || pc.use == unpacked {
		site.Use = uint8(pc.use)
	}
	if target := site.Target; !target.IsNothing() && target.Kind() == object.KindType && target.Class().Flags&object.Heap != 0 {
		if init := plainInit(target.Class()); isFunction(init) || !init.IsNothing() && ops.IsNative(init, object.ObjectType) {
			site.Init = init
		}
	}
}

// Case implements jit.Interpreter.
func (d *describer) Case(fn *jit.Function, i int, cls *object.Type, shape *object.Shape) jit.Case {
	p := protoOfCode(fn.Proto)
	pc, sample := &p.instrs[i], object.NewUnwatchedInstance(&d.Thread, cls).Value()
	sample.Instance().Shape = shape // only that is looked at
	c := study(sample, keyOf(sample), p.names[pc.src.C], pc.src.Op == bytecode.StoreAttr)
	return describeCase(pc, &c)
}

func describeCase(pc *instr, c *attrCase) jit.Case {
	out := jit.Case{Holder: c.holder, Itself: c.key.itself, Slot: c.slot, Value: c.value, Next: c.shape}
	storing, form := pc.src.Op == bytecode.StoreAttr, pc.form()
	if !c.key.itself {
		switch cls := c.holder.Class(); {
		case cls.Layout == object.ObjectType && cls.Flags&object.Heap != 0:
			out.Shape = (*object.Shape)(c.key.p)
		case c.key.p != unsafe.Pointer(cls) || cls.Flags&(object.HasDict|object.HasSlots) != 0 || cls == object.FunctionType:
			return out
		}
	}
	switch isInstance := out.Shape != nil; {
	case isInstance && (form == opLoadEntry || form == opStoreEntry) && pc.shape == out.Shape:
		out.Action, out.Slot = jit.UseEntry, pc.c
	case c.inDict:
	case c.action == useSlot && isInstance:
		out.Action = jit.UseSlot
	case c.action == addSlot && isInstance:
		out.Action = jit.AddSlot
	case c.action == useDescriptor && isInstance && c.value.Type() == object.PropertyType:
		out.Action = jit.UseProperty
	case storing:
	case c.action == useValue:
		out.Action = jit.UseValue
	case c.action == useMethod:
		out.Action = jit.UseMethod
	case (c.action == useClassDescriptor || c.action == useDescriptor) && c.value.Type() == object.StaticMethodType:
		out.Action = jit.UseStaticMethod
	case (c.action == useClassDescriptor || c.action == useDescriptor) && c.value.Type() == object.ClassMethodType:
		out.Action = jit.UseClassMethod
	case form == opLoadField && pc.k == c.holder:
		out.Action, out.Slot = jit.UseItem, pc.c
	}
	return out
}
