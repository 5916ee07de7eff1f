package lir_test

import (
	"io"
	"runtime"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"testing"
	"unsafe"
	"weak"

	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/jit/lir"
	"github.com/coil/coil/internal/jit/native"
)

type cell struct {
	_    *cell // so that it has a block of memory to itself
	mark int64
}

const cellCount, cellMark = 1 << 13, 0x5eed

// juggle returns a loop that takes held pointers out of the table at Registers, calls a helper while it alone has
// them, and puts each back in another's place. It returns when the fuel runs out, or exits if a cell or its own
// float is damaged.
func juggle(held int) *graph.Graph {
	g := &graph.Graph{}
	entry, loop := g.NewBlock(), g.NewBlock()
	entry.IsEntry, g.Blocks = true, []*graph.Block{entry, loop}
	word := func(n int64) *graph.Node { return g.Const(graph.Word, n, false) }
	add := func(op graph.Op, class graph.Class, args ...*graph.Node) *graph.Node {
		n := g.Append(loop, op, class, args...)
		n.Width = 8
		return n
	}
	turn := g.NewNode(graph.Param, graph.Word)
	turn.Block, loop.Params, entry.Args = loop, []*graph.Node{turn}, []*graph.Node{word(0)}
	g.Append(entry, graph.Jump, graph.Word)
	entry.Link(loop)

	float, damaged := add(graph.IntToFloat, graph.Float, turn), &graph.Exit{State: "damaged"}
	var places, cells []*graph.Node
	replace := func(place, with *graph.Node) {
		add(graph.Shade, graph.Word, place).Offsets = []int32{0}
		add(graph.Store, graph.Word, place, with)
	}
	for i := range int64(held) {
		offset := add(graph.Add, graph.Word, add(graph.Mul, graph.Word, turn, word(8*7919)), word(8*331*i))
		place := add(graph.Add, graph.Pointer, g.NewNode(graph.Registers, graph.Pointer), add(graph.And, graph.Word, offset, word(8*cellCount-1)))
		places, cells = append(places, place), append(cells, add(graph.Load, graph.Pointer, place))
		replace(place, g.Const(graph.Pointer, 0, false))
	}
	add(graph.Call, graph.Word).Aux = plainHelper
	for i, c := range cells {
		mark := add(graph.Load, graph.Word, c)
		mark.Aux = int64(unsafe.Offsetof(cell{}.mark))
		add(graph.Guard, graph.Word, mark, word(cellMark)).Exit = damaged
		replace(places[(i+1)%held], c)
	}
	add(graph.Guard, graph.Word, add(graph.FloatToInt, graph.Word, float), turn).Exit = damaged
	spend := add(graph.Spend, graph.Word)
	spend.Aux, spend.Exit = refuel, &graph.Exit{State: "finished"}
	loop.Args = []*graph.Node{add(graph.Add, graph.Word, turn, word(1))}
	add(graph.Jump, graph.Word)
	loop.Link(loop)
	return g
}

// No cell is ever dropped, so none may be collected, while the collector and the profiler run all the time.
func TestPointersSurviveTheCollector(t *testing.T) {
	newMachine(t)
	if pprof.StartCPUProfile(io.Discard) == nil {
		defer pprof.StopCPUProfile()
	}
	var stop atomic.Bool
	var jugglers, ready sync.WaitGroup
	for _, held := range []int{2, 24} {
		m, state := newMachine(t), new(native.State)
		p := lower(t, juggle(held), m.target)
		code := m.install(p, state)
		ready.Add(1)
		jugglers.Go(func() {
			table, watched := new([cellCount]*cell), make([]weak.Pointer[cell], cellCount)
			for i := range table {
				table[i] = &cell{mark: cellMark}
				watched[i] = weak.Make(table[i])
			}
			ready.Done()
			state.Address = code.Address()
			for fuel, reason := 0, -1; reason != native.Exited; {
				_, _, fuel, reason = state.Call(nil, unsafe.Pointer(table), fuel)
				if m.scramble(); reason == refuel && !stop.Load() {
					fuel = 50
					runtime.Gosched()
				}
			}
			if how := p.Exits[uint32(state.Exit)].State; how != "finished" {
				t.Errorf("holding %d: %v", held, how)
			}
			for i, w := range watched {
				if w.Value() == nil || table[i] == nil {
					t.Errorf("holding %d: cell %d was lost", held, i)
					break
				}
			}
			runtime.KeepAlive(table)
			runtime.KeepAlive(code)
		})
	}
	ready.Wait()
	for range 15 {
		runtime.GC()
	}
	stop.Store(true)
	jugglers.Wait()
}

