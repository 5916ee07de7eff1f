package coil_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coil/coil"
)

type searchOptions struct {
	Limit int
	Tags  []string
}

func TestHostFunctions(t *testing.T) {
	shows(t, newInstance(t, globals{
		"add":     func(a, b int8) int { return int(a) + int(b) },
		"nothing": func(context.Context) {},
		"join": func(_ context.Context, sep string, parts ...string) (string, error) {
			return strings.Join(parts, sep), nil
		},
		"search": func(q string, o searchOptions) string { return fmt.Sprint(q, o) },
		"maybe":  func(o *searchOptions) bool { return o == nil },
		"adder":  func(n int) func(int) int { return func(m int) int { return n + m } },
		"bad":    func() any { return []any{make(chan int)} },
	}),
		[2]string{"add(100, 100), nothing(), adder(1)(2)", "(200, None, 3)"},
		[2]string{"join('-'), join('-', 'a', 'b'), join('+', 'c')", "('', 'a-b', 'c')"},
		[2]string{"search('a', tags=['x'], limit=2), search('b'), search('c', {'limit': 3})", "('a{2 [x]}', 'b{0 []}', 'c{3 []}')"},
		[2]string{"maybe(), maybe(limit=1), maybe()", "(True, False, True)"},
		[2]string{"sorted([3, 1, 2], key=lambda n: add(-n, 0)), list(add(n, n) for n in (1, 2)), sorted([2, 1], key=adder(1))", "([3, 2, 1], [2, 4], [1, 2])"},
		[2]string{"add(1)", "TypeError: add() takes exactly 2 positional arguments (1 given)"},
		[2]string{"join()", "TypeError: join() takes at least 1 positional argument (0 given)"},
		[2]string{"search(1, 2, 3)", "TypeError: search() takes at most 2 positional arguments (3 given)"},
		[2]string{"add(1, b=2)", "TypeError: add() takes no keyword arguments"},
		[2]string{"add(1, 200)", "OverflowError: add() argument 2: the number is out of range for int8"},
		[2]string{"join('', 'a', 1)", "TypeError: join() argument 3: expected str, got int"},
		[2]string{"search('a', limt=1)", "TypeError: search() got an unexpected keyword argument 'limt'"},
		[2]string{"search('a', tags=[1])", "TypeError: search() argument tags[0]: expected str, got int"},
		[2]string{"search('a', {}, limit=1)", "TypeError: search() got its searchOptions both by position and by keywords"},
		[2]string{"bad()", "TypeError: bad()[0]: the Go type chan int has no Python form"},
	)
}

func TestBadSignaturesAreRefusedAtSet(t *testing.T) {
	for _, fn := range []any{
		func(chan int) {}, func() chan int { return nil }, func() (int, int) { return 0, 0 }, func() (error, error) { return nil, nil },
		func(int, context.Context) {}, func(func(int) int) {}, func(iter.Seq[int]) {}, func(...chan int) {},
		coil.Async(1), coil.Async(func(chan int) {}), coil.Methods(Order{}, "Missing"),
	} {
		wantError(t, coil.New().Set("f", fn), "coil: f: ")
	}
}

func TestGoErrorsAreExceptions(t *testing.T) {
	py := newInstance(t, globals{
		"fail":   func() error { return fmt.Errorf("reading: %w", io.EOF) },
		"absent": func() (int, error) { return 0, &coil.Exception{Type: "KeyError", Message: "tea"} },
	})
	shows(t, py,
		[2]string{"try: fail()\nexcept RuntimeError as e: caught = e\ncaught", "RuntimeError('reading: EOF')"},
		[2]string{"try: absent()\nexcept KeyError as e: caught = e\ncaught", "KeyError('tea')"},
	)
	for source, reachable := range map[string]bool{
		"fail()":                           true,
		"try: fail()\nexcept: raise":       true,
		"try: fail()\nexcept: 1 / 0":       true,
		"try: fail()\nexcept: pass\n1 / 0": false,
		"try: fail()\nexcept Exception as e: raise ValueError from e":                       true,
		"try: fail()\nexcept Exception as e: raise ValueError from None":                    false,
		"try: fail()\nexcept Exception as e: kept = e\nraise ExceptionGroup('all', [kept])": true,
		"try: fail()\nexcept Exception as e: kept = e\nkept.__cause__ = kept\nraise kept":   true,
	} {
		if _, err := tryRun(t.Context(), py, source); err == nil || errors.Is(err, io.EOF) != reachable {
			t.Errorf("%s\ngave %v", source, err)
		}
	}
}

