package lir_test

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/coil/coil/internal/jit/graph"
)

// scope has, by class, the values that dominate a place.
type scope [3][]*graph.Node

// builder makes a random graph that ends, and that touches only the memory of a world.
type builder struct {
	*graph.Graph
	*rand.Rand
	world    *world
	block    *graph.Block
	late     []*graph.Block // they go at the end of Blocks
	scope    scope
	window   int // how far back operands come from, which sets the pressure on registers
	budget   int
	frame    *graph.Node
	lastExit *graph.Exit
	exits    int
	hidden   []int64
}

var (
	edgeWords = []int64{
		0, 0, 1, -1, 2, 63, 64, 127, 128, -128, -129, 255, 256, 4095, 4096, -4095, -4096, 4097, 0x7fff, 0x8000, 0xffff, 0x10000, 0xfff000, 1 << 24,
		math.MaxInt32, math.MinInt32, 1 << 31, 1<<32 - 1, 1 << 32, math.MinInt32 - 1, math.MaxInt64, math.MinInt64, math.MinInt64 + 1,
		0x5555555555555555, 0x00ff00ff00ff00ff, -0x0f0f0f0f0f0f0f10, 0x1234_0000_5678, -0x1234_0000_0001,
	}
	edgeFloats = []float64{0, math.Copysign(0, -1), 1, -1, 0.5, 3, 1e300, 5e-324, math.Inf(1), math.Inf(-1), math.NaN()}
	offsets    = []int64{0, 0, 8, 16, 1, 2, 4, -8, 127, 128, -128, -129, 255, 256, -256, -257, 4095, 4096, 4097, 8190, 16380, 32760, 32768, 32771, -4096, -32776}
	widths     = []uint8{1, 2, 4, 8, 8}
)

