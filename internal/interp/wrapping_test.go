package interp_test

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// The objects here are used with only spareLevels of recursion left, and on a small stack. Recursion that
// is counted then ends at once, and any other overflows the stack, which kills the test and shows where.
const (
	spareLevels = 40
	smallStack  = 512 << 10
	chainLength = smallStack / 32 // no Go frame that calls on is smaller
)

// A subject makes an object in an odd state, and another to compare it with.
type subject struct {
	text string
	make func() (v, other value)
}

// passWrapped finds every way in which a native object comes to hold another: as the result of a call, or
// as the receiver of a method, setter or __init__. It makes long chains and cycles in those ways, and
// objects that were initialised again, well or badly, and does to each all that its type offers.
func (s *sweep) passWrapped() {
	defer func(usual object.Limits) { s.py.Limits = usual }(s.py.Limits)
	s.py.Limits.Memory = 1 << 30
	methods := map[*object.Type][]call{}
	s.each(func(c call, _ int) {
		if c.owner != nil && !c.onClass {
			methods[c.owner] = append(methods[c.owner], c)
		}
	})
	probes, chains, cycles := s.table("probes"), 0, 0
	tried := map[string]bool{}
	isNew := func(c call, traits ...any) bool { // the exceptions, for one, are many classes with the same code
		name := "constructor"
		if c.fn.Kind() != object.KindType {
			name = c.name[strings.LastIndex(c.name, ".")+1:]
		}
		key := fmt.Sprint(name, traits)
		defer func() { tried[key] = true }()
		return *wide || !tried[key]
	}
	s.each(func(c call, from int) {
		if isMethod := c.owner != nil && !c.onClass; isMethod && strings.HasSuffix(c.name, ".__init__") {
			s.exercise(s.reinitialised(c), methods, probes)
		}
		for i := from; i < len(c.args); i++ {
			if chain, ok := s.chain(c, i, isNew); ok {
				chains++
				s.exercise(chain, methods, probes)
			}
			if i == 0 || c.owner == nil || c.onClass {
				continue
			}
			if strings.HasSuffix(c.name, ".__init__") {
				s.exercise(s.reinitialised(c.with(i, recipe{"...", func() value { return object.Ellipsis }})), methods, probes)
			}
			for _, receiver := range s.receivers(c.target) {
				for length := 1; length <= 2; length++ {
					if cycle, ok := s.cycle(c.with(0, receiver), i, length, isNew); ok {
						cycles++
						s.exercise(cycle, methods, probes)
					}
				}
			}
		}
	})
	if (chains < 40 || cycles < 20) && *only == "" {
		s.t.Errorf("found only %d chains and %d cycles", chains, cycles)
	}
	s.t.Logf("%d chains, %d cycles", chains, cycles)
}

// holds reports whether outer refers to inner, through at most depth other objects.
func holds(outer, inner value, depth int) (found bool) {
	searched := 0
	object.EachReferent(outer, func(v value) bool {
		found = !v.IsNothing() && (v.Pointer() == inner.Pointer() || depth > 0 && holds(v, inner, depth-1))
		searched++
		return !found && searched < 32
	})
	return found && !inner.IsShared()
}

// briefly runs work under the sweep's limit on steps, and reports a panic.
func (s *sweep) briefly(work func(*object.Thread) (value, error)) (v value) {
	s.watchdog.Reset(20 * time.Second)
	err := s.py.Do(context.Background(), func(t *object.Thread) (err error) {
		v, err = work(t)
		return err
	})
	if fault, ok := err.(*interp.InternalError); ok {
		s.fault("%v\n%.2500s", fault, fault.Stack)
	}
	if err != nil {
		return object.Nothing
	}
	return v
}

