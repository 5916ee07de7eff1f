package lir_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"reflect"
	"runtime"
	"testing"
	"unsafe"

	"github.com/coil/coil/internal/jit/amd64"
	"github.com/coil/coil/internal/jit/arm64"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/jit/lir"
	"github.com/coil/coil/internal/jit/native"
)

var graphs = flag.Uint64("graphs", 1000, "how many random graphs to run")

type backEnd struct {
	target lir.Target
	encode func(*lir.Program) lir.Code
}

var backEnds = map[string]backEnd{"amd64": {amd64.Target, amd64.Encode}, "arm64": {arm64.Target, arm64.Encode}}

const unit = 0x89abcdef

// machine runs code on this processor.
type machine struct {
	backEnd
	testing.TB
	memory    native.Memory
	scrambler native.Code
	spare     native.State
}

func newMachine(t testing.TB) *machine {
	if !native.Supported || !native.Available() {
		t.Skip("machine code cannot run here")
	}
	m := &machine{backEnd: backEnds[runtime.GOARCH], TB: t}
	p, junk := &lir.Program{}, lir.Operand{Kind: lir.Immediate, Value: 0xbad}
	for r := range uint8(m.target.Registers) {
		p.Instrs = append(p.Instrs, lir.Instr{Op: lir.Move, Dst: lir.Operand{Kind: lir.Register, Reg: r}, A: junk})
	}
	for r := range uint8(m.target.FloatRegisters) {
		p.Instrs = append(p.Instrs, lir.Instr{Op: lir.Move, Dst: lir.Operand{Kind: lir.FloatRegister, Reg: r}, A: junk})
	}
	p.Instrs = append(p.Instrs, lir.Instr{Op: lir.Return, A: lir.Operand{Kind: lir.Immediate}})
	m.scrambler = m.install(p, &m.spare)
	m.spare.Address = m.scrambler.Address()
	return m
}

// scramble destroys every register of the allocator, as any helper may.
func (m *machine) scramble() { m.spare.Call(nil, nil, 0) }

func (m *machine) install(p *lir.Program, state *native.State) native.Code {
	p.Unit, p.State = unit, uintptr(unsafe.Pointer(state))
	code, err := m.memory.Install(m.encode(p).Bytes)
	if err != nil {
		m.Fatal(err)
	}
	return code
}

func (m *machine) run(p *lir.Program, w *world) outcome {
	state := &w.near.state
	code := m.install(p, state)
	defer m.memory.Free(code)
	defer runtime.KeepAlive(p)
	*state = native.State{Address: code.Address()}
	next, frame, reason := w.next(), w.frame(), 0
	for {
		next, frame, w.fuel, reason = state.Call(next, frame, w.fuel)
		if reason == native.Exited || reason >= finished {
			break
		}
		w.help(int64(reason), addressOf(frame))
		m.scramble()
	}
	got := outcome{Reason: int64(reason), Next: addressOf(next), Frame: addressOf(frame), Fuel: w.fuel, Trace: w.trace}
	if reason != native.Exited {
		return got
	}
	if state.Exit>>32 != unit {
		m.Errorf("State.Exit is %#x", state.Exit)
	}
	exit := p.Exits[uint32(state.Exit)]
	got.Exit = exit.State
	for _, place := range exit.Places {
		if place < 0 {
			got.Values = append(got.Values, addressOf(state.Pointers[^place]))
		} else {
			got.Values = append(got.Values, int64(state.Words[place]))
		}
	}
	return got
}

// check compares the code for a random graph with the generic form. It may change the Program first.
func (m *machine) check(seed uint64, size int, target lir.Target, change func(*lir.Program)) (ran bool) {
	w := newWorld(seed)
	g, _ := randomGraph(seed, w, size)
	w.reset(seed)
	evaluate(g, w, rand.New(rand.NewPCG(seed, 3)))
	w.reset(seed)
	want := evaluate(g, w, nil)
	wantMemory := w.memory()

	p, err := lir.Lower(g, target)
	if errors.Is(err, lir.ErrTooLarge) {
		return false
	} else if err != nil {
		m.Fatalf("seed %d: %v", seed, err)
	}
	change(p)
	w.reset(seed)
	if got := m.run(p, w); !reflect.DeepEqual(got, want) {
		m.Fatalf("seed %d:\n got %x\nwant %x", seed, got, want)
	}
	if w.memory() != wantMemory {
		m.Fatalf("seed %d: memory differs", seed)
	}
	for _, a := range []*area{w.near, w.far} {
		for i, p := range a.state.Pointers {
			if p != nil && addressOf(p) != w.tableAddress() && !w.near.has(p) && !w.far.has(p) {
				m.Fatalf("seed %d: the collector is shown %p in slot %d", seed, p, i)
			}
		}
	}
	return true
}

func (a *area) has(p unsafe.Pointer) bool {
	return uintptr(p)-uintptr(unsafe.Pointer(&a.data)) < regionSize
}

func TestRandomGraphs(t *testing.T) {
	m, ran := newMachine(t), uint64(0)
	for seed := range *graphs {
		target := m.target
		if seed%7 == 0 {
			target = lir.Target{Registers: 4, FloatRegisters: 4}
		}
		if m.check(seed, 10<<(seed%5), target, func(*lir.Program) {}) {
			ran++
		}
	}
	if ran < *graphs*9/10 {
		t.Errorf("only %d of %d graphs were small enough", ran, *graphs)
	}
}

// Padding that is never run makes jumps and addresses span just under, and then over, a megabyte.
func TestLongCode(t *testing.T) {
	m := newMachine(t)
	filler := lir.Instr{Op: lir.Move, Dst: lir.SavedWord(0), A: lir.Operand{Kind: lir.Immediate, Value: 0x123456789abcdef}}
	each := int(m.encode(&lir.Program{Instrs: []lir.Instr{filler}}).Starts[1])
	var padded []lir.Instr
	for seed := range uint64(12) {
		ran := m.check(seed, 60, m.target, func(p *lir.Program) {
			at, after := len(p.Instrs)*int(1+seed%3)/6, lir.Label(p.Labels)
			padded = append(append(padded[:0], p.Instrs[:at]...), lir.Instr{Op: lir.Jump, Label: after})
			for range (1<<20 - 40_000 + int(seed/6)*100_000) / each {
				padded = append(padded, filler)
			}
			padded = append(append(padded, lir.Instr{Op: lir.Mark, Label: after}), p.Instrs[at:]...)
			p.Instrs, p.Labels = padded, p.Labels+1
		})
		if !ran {
			t.Errorf("seed %d is too large", seed)
		}
	}
}

func TestTooManyLiveValues(t *testing.T) {
	for _, class := range []graph.Class{graph.Word, graph.Pointer} {
		g, exit := &graph.Graph{}, &graph.Exit{}
		b := g.NewBlock()
		b.IsEntry, g.Blocks = true, []*graph.Block{b}
		for range native.Slots + lir.MaxRegisters {
			n := g.Append(b, graph.Load, class, g.NewNode(graph.Registers, graph.Pointer))
			n.Width, exit.Values = 8, append(exit.Values, n)
		}
		g.Append(b, graph.Quit, graph.Word).Exit = exit
		if _, err := lir.Lower(g, amd64.Target); !errors.Is(err, lir.ErrTooLarge) {
			t.Errorf("class %d: got %v", class, err)
		}
	}
}
