package interp_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

var (
	wide = flag.Bool("wide", false, "try every combination, not a sample; and log the calls that take long for their steps")
	only = flag.String("only", "", "sweep just the functions whose names match this pattern")
)

const sweepSteps = 30_000

// A call is a target with a recipe for each argument, the receiver first.
type call struct {
	target
	args []recipe
}

func (c call) String() string {
	var texts []string
	for _, arg := range c.args {
		texts = append(texts, arg.text)
	}
	return c.name + "(" + strings.Join(texts, "; ") + ")"
}

func (c call) with(i int, arg recipe) call {
	c.args = slices.Clone(c.args)
	c.args[i] = arg
	return c
}

// prepare makes the arguments, and returns the function that makes the call, or nil.
func (c call) prepare() (args []value, run func(*object.Thread) (value, error)) {
	var kw []*object.Str
	for i, r := range c.args {
		if args = append(args, r.make()); args[i].IsNothing() {
			return nil, nil
		}
		if c.owner != nil {
			i--
		}
		if i >= 0 && c.params[i] != "" {
			kw = append(kw, object.SharedStr(c.params[i]))
		}
	}
	return args, func(t *object.Thread) (value, error) { return t.CallWith(c.fn, object.Nothing, args, kw) }
}

type sweep struct {
	*catalogue
	random   *rand.Rand
	tame     []recipe
	current  call
	running  func(*object.Thread) (value, error) // makes the current call, with the same arguments
	surveyed [][]call
	calls    int
	reported map[string]bool
	watchdog *time.Timer
}

func newSweep(t *testing.T, memory int64) *sweep {
	s := &sweep{catalogue: newCatalogue(t, memory), random: rand.New(rand.NewPCG(1, 2)), reported: map[string]bool{}}
	s.tame, s.py.Limits.Steps = s.table("tame"), sweepSteps
	s.watchdog = time.AfterFunc(time.Hour, func() {
		debug.SetTraceback("all")
		panic("no limit ends " + s.current.String())
	})
	stack := debug.SetMaxStack(64 << 20) // enough for recursion that is counted
	t.Cleanup(func() {
		s.watchdog.Stop()
		debug.SetMaxStack(stack)
	})
	return s
}

func (s *sweep) fault(format string, args ...any) {
	if key := s.current.name + format; !s.reported[key] {
		s.reported[key] = true
		s.t.Errorf("%v: %s", s.current, fmt.Sprintf(format, args...))
	}
}

func allocated() int64 {
	sample := [1]metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample[:])
	return int64(sample[0].Value.Uint64())
}

// try makes a call under the limits, advances its result if that is an iterator, and checks how it ends.
func (s *sweep) try(c call) (result value, err error) {
	args, run := c.prepare()
	if run == nil {
		return result, context.Canceled
	}
	s.current, s.running = c, run
	s.calls++
	s.watchdog.Reset(20 * time.Second)
	victims := s.global("victims").List()
	victims.Items = slices.Clone(args)
	before, began := allocated(), time.Now()
	err = s.py.Do(context.Background(), func(t *object.Thread) (err error) {
		if result, err = run(t); err != nil {
			return err
		}
		t.Hold(result)
		for i := 0; i < 3 && result.Type().NativeNext() != nil; i++ {
			_, _ = ops.Next(t, result) // it is the call that is judged
		}
		object.OwnSize(result) // calls its Trace
		return nil
	})
	took, bytes, steps := time.Since(began), allocated()-before, s.py.Steps()
	if fault, ok := err.(*interp.InternalError); ok {
		s.fault("%v\n%.2500s", fault, fault.Stack)
	}
	if most := 6 * s.py.Limits.Memory; bytes > most+1024*s.py.Limits.Steps {
		s.fault("allocated %d bytes", bytes)
	}

	if *wide && took > 500*time.Microsecond && steps < 1000 {
		s.slow(c, took, steps)
	}
	victims.Items, s.py.MaxIntDigits = nil, 4300
	_ = s.py.SetRecursionLimit(1000) // nothing is running
	return result, err
}

