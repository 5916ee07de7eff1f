// Package threads is the module _thread, and the scheduler by which Python's threads take turns.
//
// Each thread has a goroutine, since native code that called back into Python keeps its state on Go's stack.
// All of them use the one object.Thread.
//
// Invariants:
//
//  1. One thread has the turn, and only its goroutine touches the interpreter. Each of the others is parked
//     in handOver, and is either waiting or in the ready queue.
//  2. Who goes next follows from the order of waits, the count of steps and the host's clock. Go's scheduler
//     never has a choice to make.
//  3. There is no goroutine for the scheduler itself. A thread that must wait, or has ended, chooses the
//     next, and waits on the host if nobody is ready.
//  4. Once the run is stopped nobody waits, and a thread that ends hands over to the main one, which unwinds
//     the rest as the run finishes.
package threads

import (
	"strings"
	"time"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/stdlib/pylib"
)

const mainIdent = 1

type scheduler struct {
	main, current *thread
	started       []*thread // and not ended; the main thread is not one
	lastIdent     int64
	busy          int // how many of them are neither daemons nor idle

	ready    queue
	awaiting [object.Events]queue
	timers   timers
	serials  int64
	skew     time.Duration // what the clock's timers have waited without its readings showing it
	lastTick time.Duration
	watched  int // waits that have a context of their own

	turnBegan int64 // in steps
	graces    int
	ticker    func() error `copy:"zero"`

	fault     error `copy:"zero"` // the first panic of a thread
	interval  time.Duration
	stackSize int
}

func (s *scheduler) Trace(w *object.Walker) {
	w.Add(object.ValueOf(s.main))
	for _, th := range s.started {
		w.Add(th.Value())
	}
}

func schedulerOf(t *Thread) *scheduler {
	s := object.State[scheduler](t)
	if s.main == nil {
		s.main = object.New[thread](t, threadType)
		s.main.tenure, s.current = &tenure{ident: mainIdent}, s.main
		s.lastIdent, s.interval = mainIdent, 5*time.Millisecond
	}
	return s
}

func (s *scheduler) all() []*thread { return append([]*thread{s.main}, s.started...) }

// Checkpoint implements object.Settings.
func (*scheduler) Checkpoint(*Thread) {}

// Rollback implements object.Settings: it frees the locks that the main thread was stopped with.
func (s *scheduler) Rollback(*Thread) {
	s.main.tenure.cutShort = true
	s.main.tenure = &tenure{ident: mainIdent}
}

// switchSteps is what a switch costs, which is about as long as it takes.
const switchSteps = 16

// takeUp makes next the running thread, for all but its goroutine. from is nil if that has ended.
func (s *scheduler) takeUp(t *Thread, from *object.Fiber, next *thread) {
	t.Fuel -= switchSteps
	t.SwitchFiber(from, &next.fiber)
	s.current, s.turnBegan = next, t.Work()
}

// handOver returns when the running thread has the turn again.
func (s *scheduler) handOver(t *Thread, next *thread) {
	if me := s.current; next != me {
		s.takeUp(t, &me.fiber, next)
		next.turn <- struct{}{}
		<-me.turn
	}
}

// giveWay lets every thread that is ready have a turn.
func (s *scheduler) giveWay(t *Thread) error {
	if s.ready.first != nil && t.Stopped() == nil {
		s.ready.add(s.current, false)
		s.handOver(t, s.choose(t))
	}
	return t.Stopped()
}

const (
	// stepTime turns the switch interval into steps, and steps into the time of a virtual clock.
	stepTime = 100 * time.Nanosecond
	// leastTurn is in steps.
	leastTurn = 50
	// mostGraces is how many more steps a thread gets to leave coil's own Python code.
	mostGraces = 200
)

func (s *scheduler) turnSteps() int64 { return max(int64(s.interval/stepTime), leastTurn) }

// arm asks for the next tick. With a journal there is none, since a replay would not come to it at the same place.
func (s *scheduler) arm(t *Thread) {
	if t.Host.Recorder == nil {
		t.AtSafePoint(s.turnSteps(), s.ticker)
	}
}

// tick comes once every switch interval, however often threads have switched meanwhile. It notices what
// the waiting ones wait for, and ends a turn that has gone on long.
//
// Much that coil ships in Python is written in C for CPython, where scripts count on it being atomic. So a
// turn goes on for a little while to let such a function end.
func (s *scheduler) tick(t *Thread) error {
	if s.graces < mostGraces && inLibrary(t) {
		s.graces++
		t.AtSafePoint(1, s.ticker)
		return nil
	}
	s.graces = 0
	s.arm(t)
	if len(s.timers) > 0 {
		s.moveClock(t)
	}
	s.lookOutside(t)
	if t.Work()-s.turnBegan < s.turnSteps()/2 {
		return nil
	}
	return s.giveWay(t)
}

// moveClock lets a switch interval pass on a virtual clock, which a thread that spins would hold still for ever.
func (s *scheduler) moveClock(t *Thread) {
	d := min(time.Duration(s.turnSteps())*stepTime, s.timers[0].wait.deadline-s.now(t))
	if t.Host.Advance(d); d > 0 && s.now(t) == s.lastTick {
		t.Host.Timer(d) // the host's own kind may move only when it is asked to wait; no real one minds
	}
	s.lastTick = s.now(t)
}

func inLibrary(t *Thread) bool {
	for place := range t.Engine.Callers() {
		return strings.HasPrefix(place.Code.File.Name, pylib.Root)
	}
	return false
}

// Begin implements object.Scheduler.
func (s *scheduler) Begin(t *Thread) {
	s.turnBegan = t.Work()
	s.arm(t)
}
