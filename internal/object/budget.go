package object

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"sync/atomic"
)

// Limits bound what a script may use. All are positive.
type Limits struct {
	Memory  int64 // live bytes
	Steps   int64 // per run: loop turns, calls, and units of work inside builtins
	Depth   int   // the highest recursion limit that the script may set
	Output  int64 // bytes written per run
	Tasks   int   // live asyncio tasks
	Threads int   // live threads, besides the main one
}

// LimitError ends a run that passed a limit. A script cannot catch it.
type LimitError struct {
	Resource string // "time", "memory", "step", "output", "task", "thread", "host call" or "journal"
	Limit    int64
	Cause    error   // the context's error, for "time"
	Stack    []Place // where the script was, innermost first
}

func (e *LimitError) Error() string {
	switch e.Resource {
	case "time":
		return "time limit exceeded"
	case "memory", "output", "journal":
		return fmt.Sprintf("%s limit of %d bytes exceeded", e.Resource, e.Limit)
	}
	return fmt.Sprintf("%s limit of %d exceeded", e.Resource, e.Limit)
}

func (e *LimitError) Unwrap() error { return e.Cause }

const (
	pollEvery      = 1024    // steps
	pollEveryBytes = 1 << 20 // bytes charged
	// bytesPerStep is how much allocation counts as a step.
	bytesPerStep = 256
	// smallBuffer is the most that a level of recursion may reserve without that being noted.
	smallBuffer = 4096
	// impossibleSize is past any address space; asking for it is a MemoryError, as on CPython.
	impossibleSize = 1 << 47
	// maxNesting bounds recursion in Go, whose stack cannot overflow safely.
	maxNesting = 10000
)

type budget struct {
	// Fuel is the steps left until the next Poll. The VM counts it down directly.
	Fuel int
	// room is the bytes left to charge until the next Poll.
	room int

	Limits       Limits
	fuelGiven    int
	roomGiven    int
	steps        int64 // before the last Poll
	work         int64 // likewise; see Work
	live         int64 // at the last measure
	charged      int64 // between the last measure and the last Poll
	peak         int64
	heldBytes    int
	written      int64
	tasks        int
	saved        checkpoint
	waiting      func() error // see AtSafePoint
	waitingUntil int64
	pollsInVain  int // since something began to wait for a safe point
	walkNumber   uint8
	longestLoop  int   // in instructions
	firstWalk    uint8 // walkNumber when the run began
	// TrackPeak has memory measured often enough for PeakMemory, not just when the limit is near.
	TrackPeak bool

	// Sampler, if set, is called at each Poll, and returns the most steps to take before the next.
	Sampler func() int

	ctx         context.Context
	runCtx      context.Context // ctx, unless a call-back has replaced that
	fatal       error
	interrupted atomic.Bool
}

// Begin starts a run under ctx, with its own count of steps and output.
func (t *Thread) Begin(ctx context.Context) {
	t.settle(t.fatal != nil)
	t.ctx, t.fatal, t.steps, t.written, t.heldBytes, t.nesting, t.peak = ctx, nil, 0, 0, 0, 0, t.live
	t.firstWalk, t.waiting, t.paidUpTo, t.work = t.walkNumber, nil, 0, 0
	t.charged, t.roomGiven = t.charged+int64(t.roomGiven-t.room), t.room
	t.Fuel, t.fuelGiven = 0, 0 // so that a context which is already done is noticed at once
	if t.Host != nil && t.Host.Recorder != nil && !t.Host.Recorder.Observing {
		t.debt = 0 // see repay
	}
	t.dropRoots()
	t.interrupted.Store(false)
	if t.runCtx = ctx; t.Scheduler != nil {
		t.Scheduler.Begin(t)
	}
}

// RunContext returns the context that the run began with.
func (t *Thread) RunContext() context.Context { return t.runCtx }

// Context returns the context of the run.
func (t *Thread) Context() context.Context { return t.ctx }

// SetContext replaces the context of the run, for a call made from inside it. If the old one had
// stopped the run, that is forgotten.
func (t *Thread) SetContext(ctx context.Context) {
	if t.fatal != nil && errors.Is(t.fatal, t.ctx.Err()) {
		t.fatal = nil
	}
	t.ctx = ctx
	t.pollSoon()
}

// Steps returns the steps taken in this run.
func (t *Thread) Steps() int64 {
	return t.steps + int64(t.fuelGiven-t.Fuel+(t.roomGiven-t.room)/bytesPerStep)
}

// Work returns the steps of this run, less those for small allocations and for measuring memory, which depend on
// the tier and on its bookkeeping. Threads' turns go by this.
func (t *Thread) Work() int64 { return t.work + int64(t.fuelGiven-t.Fuel) }

// unmeasured is the growth that is too small to be worth a walk for the sake of PeakMemory.
const unmeasured = 64 << 10