// slow logs a call whose work is not counted in steps, unless it was only slow by chance.
func (s *sweep) slow(c call, took time.Duration, steps int64) {
	for range 3 {
		if _, run := c.prepare(); run != nil && !s.reported[c.name] && took > 500*time.Microsecond {
			began := time.Now()
			s.freely(run)
			took = min(took, time.Since(began))
		}
	}
	if took > 500*time.Microsecond && !s.reported[c.name] {
		s.reported[c.name] = true
		s.t.Logf("%v: %v for %d steps", c, took, steps)
	}
}

// score says how far a call got: 2 if it succeeded, 0 if it was refused for its types.
func (s *sweep) score(c call) int {
	result, err := s.try(c)
	switch {
	case object.Raised(err, object.TypeError), object.Raised(err, object.AttributeError), err == context.Canceled:
		return 0
	case err != nil:
		return 1
	}
	if cls := result.Type(); cls.Flags&object.Heap == 0 && len(s.instances[cls]) < 3 && len(c.String()) < 200 {
		s.addInstance(result, recipe{c.String(), func() value {
			if _, run := c.prepare(); run != nil {
				return s.freely(run)
			}
			return object.Nothing
		}})
	}
	return 2
}

func (s *sweep) receivers(d target) []recipe {
	if !d.onClass {
		return s.instances[d.owner]
	}
	return []recipe{
		{d.owner.Name, d.owner.Value},
		{"a subclass", func() value { return s.subclass(d.owner) }},
	}
}

// accepted searches the tame values for calls of d that get far: one for each number of arguments.
func (s *sweep) accepted(d target) (calls []call) {
	best := call{target: d}
	var receivers []recipe
	if d.owner != nil {
		if receivers = s.receivers(d); len(receivers) == 0 {
			return nil
		}
		best.args = receivers[:1:1]
	}
	first := len(best.args)
	for n := d.required; n <= len(d.params); n++ {
		for len(best.args) < first+n {
			best.args = append(slices.Clip(best.args), s.tame[0])
		}
		score := s.score(best)
		for i := 0; score < 2 && len(best.args) > 0 && i < len(s.tame)*min(n*n+1, 8); i++ {
			var other call
			if at := s.random.IntN(len(best.args)); i < len(s.tame) && n > 0 {
				other = best.with(len(best.args)-1, s.tame[i])
			} else if at < first {
				other = best.with(0, receivers[s.random.IntN(len(receivers))])
			} else {
				other = best.with(at, s.tame[s.random.IntN(len(s.tame))])
			}
			if found := s.score(other); found >= score {
				best, score = other, found
			}
		}
		if score > 0 || n == d.required {
			calls = append(calls, best)
		}
	}
	return calls
}

// survey finds the accepted calls of every target, including those that it meets on the way.
func (s *sweep) survey() {
	var postponed []target
	wanted := regexp.MustCompile(*only)
	examine := func(d target) {
		if calls := s.accepted(d); wanted.MatchString(d.name) {
			s.surveyed = append(s.surveyed, calls)
		}
	}
	for i := 0; i < len(s.targets); i++ {
		if d := s.targets[i]; d.owner != nil && len(s.receivers(d)) == 0 {
			postponed = append(postponed, d)
		} else {
			examine(d)
		}
	}
	for _, d := range postponed {
		examine(d)
	}
}

// each visits the accepted calls, with the first argument that the one before did not have.
func (s *sweep) each(visit func(c call, from int)) {
	for _, calls := range s.surveyed {
		from := 0
		for _, c := range calls {
			visit(c, from)
			from = len(c.args)
		}
	}
	s.t.Logf("%d calls of %d targets so far", s.calls, len(s.targets))
}

// sampled reports whether to make a call, of which the quick run makes one in every so many.
func (s *sweep) sampled(every int) bool { return *wide || s.random.IntN(every) == 0 }

