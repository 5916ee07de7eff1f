package lir_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"unsafe"

	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/jit/native"
)

// The reasons for which the tests' code returns.
const (
	refuel = iota + 1
	plainHelper
	finished = 100
)

const regionSize, tableSize = 68 << 10, 8

// area is a State, with memory near it.
type area struct {
	state native.State
	data  [regionSize]byte
	table [8 * tableSize]byte // pointers into some data
}

// Globals have low addresses, which are far from the heap's.
var (
	globalArea area
	heapArea   = new(area)
)

// world is all that a random graph can touch.
type world struct {
	near, far *area
	fuel      int
	refills   int
	trace     []int64
}

func newWorld(seed uint64) *world {
	if seed%2 == 0 {
		return &world{near: &globalArea, far: heapArea}
	}
	return &world{near: heapArea, far: &globalArea}
}

func addressOf(p unsafe.Pointer) int64 { return int64(uintptr(p)) }

func (w *world) frame() unsafe.Pointer { return unsafe.Pointer(&w.near.data[regionSize/2]) }
func (w *world) next() unsafe.Pointer  { return unsafe.Pointer(&w.far.data[regionSize/2+8]) }
func (w *world) tableAddress() int64   { return addressOf(unsafe.Pointer(&w.far.table)) }

// pointer returns an address to which any of offsets can be added.
func (w *world) pointer(r *rand.Rand) int64 {
	return addressOf(unsafe.Pointer(&choose(r, []*area{w.near, w.far}).data[regionSize/2+8*r.IntN(4)]))
}

func (w *world) reset(seed uint64) {
	r := rand.New(rand.NewPCG(seed, 2))
	for _, a := range []*area{w.near, w.far} {
		const period = 8 * 61
		for i := 0; i < period; i += 8 {
			binary.LittleEndian.PutUint64(a.data[i:], uint64(randomWord(r)))
		}
		for n := period; n < regionSize; n *= 2 {
			copy(a.data[n:], a.data[:n])
		}
		for i := range tableSize {
			binary.LittleEndian.PutUint64(a.table[8*i:], uint64(w.pointer(r)))
		}
	}
	w.fuel, w.refills, w.trace = r.IntN(5), r.IntN(40), nil
}

func (w *world) memory() string {
	return string(w.near.data[:]) + string(w.far.data[:]) + string(w.far.table[:])
}

func (w *world) at(address int64, width uint8) []byte {
	for _, bytes := range [][]byte{w.near.data[:], w.far.data[:], w.far.table[:]} {
		if i := address - addressOf(unsafe.Pointer(&bytes[0])); i >= 0 && i < int64(len(bytes)) {
			return bytes[i:][:width]
		}
	}
	panic(fmt.Sprintf("the graph strays to %#x", address))
}

// help is what Go does when the code asks.
func (w *world) help(helper, frame int64) {
	w.trace = append(w.trace, helper, frame, int64(w.fuel))
	w.near.data[regionSize/2+16]++
	if helper == refuel && w.refills > 0 {
		w.fuel, w.refills = w.refills%3, w.refills-1
	}
}

// outcome is how a run ended.
type outcome struct {
	Reason, Next, Frame int64
	Fuel                int
	Exit                any
	Values, Trace       []int64
}

func isNaN(bits int64) bool { return math.IsNaN(math.Float64frombits(uint64(bits))) }

// evaluate is the generic form of a graph. With a trainer, it also takes most of the exits that it meets out of the
// graph, so that later runs get further.
func evaluate(g *graph.Graph, w *world, trainer *rand.Rand) outcome {
	values, visited := make([]int64, g.Size()), make([]bool, g.Size())
	frame, arrival := addressOf(w.frame()), addressOf(w.next())
	get := func(n *graph.Node) int64 {
		switch {
		case n == nil:
			return 0
		case n.Op == graph.Const:
			return n.Aux
		case n.Op == graph.Registers:
			return frame
		}
		return values[n.ID]
	}
	getAll := func(nodes []*graph.Node) (all []int64) {
		for _, n := range nodes {
			all = append(all, get(n))
		}
		return all
	}
	entries := map[int64]*graph.Block{}
	for b := g.Blocks[0]; ; {
		frame -= int64(b.Shift)
		for _, n := range b.Nodes {
			x, y, exits := get(n.Args[0]), get(n.Args[1]), false
			switch n.Op {
			case graph.Arrival:
				values[n.ID] = arrival
			case graph.Address:
				values[n.ID], entries[int64(n.ID)] = int64(n.ID), n.Target
			case graph.Load:
				var word [8]byte
				copy(word[:], w.at(x+n.Aux, n.Width))
				if values[n.ID] = int64(binary.LittleEndian.Uint64(word[:])); n.Width == 4 {
					values[n.ID] = int64(int32(values[n.ID]))
				}
			case graph.Store:
				copy(w.at(x+n.Aux, n.Width), binary.LittleEndian.AppendUint64(nil, uint64(y)))
			case graph.Set:
				if values[n.ID] = 0; n.Cond.Holds(x, y) {
					values[n.ID] = 1
				}
			case graph.Shade:
			case graph.Guard:
				exits = !n.Cond.Holds(x, y)
			case graph.Spend:
				if w.fuel--; w.fuel < 0 && n.Exit != nil {
					w.help(n.Aux, frame)
					exits = w.fuel < 0
				}
			case graph.Call, graph.CallIf:
				if n.Op == graph.Call || n.Cond.Holds(x, y) {
					w.help(n.Aux, frame)
				}
			case graph.Jump:
				for i, v := range getAll(b.Args) {
					values[b.Succs[0].Params[i].ID] = v
				}
				b = b.Succs[0]
			case graph.Branch:
				if b = n.Block.Succs[1]; n.Cond.Holds(x, y) {
					b = n.Block.Succs[0]
				}
			case graph.Quit:
				exits = true
			case graph.Return:
				return outcome{Reason: n.Aux, Next: x, Frame: frame, Fuel: w.fuel, Trace: w.trace}
			case graph.Goto:
				b, frame, arrival = entries[x], y, get(n.Args[2])
			default:
				op := n.Op
				if (op == graph.FloatAdd || op == graph.FloatMul) && isNaN(x) && isNaN(y) {
					op = graph.FloatSub // Go may exchange the operands of the other two, which decide the NaN
				}
				values[n.ID], exits = op.Evaluate(x, y)
			}
			if exits && n.Exit != nil && trainer != nil && n.Op != graph.Quit && trainer.IntN(25) > 0 {
				switch exits = false; {
				case n.Op == graph.Guard && !visited[n.ID]:
					n.Cond = n.Cond.Not()
				case n.Op == graph.Guard:
					n.Op, n.Exit = graph.Set, nil
				default:
					n.Exit = nil
				}
			}
			if visited[n.ID] = true; exits && n.Exit != nil {
				return outcome{Reason: native.Exited, Frame: frame, Fuel: w.fuel, Exit: n.Exit.State, Values: getAll(n.Exit.Values), Trace: w.trace}
			}
		}
	}
}