// hideout is what the collector is to find last.
type hideout struct {
	state native.State
	cells [8]*cell
}

type link struct {
	next *link
	end  *hideout
}

// newHideout returns the address of one that is reached only through a long list.
//
//go:noinline
func newHideout() (list *link, address uintptr) {
	list = &link{end: new(hideout)}
	address = uintptr(unsafe.Pointer(list.end))
	for range 100_000 {
		list = &link{next: list}
	}
	return list, address
}

func reveal[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }

// smuggle returns code that moves the cells of a hideout to Registers. It takes half of them before it calls a helper.
func smuggle(from uintptr) *graph.Graph {
	g := &graph.Graph{}
	b := g.NewBlock()
	b.IsEntry, g.Blocks = true, []*graph.Block{b}
	access := func(op graph.Op, index int, args ...*graph.Node) *graph.Node {
		n := g.Append(b, op, graph.Pointer, args...)
		n.Aux, n.Width = int64(8*index), 8
		return n
	}
	source := g.Const(graph.Pointer, int64(from+unsafe.Offsetof(hideout{}.cells)), false)
	var cells [len(hideout{}.cells)]*graph.Node
	for i := range cells {
		if i == len(cells)/2 {
			g.Append(b, graph.Call, graph.Word).Aux = plainHelper
		}
		cells[i] = access(graph.Load, i, source)
		g.Append(b, graph.Shade, graph.Word, source).Offsets = []int32{int32(8 * i)}
		access(graph.Store, i, source, g.Const(graph.Pointer, 0, false))
	}
	for i, c := range cells {
		access(graph.Store, i, g.NewNode(graph.Registers, graph.Pointer), c)
	}
	g.Append(b, graph.Quit, graph.Word).Exit = &graph.Exit{} // which wipes the pointers that the call saved
	return g
}

var lastRefuge *[8]*cell // it puts refuges on the heap

// This is the worst case. A collection begins during a helper, and the code then moves pointers from where the
// collector has yet to look, to an object that is too new to be looked at. Without either kind of shading they are lost.
func TestPointersMovedBehindTheCollector(t *testing.T) {
	m := newMachine(t)
	list, address := newHideout()
	p := lower(t, smuggle(address), m.target)
	code := m.install(p, &reveal[hideout](address).state)
	marking, _ := native.Barrier()
	for round := range 20 {
		var watched []weak.Pointer[cell]
		for i := range len(hideout{}.cells) {
			c := &cell{mark: cellMark}
			reveal[hideout](address).cells[i], watched = c, append(watched, weak.Make(c))
		}
		reveal[hideout](address).state.Address = code.Address()
		reveal[hideout](address).state.Call(nil, nil, 0)

		var collected atomic.Bool
		go func() {
			runtime.GC()
			collected.Store(true)
		}()
		for !*reveal[bool](marking) && !collected.Load() {
			runtime.Gosched()
		}
		refuge := new([8]*cell)
		lastRefuge = refuge
		reveal[hideout](address).state.Call(nil, unsafe.Pointer(refuge), 0)
		for !collected.Load() {
			runtime.Gosched()
		}
		for i, w := range watched {
			if c := w.Value(); c == nil || c != lastRefuge[i] {
				t.Fatalf("round %d: cell %d was lost", round, i)
			}
		}
	}
	runtime.KeepAlive(list)
	runtime.KeepAlive(code)
}

// Pointers in slots of their own need it, as well as those that were in registers.
func TestHeldPointersAreShadedAfterAHelper(t *testing.T) {
	const held = 24
	for name, backEnd := range backEnds {
		shaded := map[lir.Operand]bool{}
		for _, in := range lower(t, juggle(held), backEnd.target).Instrs {
			if in.Op == lir.Shade && in.A.Reg == lir.StateRegister {
				shaded[in.A] = true
			}
		}
		if len(shaded) != 2*held { // each cell, and its place
			t.Errorf("%s shades %d slots", name, len(shaded))
		}
	}
}