func choose[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func randomWord(r *rand.Rand) int64 {
	switch r.IntN(5) {
	case 0:
		return r.Int64N(9) - 4
	case 1:
		return int64(r.Uint64()) >> r.IntN(64)
	case 2:
		return (1<<r.IntN(64) - 1) << r.IntN(64)
	}
	return choose(r, edgeWords)
}

// randomGraph returns a graph of about size statements, and its Hidden constants that chance would not put in code.
func randomGraph(seed uint64, w *world, size int) (*graph.Graph, []int64) {
	b := &builder{Graph: &graph.Graph{}, Rand: rand.New(rand.NewPCG(seed, 1)), world: w}
	b.window, b.frame = choose(b.Rand, []int{3, 8, 20, 60}), b.NewNode(graph.Registers, graph.Pointer)
	entries := make([]*graph.Block, 1+b.IntN(3))
	for i := range entries {
		entries[i] = b.NewBlock()
		entries[i].IsEntry, entries[i].Cold = true, b.IntN(4) == 0
		if i > 0 {
			entries[i].Shift = choose(b.Rand, []int32{0, 16, -64, 128, 4096, 5000})
		}
	}
	for i, entry := range entries {
		b.scope, b.budget = scope{}, size/len(entries)
		b.start(entry, false)
		b.keep(b.add(graph.Arrival, graph.Pointer))
		for b.budget > 0 {
			b.statement(0)
		}
		if i == len(entries)-1 {
			b.leave()
			break
		}
		address := b.add(graph.Address, graph.Word)
		address.Target = entries[i+1]
		b.statements(1)
		b.observe()
		frame := b.pick(graph.Pointer)
		if address.Target.Shift != 0 {
			frame = b.add(graph.Add, graph.Pointer, frame, b.word(int64(address.Target.Shift)))
		}
		b.add(graph.Goto, graph.Word, address, frame, b.pick(graph.Pointer))
	}
	b.Blocks = append(b.Blocks, b.late...)
	return b.Graph, b.hidden
}

func (b *builder) start(block *graph.Block, isLate bool) {
	if b.block, b.lastExit = block, nil; isLate {
		b.late = append(b.late, block)
	} else {
		b.Blocks = append(b.Blocks, block)
	}
}

func (b *builder) add(op graph.Op, class graph.Class, args ...*graph.Node) *graph.Node {
	return b.Append(b.block, op, class, args...)
}

func (b *builder) keep(n *graph.Node) { b.scope[n.Class] = append(b.scope[n.Class], n) }

func (b *builder) word(n int64) *graph.Node { return b.Const(graph.Word, n, false) }

func (b *builder) float(x float64) *graph.Node {
	return b.Const(graph.Float, int64(math.Float64bits(x)), false)
}

func (b *builder) class() graph.Class { return graph.Class(b.IntN(3)) }

func (b *builder) constant(class graph.Class) *graph.Node {
	switch {
	case class == graph.Pointer && b.IntN(2) == 0:
		return b.frame
	case class == graph.Pointer:
		return b.Const(class, b.world.pointer(b.Rand), false)
	case b.IntN(6) == 0:
		b.hidden = append(b.hidden, int64(b.Uint64()))
		return b.Const(class, b.hidden[len(b.hidden)-1], true)
	case class == graph.Float:
		return b.float(choose(b.Rand, edgeFloats))
	}
	return b.Const(class, randomWord(b.Rand), b.IntN(10) == 0)
}

func (b *builder) recent(class graph.Class) []*graph.Node {
	return b.scope[class][max(0, len(b.scope[class])-b.window):]
}

func (b *builder) pick(class graph.Class) *graph.Node {
	if len(b.scope[class]) == 0 || b.IntN(4) == 0 {
		return b.constant(class)
	}
	return choose(b.Rand, b.recent(class))
}

func (b *builder) exit() *graph.Exit {
	if b.lastExit == nil || b.IntN(3) > 0 {
		b.exits++
		b.lastExit = &graph.Exit{State: b.exits}
		for range b.IntN(b.window + 1) {
			if v := b.pick(b.class()); v.IsComputed() {
				b.lastExit.Values = append(b.lastExit.Values, v)
			}
		}
	}
	return b.lastExit
}

func (b *builder) load(class graph.Class) *graph.Node {
	n := b.add(graph.Load, class, b.pick(graph.Pointer))
	n.Aux, n.Width = choose(b.Rand, offsets), 8
	switch class {
	case graph.Word:
		n.Width = choose(b.Rand, widths)
	case graph.Pointer:
		n.Args[0], n.Aux = b.Const(graph.Pointer, b.world.tableAddress(), false), 8*b.Int64N(tableSize)
	}
	return n
}

func (b *builder) store(v *graph.Node) {
	n := b.add(graph.Store, graph.Word, b.pick(graph.Pointer), v)
	if n.Aux, n.Width = choose(b.Rand, offsets)+8*b.Int64N(2)*b.Int64N(64), 8; v.Class == graph.Word {
		n.Width = choose(b.Rand, widths)
	}
}

// observe makes the recent values matter.
func (b *builder) observe() {
	for class := range graph.Class(3) {
		for _, v := range b.recent(class) {
			if b.IntN(4) > 0 {
				b.store(v)
			}
		}
	}
}

func (b *builder) compare(op graph.Op) *graph.Node {
	cond, class := graph.Cond(b.IntN(int(graph.FloatNotLessOrEqual)+1)), graph.Word
	if cond.IsFloat() {
		class = graph.Float
	} else if b.IntN(6) == 0 {
		class = graph.Pointer
	}
	x, y := b.pick(class), b.pick(class)
	if b.IntN(3) == 0 {
		if x = b.load(class); b.IntN(2) == 0 {
			y = b.constant(class)
		}
	}
	n := b.add(op, graph.Word, x, y)
	n.Cond = cond
	return n
}

func (b *builder) arithmetic() *graph.Node {
	op, x, y := graph.Add+graph.Op(b.IntN(int(graph.FromBits-graph.Add)+1)), b.pick(graph.Word), b.pick(graph.Word)
	limit := func(op graph.Op, v *graph.Node, by int64) *graph.Node {
		if v.Op != graph.Const {
			return b.add(op, graph.Word, v, b.word(by))
		}
		n, _ := op.Evaluate(v.Aux, by)
		return b.Const(graph.Word, n, v.Hidden)
	}
	switch op {
	case graph.Div:
		y = limit(graph.Or, y, 1)
	case graph.ShiftLeft, graph.ShiftRight, graph.ShiftRightUnsigned:
		y = limit(graph.And, y, 63)
	case graph.Set:
		return b.compare(op)
	case graph.FloatAdd, graph.FloatSub, graph.FloatMul, graph.FloatDiv:
		return b.add(op, graph.Float, b.pick(graph.Float), b.pick(graph.Float))
	case graph.FloatSqrt:
		return b.add(op, graph.Float, b.pick(graph.Float))
	case graph.IntToFloat:
		return b.add(op, graph.Float, x)
	case graph.FromBits:
		if b.IntN(2) == 0 {
			if x = b.load(graph.Word); b.IntN(2) == 0 {
				b.keep(x)
			}
		}
		return b.add(op, graph.Float, x)
	case graph.FloatToInt:
		if b.IntN(4) == 0 {
			return b.add(op, graph.Word, b.float(b.NormFloat64()*1e9))
		}
		return b.add(op, graph.Word, b.add(graph.FloatDiv, graph.Float, b.add(graph.IntToFloat, graph.Float, x), b.float(-3.5)))
	case graph.Bits:
		return b.add(op, graph.Word, b.pick(graph.Float))
	}
	return b.add(op, graph.Word, x, y)
}

func (b *builder) statements(depth int) {
	for range b.IntN(16) {
		b.statement(depth)
	}
}

func (b *builder) statement(depth int) {
	b.budget--
	switch k := b.IntN(44); {
	case k < 16:
		b.keep(b.arithmetic())
	case k < 23:
		b.keep(b.load(b.class()))
	case k < 25:
		b.keep(b.add(graph.Add, graph.Pointer, b.Const(graph.Pointer, b.world.pointer(b.Rand), false), b.add(graph.And, graph.Word, b.pick(graph.Word), b.word(0x78))))
	case k < 29:
		b.store(b.pick(b.class()))
	case k < 30:
		table, offset := b.add(graph.Add, graph.Pointer, b.Const(graph.Pointer, b.world.tableAddress(), false), b.word(0)), 8*b.Int32N(tableSize)
		if b.IntN(2) == 0 {
			table = table.Args[0]
		}
		b.add(graph.Shade, graph.Word, table).Offsets = []int32{0, offset}
		n := b.add(graph.Store, graph.Word, table, b.pick(graph.Pointer))
		n.Aux, n.Width = int64(offset), 8
	case k < 33:
		n := b.add(graph.Add+graph.Op(b.IntN(3)), graph.Word, b.pick(graph.Word), b.pick(graph.Word))
		n.Exit = b.exit()
		b.store(n) // or its exit might be pruned with it
		b.keep(n)
	case k < 36:
		b.compare(graph.Guard).Exit = b.exit()
	case k < 37:
		if n := b.add(graph.Spend, graph.Word); b.IntN(3) > 0 {
			n.Aux, n.Exit = refuel, b.exit()
		}
	case k < 38:
		b.add(graph.Call, graph.Word).Aux = plainHelper + b.Int64N(3)
	case k < 39:
		b.compare(graph.CallIf).Aux = plainHelper + b.Int64N(3)
	case depth > 3 || b.budget < 0:
	case k < 42:
		b.diamond(depth + 1)
	default:
		b.loop(depth + 1)
	}
}

func (b *builder) leave() {
	if b.observe(); b.IntN(2) == 0 {
		b.add(graph.Quit, graph.Word).Exit = b.exit()
	} else {
		b.add(graph.Return, graph.Word, b.pick(graph.Pointer)).Aux = finished + b.Int64N(2)<<40
	}
}

func (b *builder) param(block *graph.Block, class graph.Class) *graph.Node {
	n := b.NewNode(graph.Param, class)
	n.Block, block.Params = block, append(block.Params, n)
	return n
}

func (b *builder) merge() *graph.Block {
	block := b.NewBlock()
	for range b.IntN(b.window + 2) {
		b.param(block, b.class())
	}
	return block
}

// jump passes args for the last parameters of to, and random values for the others.
func (b *builder) jump(to *graph.Block, args ...*graph.Node) {
	for _, param := range to.Params[:len(to.Params)-len(args)] {
		b.block.Args = append(b.block.Args, b.pick(param.Class))
	}
	b.block.Args = append(b.block.Args, args...)
	b.add(graph.Jump, graph.Word)
	b.block.Link(to)
}

func (b *builder) fork() (yes, no *graph.Block) {
	yes, no = b.NewBlock(), b.NewBlock()
	yes.Cold, no.Cold = b.IntN(4) == 0, b.IntN(4) == 0
	b.block.Link(yes)
	b.block.Link(no)
	return yes, no
}

func (b *builder) diamond(depth int) {
	b.compare(graph.Branch)
	yes, no := b.fork()
	if b.IntN(2) == 0 {
		yes, no = no, yes
	}
	merge, outer := b.merge(), b.scope
	b.start(yes, false)
	b.statements(depth)
	b.jump(merge)
	b.scope = outer
	if isLate := b.IntN(4) == 0; isLate {
		b.start(no, true)
		b.statements(math.MaxInt8) // with no blocks of its own
	} else {
		b.start(no, false)
		b.statements(depth)
	}
	if b.IntN(30) == 0 {
		b.leave()
	} else {
		b.jump(merge)
	}
	b.scope = outer
	b.start(merge, false)
	for _, param := range merge.Params {
		b.keep(param)
	}
}

func (b *builder) loop(depth int) {
	head := b.merge()
	carried := head.Params
	count := b.param(head, graph.Word)
	b.jump(head, b.word(1+b.Int64N(3)))
	b.start(head, false)
	for _, param := range carried {
		b.keep(param)
	}
	b.statements(depth)
	b.add(graph.Branch, graph.Word, count, b.word(0)).Cond = graph.Greater
	body, after := b.fork()
	outer := b.scope
	b.start(body, false)
	b.statements(depth)
	// Most parameters change places with others, which makes cycles of moves.
	args := slices.Clone(carried)
	for i, param := range carried {
		if j := b.IntN(i + 1); args[j].Class == param.Class {
			args[i], args[j] = args[j], args[i]
		} else if b.IntN(3) == 0 {
			args[i] = b.pick(param.Class)
		}
	}
	b.jump(head, append(args, b.add(graph.Sub, graph.Word, count, b.word(1)))...)
	b.scope = outer
	b.start(after, false)
}