// PeakMemory estimates the most memory that was live in this run, given TrackPeak. Growth of a little
// since the last measure is taken to be live.
func (t *Thread) PeakMemory() int64 {
	grown := t.charged + int64(t.roomGiven-t.room)
	if grown > unmeasured+t.live/8 || t.walkNumber != t.firstWalk { // else the next run starts from a stale figure
		t.Measure()
		grown = 0
	}
	return max(t.peak, t.live+grown)
}

// Spend accounts for steps units of work, and returns an error if the run must stop.
func (t *Thread) Spend(steps int) error {
	if t.Fuel -= steps; t.Fuel < 0 {
		return t.Poll()
	}
	return nil
}

// Charge accounts for a small allocation, or one that was reserved. The next step checks the limit.
func (t *Thread) Charge(bytes int) {
	if t.room -= bytes; t.room < 0 {
		t.pollSoon()
	}
}

func (t *Thread) pollSoon() {
	t.fuelGiven -= t.Fuel
	t.Fuel = 0
}

// Reserve accounts for an allocation before it is made. A negative size has overflowed.
func (t *Thread) Reserve(bytes int) error {
	if uint(bytes) <= smallBuffer && bytes <= t.room {
		t.room -= bytes
		return nil
	}
	return t.reserveSlowly(bytes)
}

func (t *Thread) reserveSlowly(bytes int) error {
	if bytes < 0 || bytes >= impossibleSize {
		return t.NewException(MemoryError)
	}
	if t.nesting > shallowNesting {
		l := t.currentLevel()
		l.reserved = max(l.reserved, bytes)
	}
	if bytes > smallBuffer {
		if t.work += int64(bytes / bytesPerStep); t.waiting != nil {
			t.pollSoon() // the fuel that is left may go past its time
		}
	}
	if bytes <= t.room {
		t.room -= bytes
		return nil
	}
	if int64(bytes) > t.Limits.Memory {
		return t.outOfMemory()
	}
	t.steps += int64(bytes / bytesPerStep)
	err := t.poll(int64(bytes))
	if err == nil {
		t.charged += int64(bytes)
	}
	return err
}

// ReserveGrowth is Reserve for a buffer that replaces one of old bytes, which is then garbage.
func (t *Thread) ReserveGrowth(old, bytes int) error {
	if bytes <= smallBuffer {
		return t.Reserve(bytes)
	}
	t.Fuel -= min(old, bytes) / bytesPerStep
	return t.Reserve(max(bytes-old, 0))
}

// Roomier returns the capacity for a buffer that must hold needed items of so many bytes each and
// would like wanted. Spare room counts as live, so near the limit a buffer takes only half of what
// it would leave, or an eighth of itself if that is more.
func (t *Thread) Roomier(needed, wanted, each int) int {
	if needed >= wanted || int64(wanted)*int64(each) < t.Limits.Memory/4 {
		return max(needed, wanted)
	}
	return min(wanted, needed+max(needed/8, (int(t.Limits.Memory)/each-needed)/2))
}

// ReserveValues is Reserve for n Values.
func (t *Thread) ReserveValues(n int) error {
	if uint(n) > math.MaxInt/ValueSize {
		n = -1
	}
	return t.Reserve(n * ValueSize)
}

// SizeOf returns count*each, or -1 if that overflows or either is negative, ready for Reserve.
func SizeOf(count, each int) int {
	if high, low := bits.Mul64(uint64(count), uint64(each)); count < 0 || each < 0 || high != 0 || low > math.MaxInt {
		return -1
	}
	return count * each
}

// Poll checks every limit, and refills Fuel.
func (t *Thread) Poll() error { return t.poll(0) }

func (t *Thread) poll(wanted int64) error {
	t.countUsed()
	if t.fatal != nil {
		return t.fatal
	}
	if err := t.ctx.Err(); err != nil {
		return t.Stop(t.contextError(err))
	}
	if t.steps > t.Limits.Steps {
		return t.Stop(&LimitError{Resource: "step", Limit: t.Limits.Steps})
	}
	if grown, limit := t.charged+wanted, t.Limits.Memory; t.mayBeOverLimit(grown) {
		if t.Measure()+wanted > limit && (!t.reclaim() || t.Measure()+wanted > limit) {
			return t.outOfMemory()
		}
		t.peak = max(t.peak, t.live+wanted)
	} else if t.measureIsDue(grown) {
		t.peak = max(t.peak, t.Measure()+wanted)
	}
	t.giveFuel()
	if t.interrupted.Load() && !t.secondary && t.interrupted.Swap(false) {
		if t.Host.Recorder != nil { // a replay could not raise it at the same step
			return t.Stop(errInterrupted)
		}
		return t.NewException(KeyboardInterrupt)
	}
	return nil
}

var errInterrupted = fmt.Errorf("interrupted: %w", context.Canceled)