// chain nests c's result, or its receiver, in argument i of another such call, and so on, if that makes a chain.
func (s *sweep) chain(c call, i int, isNew func(call, ...any) bool) (subject, bool) {
	s.current = c
	args, run := c.prepare()
	if run == nil {
		return subject{}, false
	}
	onReceiver := false
	wrap := func(inner value) value {
		if onReceiver {
			if args[0] = c.args[0].make(); args[0].IsNothing() {
				return args[0]
			}
		}
		args[i] = inner
		result := s.briefly(run)
		if onReceiver && !result.IsNothing() {
			return args[0]
		}
		return result
	}
	grow := func(v value, links int, wrap func(value) value) value {
		for ; links > 0 && !v.IsNothing(); links-- {
			v = wrap(v)
		}
		return v
	}
	checked := func(inner value) value {
		if outer := wrap(inner); !outer.IsNothing() && outer != inner && holds(outer, inner, 2) {
			return outer
		}
		return object.Nothing
	}
	top := grow(s.briefly(run), 3, checked)
	if top.IsNothing() && i > 0 && c.owner != nil && !c.onClass {
		onReceiver = true
		top = grow(c.args[0].make(), 3, checked)
	}
	// Links that take many steps, as a class's do, are bounded in some other way.
	if top.IsNothing() || s.py.Steps() > 20 || !isNew(c, i, top.Type().Layout.Name) {
		return subject{}, false
	}
	for n := 0; n < chainLength && s.py.Steps() <= 20; n++ {
		if outer := wrap(top); !outer.IsNothing() {
			top = outer
		} else {
			break
		}
	}
	return subject{"a chain of " + c.String(), func() (v, other value) { return wrap(top), top }}, true
}

// cycle passes each of length receivers as argument i of c on the one before, if it is then held.
func (s *sweep) cycle(c call, i, length int, isNew func(call, ...any) bool) (subject, bool) {
	ring := func() value {
		var receivers []value
		for range length {
			receivers = append(receivers, c.args[0].make())
		}
		for n, receiver := range receivers {
			args, run := c.prepare()
			if run == nil || slices.Contains(receivers, object.Nothing) {
				return object.Nothing
			}
			args[0], args[i] = receiver, receivers[(n+1)%length]
			s.briefly(run) // one that fails may have stored it first
		}
		return receivers[0]
	}
	s.current = c
	v := ring()
	if v.IsNothing() || !holds(v, v, 2*length) || !isNew(c, i, length, v.Type().Layout.Name, strings.HasSuffix(c.args[0].text, "uninitialised")) {
		return subject{}, false
	}
	return subject{"a cycle of " + c.String(), func() (v, other value) { return ring(), ring() }}, true
}

func (s *sweep) reinitialised(c call) subject {
	again := func() value {
		args, run := c.prepare()
		if run == nil {
			return object.Nothing
		}
		s.briefly(run)
		s.briefly(run)
		return args[0]
	}
	return subject{"the receiver of " + c.String(), func() (v, other value) { return again(), again() }}
}

// exercise calls the probes on a subject, and each method of its type: with ordinary arguments, and with its like.
func (s *sweep) exercise(sub subject, methods map[*object.Type][]call, probes []recipe) {
	sample, _ := sub.make()
	if sample.IsNothing() {
		return
	}
	var other value
	self := recipe{sub.text, func() (v value) {
		v, other = sub.make()
		return v
	}}
	like := recipe{"its like", func() value { return other }}
	var calls []call
	for _, probe := range probes {
		calls = append(calls, call{target{name: probe.text, fn: probe.make(), params: []string{"", ""}}, []recipe{self, like}})
	}
	for _, cls := range sample.Type().MRO {
		for _, c := range methods[cls] {
			if calls = append(calls, c.with(0, self)); len(c.args) == 2 {
				calls = append(calls, c.with(0, self).with(1, like))
			}
		}
	}
	var runs []func(*object.Thread) (value, error)
	calls = slices.DeleteFunc(calls, func(c call) bool {
		_, run := c.prepare()
		if run != nil {
			runs = append(runs, run)
		}
		return run == nil
	})
	s.calls += len(calls)
	defer debug.SetMaxStack(debug.SetMaxStack(smallStack))
	done := make(chan struct{})
	go func() { // a stack that has already grown is not checked
		defer close(done)
		for len(calls) > 0 { // a limit ends a run, and the next takes up the calls that are left
			s.briefly(func(t *object.Thread) (value, error) {
				for t.Enter() == nil {
				}
				for range spareLevels {
					t.Leave()
				}
				for len(calls) > 0 && t.Stopped() == nil {
					run := runs[0]
					s.current, calls, runs = calls[0], calls[1:], runs[1:]
					if result, err := run(t); err == nil && result.Type().NativeNext() != nil {
						_, _ = ops.Next(t, result) // any error will do
					}
				}
				return object.None, nil
			})
		}
	}()
	<-done
}