// cached makes r's value again only when its length has changed. Go alone holds it between calls.
func (s *sweep) cached(r recipe) recipe {
	var v, size value
	measure := func() value {
		return s.freely(func(t *object.Thread) (value, error) {
			if v.IsA(object.ListType) || v.IsA(object.DictType) || v.IsA(object.SetType) || v.IsA(object.ByteArrayType) {
				n, err := ops.Len(t, v)
				return object.Int(n), err
			}
			return object.None, nil
		})
	}
	return recipe{r.text, func() value {
		if v.IsNothing() || measure() != size {
			if v = r.make(); v.IsNothing() {
				s.t.Fatal("cannot make", r.text)
			}
			size = measure()
		}
		return v
	}}
}

// TestEveryNativeFunction calls every native function, method, constructor and attribute in ways meant to
// make it panic or pass a limit.
func TestEveryNativeFunction(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(200))
	s := newSweep(t, 16<<20)
	s.survey()
	s.checkComplete()
	s.passHoards()
	s.passHostile()
	s.passWrapped()
}

// passHostile passes huge, deep, endless, ill-typed and uninitialised arguments, and ones that change the others.
func (s *sweep) passHostile() {
	hostile := s.table("hostile")
	for _, r := range s.table("costly") {
		hostile = append(hostile, s.cached(r))
	}
	byType := map[*object.Type][]recipe{}
	for _, r := range hostile {
		for _, cls := range r.make().Type().MRO {
			byType[cls] = append(byType[cls], r)
		}
	}
	anything := slices.Concat(hostile, s.tame, s.table("receivers"))
	s.each(func(c call, from int) {
		receivers := hostile
		if c.owner != nil {
			receivers = slices.Concat(s.receivers(c.target), byType[c.owner])
			for _, r := range receivers {
				if s.sampled(2) {
					_, _ = s.try(c.with(0, r))
				}
			}
		}
		for i := from; i < len(c.args); i++ {
			for _, r := range anything {
				if s.sampled(6) {
					_, _ = s.try(c.with(i, r))
				}
			}
		}
		for n := 0; n < 100 && len(c.args) > 1; n++ {
			other := c.with(0, receivers[s.random.IntN(len(receivers))])
			for range 1 + n%2 {
				other = other.with(1+s.random.IntN(len(c.args)-1), hostile[s.random.IntN(len(hostile))])
			}
			if s.sampled(8) {
				_, _ = s.try(other)
			}
		}
	})
}

// passHoards passes values that are large in sum, one after another
// or through recursion, and weighs Go's heap once they are many times the limit.
func (s *sweep) passHoards() {
	const limit = 3 << 20
	defer func(usual object.Limits) { s.py.Limits = usual }(s.py.Limits)
	s.py.Limits.Memory, s.py.Limits.Steps = limit, 3e6
	hoarding, base, weighings := s.table("hoarding"), int64(0), 0
	define := func(name string, fn func(t *object.Thread) (value, error)) {
		s.py.Main.Dict.SetName(&s.py.Thread, name, s.py.NewBuiltin(name, func(t *object.Thread, _ []value, _ []*object.Str) (value, error) {
			return fn(t)
		}))
	}
	define("weigh", func(t *object.Thread) (value, error) {
		weighings++
		if kept := goHeap() - base; kept > 5*limit {
			s.fault("Go keeps %d bytes", kept)
		}
		return object.Nothing, t.Stop(context.Canceled)
	})
	define("again", func(t *object.Thread) (value, error) {
		result, err := s.running(t)
		if err == nil && result.Type().NativeNext() != nil {
			defer t.Release(t.Hold(result))
			_, err = ops.Next(t, result)
		}
		return object.None, err
	})
	// A hoard may outlive this pass, in a hook, and then the heap holds the arguments of another.
	defer define("weigh", func(t *object.Thread) (value, error) { return object.Nothing, t.Stop(context.Canceled) })
	base = goHeap()
	s.each(func(c call, from int) {
		for i := from; i < len(c.args); i++ {
			for _, r := range hoarding {
				if !s.sampled(6) || i == 0 && c.owner != nil && !r.make().IsA(c.owner) {
					continue
				}
				s.global("depth").List().Items = nil
				_, _ = s.try(c.with(i, r))
			}
		}
	})
	if weighings == 0 && *only == "" {
		s.t.Error("nothing consumed a hoard")
	}
	s.t.Logf("%d weighings", weighings)
}