func TestAHostPanicEndsTheRun(t *testing.T) {
	leavesNoGoroutine(t)
	py := newInstance(t, globals{
		"boom":  func() { panic(io.EOF) },
		"later": coil.Async(func() { panic(io.EOF) }),
		"seq":   func() iter.Seq[int] { return func(func(int) bool) { panic(io.EOF) } },
		"stop": func() iter.Seq[int] {
			return func(yield func(int) bool) { yield(1); panic(io.EOF) }
		},
	})
	for name, call := range map[string]string{"boom": "boom()", "later": "asyncio.run(later())", "seq": "list(seq())", "stop": "next(stop())"} {
		_, err := tryRun(t.Context(), py, "import asyncio\ntry: "+call+"\nexcept BaseException: pass")
		if e, ok := errors.AsType[*coil.PanicError](err); !ok || e.Function != name || !errors.Is(err, io.EOF) || len(e.Stack) == 0 {
			t.Errorf("%s gave %v", call, err)
		}
		shows(t, py, [2]string{"1 + 1", "2"})
	}
}

type panickingWriter struct{}

func (panickingWriter) Write([]byte) (int, error) { panic("broken") }

func TestAPanicThroughTheVMEndsTheRun(t *testing.T) {
	py := newInstance(t, globals{"ignore": func(f func() error) { _ = f(); _ = f() }}, coil.WithStdout(panickingWriter{}))
	for _, source := range []string{"print(1)", "ignore(lambda: [print(1) for _ in 'a'])\nreached = True"} {
		_, err := tryRun(t.Context(), py, source)
		if e, ok := errors.AsType[*coil.PanicError](err); !ok || e.Value != "broken" || e.Function != "Stdout.Write" {
			t.Errorf("%s gave %v", source, err)
		}
		shows(t, py, [2]string{"'reached' in globals()", "False"})
	}
}

func TestOnlyListedMethodsAreReachable(t *testing.T) {
	builder := new(strings.Builder)
	shows(t, newInstance(t, globals{
		"open_log": func() any { return coil.Methods(builder, "WriteString", "Len") },
		"same":     func(w io.Writer) bool { return w == builder },
	}),
		[2]string{"log = open_log(); log.write_string('abc'); log.len(), same(log)", "(3, True)"},
		[2]string{"[name for name in dir(log) if name[0] != '_']", "['len', 'write_string']"},
		[2]string{"same(1)", "TypeError: same() argument 1: expected io.Writer, got int"},
	)
}

func TestAClosureIsAGoFunc(t *testing.T) {
	py := coil.New()
	mustRun(t, py, `
def counter():
    n = 0
    def add(*steps):
        nonlocal n
        n += sum(steps)
        return n
    return add
def spin():
    while True: pass
async def double(n): return n * 2
`)
	var counter func() (func(context.Context, ...int) (int8, error), error)
	must(t, py.Get("counter", &counter))
	add, err := counter()
	must(t, err)
	for _, want := range []int8{3, 6} {
		got, err := add(t.Context(), 1, 2)
		must(t, err)
		equal(t, got, want)
	}
	_, err = add(t.Context(), 1000)
	wantError(t, err, "result: the number is out of range for int8")

	var spin func(context.Context) error
	must(t, py.Get("spin", &spin))
	wantIs(t, spin(within(t, 10*time.Millisecond)), context.DeadlineExceeded)

	type predicate func(context.Context, string) (bool, error)
	var isDigit predicate
	must(t, mustRun(t, py, "lambda s: s and s.isdigit()").Decode(&isDigit))
	yes, err := isDigit(t.Context(), "12")
	must(t, err)
	equal(t, yes, true)
	_, err = isDigit(t.Context(), "")
	wantError(t, err, "result: expected bool, got str")

	var double func(int) (int, error)
	must(t, py.Get("double", &double))
	n, err := double(21)
	must(t, err)
	equal(t, n, 42)
}

func TestScalarFuncsGetJustTheirArguments(t *testing.T) {
	py, ctx := newInstance(t, nil), t.Context()
	show := mustRun(t, py, "lambda *args: repr(args)")
	var (
		none    func() (string, error)
		noneCtx func(context.Context) (string, error)
		one     func(bool) (string, error)
		oneCtx  func(context.Context, float64) (string, error)
		two     func(int, int) (string, error)
		twoCtx  func(context.Context, string, string) (string, error)
		unlike  func(int, string) (string, error)
	)
	for _, fn := range []any{&none, &noneCtx, &one, &oneCtx, &two, &twoCtx, &unlike} {
		must(t, show.Decode(fn))
	}
	var got []string
	keep := func(text string, err error) {
		must(t, err)
		got = append(got, text)
	}
	keep(none())
	keep(noneCtx(ctx))
	keep(one(true))
	keep(oneCtx(ctx, 0.5))
	keep(two(1, 2))
	keep(twoCtx(ctx, "a", "b"))
	keep(unlike(1, "b"))
	equal(t, got, []string{"()", "()", "(True,)", "(0.5,)", "(1, 2)", "('a', 'b')", "(1, 'b')"})
}