// mayBeOverLimit reports whether so much growth since the last measure calls for another. The slack of an
// eighth keeps their cost linear close to the limit.
func (t *Thread) mayBeOverLimit(grown int64) bool {
	return t.live+grown > t.Limits.Memory && grown > t.Limits.Memory/8
}

func (t *Thread) measureIsDue(grown int64) bool {
	return t.mayBeOverLimit(grown) || t.TrackPeak && grown > unmeasured+t.live/2
}

// countUsed adds the fuel and room that were used to the totals, and takes back the rest.
func (t *Thread) countUsed() {
	t.steps, t.work = t.Steps(), t.Work()
	t.charged += int64(t.roomGiven - t.room)
	t.Fuel, t.fuelGiven, t.room, t.roomGiven = 0, 0, 0, 0
}

func (t *Thread) giveFuel() {
	interval := pollEvery / (1 + t.longestLoop/pollEvery)
	if t.collectionDue || t.workIsDue() {
		// Only a poll by the VM itself is a safe point. Give no fuel, so that the VM's next step makes one,
		// unless a builtin goes on for long.
		t.pollsInVain++
		interval = min(interval, t.pollsInVain/64)
	}
	if t.waiting != nil && !t.workIsDue() {
		interval = int(min(int64(interval), t.waitingUntil-t.work))
	}
	t.Fuel, t.room = int(max(0, min(int64(interval), t.Limits.Steps-t.steps))), int(min(pollEveryBytes, t.Limits.Memory/16))
	if t.Sampler != nil {
		t.Fuel = min(t.Fuel, t.Sampler())
	}
	t.fuelGiven, t.roomGiven = t.Fuel, t.room
}

func (t *Thread) outOfMemory() error {
	return t.Stop(&LimitError{Resource: "memory", Limit: t.Limits.Memory})
}

// ExpectSteps makes polls frequent enough for steps that may each take so many instructions.
func (t *Thread) ExpectSteps(instructions int) { t.longestLoop = max(t.longestLoop, instructions) }

// Stopped returns the error that is ending the run, if there is one.
func (t *Thread) Stopped() error { return t.fatal }

func (t *Thread) contextError(err error) error {
	if err == context.DeadlineExceeded {
		return &LimitError{Resource: "time", Cause: err}
	}
	return err
}

// Stop ends the run with err, which it returns: every later Poll fails with it too.
func (t *Thread) Stop(err error) error {
	if t.fatal == nil {
		t.fatal = err
		if limit, ok := err.(*LimitError); ok && limit.Stack == nil {
			limit.Stack = t.innermost(100)
		}
	}
	t.pollSoon()
	return t.fatal
}

// Enter begins one level of recursion in Go, and spends a step. If it succeeds, Leave must follow.
func (t *Thread) Enter() error {
	t.nesting++
	if t.Fuel--; t.Fuel < 0 || t.nesting > shallowNesting {
		return t.enterSlowly()
	}
	return nil
}

// EnterQuickly is Enter for the hottest callers, small enough to be inlined. If it declines, use Enter.
func (t *Thread) EnterQuickly() bool {
	if t.Fuel <= 0 || t.nesting >= shallowNesting {
		return false
	}
	t.Fuel--
	t.nesting++
	return true
}

func (t *Thread) enterSlowly() error {
	if t.nesting > shallowNesting {
		t.descend()
	}
	err := t.Spend(0)
	if err == nil && t.nesting > maxNesting {
		err = t.Raise(RecursionError, "maximum recursion depth exceeded")
	}
	if err != nil {
		t.nesting--
	}
	return err
}

// Leave ends what Enter began. See also Return.
func (t *Thread) Leave() { t.nesting-- }

// CountTasks records that delta asyncio tasks began or, if negative, ended.
func (t *Thread) CountTasks(delta int) error {
	if t.tasks = max(0, t.tasks+delta); delta > 0 && t.tasks > t.Limits.Tasks {
		t.tasks -= delta
		return t.Stop(&LimitError{Resource: "task", Limit: int64(t.Limits.Tasks)})
	}
	return nil
}

// OutputRoom returns how many more bytes the run may write.
func (t *Thread) OutputRoom() int { return int(min(t.Limits.Output-t.written, math.MaxInt)) }

// CountOutput records that the script is about to write n bytes to a stream or a file.
func (t *Thread) CountOutput(n int) error {
	if t.written += int64(n); t.written > t.Limits.Output {
		return t.Stop(&LimitError{Resource: "output", Limit: t.Limits.Output})
	}
	return t.Spend(1 + n>>6)
}

// innermost returns where up to n running functions are. It leaves out their globals, so that a kept error
// does not keep the interpreter.
func (t *Thread) innermost(n int) (stack []Place) {
	if t.Engine == nil {
		return nil
	}
	for place := range t.Engine.Callers() {
		if stack = append(stack, Place{Code: place.Code, Origin: place.Origin}); len(stack) == n {
			break
		}
	}
	return stack
}