func TestAHostFunctionKeepsALentClosure(t *testing.T) {
	var kept func() (int, error)
	py := newInstance(t, globals{"sorted": func(_ []int, o struct{ Key func() (int, error) }) { kept = o.Key }})
	mustRun(t, py, "def f(n):\n sorted([], key=lambda: n)\n n += 1\nf(1); min([1], key=lambda x: x)")
	n, err := kept()
	must(t, err)
	equal(t, n, 2)
}

const generator = `
log = []
def count(n):
    try:
        for i in range(n):
            log.append(i)
            yield [i]
        raise ValueError('the end')
    finally:
        log.append('closed')
`

func TestAllIsLazyAndClosesTheGenerator(t *testing.T) {
	py := coil.New()
	mustRun(t, py, generator)
	for v, err := range mustRun(t, py, "count(9)").All(t.Context()) {
		var item []int
		must(t, errors.Join(err, v.Decode(&item)))
		shows(t, py, [2]string{"len(log)", fmt.Sprint(item[0] + 1)})
		if item[0] == 1 {
			break
		}
	}
	shows(t, py, [2]string{"log", "[0, 1, 'closed']"})

	for source, want := range map[string]string{"count(1)": "[0] ValueError: the end", "'ab'": "'a' 'b'", "5": "TypeError: 'int' object is not iterable"} {
		var got []string
		for v, err := range mustRun(t, py, source).All(t.Context()) {
			if err != nil {
				got = append(got, err.Error())
			} else {
				got = append(got, v.String())
			}
		}
		equal(t, strings.Join(got, " "), want)
	}
}

func TestAllIsOneRun(t *testing.T) {
	var last error
	for _, last = range mustRun(t, coil.New(coil.WithLimits(coil.Limits{Steps: 1000})), "range(10**9)").All(t.Context()) {
	}
	wantLimit(t, last, "step")

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	turns := 0
	for _, last = range mustRun(t, coil.New(), "range(10**9)").All(ctx) {
		turns++
		cancel()
	}
	wantIs(t, last, context.Canceled)
	equal(t, turns, 2)
}

func TestAllWorksWithPullAndSurvivesAPanickingBody(t *testing.T) {
	py := coil.New()
	next, stop := iter.Pull2(mustRun(t, py, "[[1], [2]]").All(t.Context()))
	v, err, _ := next()
	var item []int
	must(t, errors.Join(err, v.Decode(&item)))
	stop()
	equal(t, item, []int{1})

	func() {
		defer func() { equal(t, recover(), "mine") }()
		for range mustRun(t, py, "[1]").All(t.Context()) {
			panic("mine")
		}
	}()
	shows(t, py, [2]string{"1 + 1", "2"})
}

func TestAGeneratorIsATypedSeq(t *testing.T) {
	py := coil.New()
	mustRun(t, py, generator)
	var count func(context.Context, int) (iter.Seq2[[1]int, error], error)
	must(t, py.Get("count", &count))
	items, err := count(t.Context(), 2)
	must(t, err)
	var got []string
	for item, err := range items {
		got = append(got, fmt.Sprint(item, err))
	}
	equal(t, got, []string{"[0] <nil>", "[1] <nil>", "[0] ValueError: the end"})
}

func TestAGoSeqIsAnIterator(t *testing.T) {
	leavesNoGoroutine(t)
	open, pulled := 0, 0
	naturals := func() iter.Seq[int] {
		return func(yield func(int) bool) {
			open++
			defer func() { open-- }()
			for n := 0; yield(n); n++ {
				pulled++
			}
		}
	}
	py := newInstance(t, globals{
		"naturals": naturals, "open": func() int { return open },
		"words": slices.Values([]string{"a", "b"}), "pairs": maps.All(map[string]int{"a": 1}),
		"rows": iter.Seq2[int, error](func(yield func(int, error) bool) { _ = yield(1, nil) && yield(0, io.EOF) }),
	}, memory(1<<20))
	shows(t, py, [2]string{"it = naturals(); next(it), next(it), open()", "(0, 1, 1)"})
	equal(t, [2]int{open, pulled}, [2]int{0, 1})
	shows(t, py,
		[2]string{"next(it)", "RuntimeError: the Go iterator naturals was stopped when the run that started it ended"},
		[2]string{"it = naturals(); next(it); it.close(); open(), list(it)", "(0, [])"},
		[2]string{"list(words), list(words), dict(pairs)", "(['a', 'b'], [], {'a': 1})"},
		[2]string{"list(rows)", "RuntimeError: EOF"},
		[2]string{"sum(next(naturals()) for _ in range(1000))", "0"},
		[2]string{"kept = [(it := naturals(), next(it)) for _ in range(1000)]", "memory limit of 1048576 bytes exceeded"},
	)
	equal(t, open, 0)
}

func TestStubs(t *testing.T) {
	py := coil.New()
	must(t, errors.Join(
		py.Set("rate", 1), py.Set("rate", 0.5), py.Set("tree", node{}),
		py.Set("search", func(context.Context, string, *searchOptions) (iter.Seq[time.Time], error) { return nil, nil }),
		py.Set("apply", func(func(int) (bool, error), ...any) map[string][]byte { return nil }),
		py.Set("log", coil.Methods(new(strings.Builder), "WriteString")),
	))
	stubs, err := py.Stubs()
	must(t, err)
	equal(t, stubs, `from collections.abc import Callable
from collections.abc import Iterator
from datetime import datetime
from typing import Any

class node:
    left: node | None
    right: node | None

class Builder:
    def write_string(self, arg1: str, /) -> int: ...

rate: float
tree: node
def search(arg1: str, /, *, limit: int = ..., tags: list[str] = ...) -> Iterator[datetime]: ...
def apply(arg1: Callable[[int], bool], /, *args: Any) -> dict[str, bytes]: ...
log: Builder
`)
	mustRun(t, coil.New(), stubs)
}

type (
	class         struct{ Self, Arg1, Lambda int }
	list[T any]   struct{ Of T }
	Arg2          int
	apiError      struct{ Code int }
	keywordNamers struct{}
)

func (keywordNamers) Import(int, class) {}
func (keywordNamers) Del(Arg2, int)     {}
func (list[T]) Get() T                  { return *new(T) }
func (e *apiError) Error() string       { return fmt.Sprint("status ", e.Code) }

func TestStubsAreValidWhateverTheGoNames(t *testing.T) {
	py := coil.New()
	must(t, errors.Join(
		py.Set("db", coil.Methods(keywordNamers{}, "Import", "Del")), py.Set("box", coil.Methods(&list[time.Time]{}, "Get")),
		py.Set("anonymous", coil.Methods(struct{ keywordNamers }{}, "Del")), py.Set("kind", class{}), py.Set("all", list[[]int]{}),
		py.Set("str", "shadow"), py.Set("datetime", time.Time{}), py.Set("spaced", struct {
			A int `py:"a    b"`
		}{}),
	))
	stubs, err := py.Stubs()
	must(t, err)
	checker := coil.New()
	mustRun(t, checker, stubs)
	shows(t, checker, [2]string{"import __main__ as m; [m.__annotations__[name] for name in ('str', 'datetime')], list(keywordNamers.import_.__annotations__)",
		"([<class 'str'>, <class 'datetime.datetime'>], ['arg1_', 'self', 'arg1', 'return'])"})
	for _, name := range []string{"__debug__", "µ"} {
		wantError(t, py.Set(name, 1), "not a Python name")
	}
}

func TestAConcreteErrorIsRaised(t *testing.T) {
	fail := func(code int) *apiError {
		if code == 0 {
			return nil
		}
		return &apiError{code}
	}
	py := newInstance(t, globals{
		"fail": fail, "get": func(code int) (int, *apiError) { return 1, fail(code) },
		"rows": iter.Seq2[int, *apiError](func(yield func(int, *apiError) bool) { _ = yield(1, nil) && yield(0, fail(7)) }),
	})
	shows(t, py,
		[2]string{"fail(0), get(0)", "(None, 1)"}, [2]string{"get(5)", "RuntimeError: status 5"}, [2]string{"list(rows)", "RuntimeError: status 7"},
	)
	_, err := tryRun(t.Context(), py, "fail(404)")
	if e, ok := errors.AsType[*apiError](err); !ok || e.Code != 404 {
		t.Errorf("got the error %v", err)
	}
	wantError(t, py.Get("fail", new(func() *apiError)), "last result must be an error")
}

func TestAWarmCallAllocatesLittle(t *testing.T) {
	py := coil.New()
	v, err := tryRun(t.Context(), py, "def down(n): return n and down(n - 1) + 1\ndown")
	must(t, err)
	var down func(context.Context, int) (int, error)
	var reflected func(context.Context, int32) (int32, error)
	must(t, v.Decode(&down))
	must(t, v.Decode(&reflected))
	for name, call := range map[string]func(depth int) error{
		"a func":               func(depth int) error { _, err := down(t.Context(), depth); return err },
		"a func by reflection": func(depth int) error { _, err := reflected(t.Context(), int32(depth)); return err },
	} {
		for _, depth := range []int{0, 5, 20} {
			const calls = 200
			must(t, call(depth))
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			for range calls {
				must(t, call(depth))
			}
			runtime.ReadMemStats(&after)
			each := (after.TotalAlloc - before.TotalAlloc) / calls
			if t.Logf("%s, %d frames deep: %d bytes", name, depth, each); each > 150 {
				t.Error("that is more than 150")
			}
		}
	}
}
