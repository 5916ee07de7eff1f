package coil_test

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"
	"weak"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/golden"
)

func template(t testing.TB, source string, set globals, options ...coil.Option) *coil.Template {
	t.Helper()
	py := newInstance(t, set, options...)
	mustRun(t, py, source)
	tmpl, err := py.Template()
	must(t, err)
	return tmpl
}

func TestACopyHasAllOfTheState(t *testing.T) {
	tmpl := template(t, `
import sys
def counter():
    n = 0
    def bump():
        nonlocal n
        n += 1
    return bump, lambda: n
bump, read = counter()
bump()
def inner(): yield from [1, 2, 3]
def outer(): yield from inner()
numbers = outer()
next(numbers)
def late():
    n = 0
    yield
    def bump():
        nonlocal n
        n += 1
        return n
    yield bump
unmade = late()
next(unmade)
class Base: pass
class Leaf(Base): pass
a = b = []
key = object()
table, was = {key: a}, id(key)
def constant(): return (1.5, "two words")
kept = constant()
sys.setrecursionlimit(321)
`, nil)
	for range 2 {
		shows(t, tmpl.New(),
			[2]string{"bump(); read()", "2"},
			[2]string{"list(numbers)", "[2, 3]"},
			[2]string{"f = next(unmade); f(), f()", "(1, 2)"},
			[2]string{"a.append(1); b, table[key] is a, id(key) == was", "([1], True, True)"},
			[2]string{"Base.__subclasses__() == [Leaf], Base in object.__subclasses__()", "(True, True)"},
			[2]string{"Base.__len__ = lambda self: 3; len(Leaf())", "3"},
			[2]string{"constant() is kept, sys.getrecursionlimit()", "(True, 321)"},
		)
	}
}

func TestTheInstanceGoesOnApartFromItsTemplate(t *testing.T) {
	py := coil.New()
	mustRun(t, py, "import re; data = bytearray(b'one two'); seen = [1]; words = re.finditer(rb'\\w+', data); text = 'x' * 300 + 'y'")
	tmpl, err := py.Template()
	must(t, err)
	mustRun(t, py, "seen.append(2); data[3] = 95; text += 'z'")
	shows(t, tmpl.New(), [2]string{"text += 'w'; seen, [m[0] for m in words], text[-3:]", "([1], [b'one', b'two'], 'xyw')"})
	shows(t, py, [2]string{"seen, text[-3:]", "([1, 2], 'xyz')"})
}

func TestCopiesSeeNothingOfEachOther(t *testing.T) {
	tmpl := template(t, golden.Read(t, "testdata/templates/vandal.py"), globals{"double": func(n int) int { return 2 * n }}, coil.WithMemoryDir("/tmp"))
	visit := func(n int) (string, error) {
		py := tmpl.New()
		var visit func(context.Context, int) (string, error)
		if err := py.Get("visit", &visit); err != nil {
			return "", err
		}
		return visit(t.Context(), n)
	}
	want, err := visit(0)
	must(t, err)
	var copies sync.WaitGroup
	for n := range 200 {
		copies.Go(func() {
			if got, err := visit(n); got != want || err != nil {
				t.Errorf("copy %d found %s, %v; want %s", n, got, err, want)
			}
		})
	}
	copies.Wait()
}

// The original's dicts are the generic form of a copy's, which take their items from the template one by one.
func TestACopysDictsActAsTheOriginals(t *testing.T) {
	py := coil.New(coil.WithSeed(1))
	mustRun(t, py, golden.Read(t, "testdata/templates/dicts.py"))
	tmpl, err := py.Template()
	must(t, err)
	equal(t, mustRun(t, tmpl.New(), "exercise()").String(), mustRun(t, py, "exercise()").String())
}

func TestCopiesDrawTheirOwnNumbersUnlessSeeded(t *testing.T) {
	const start = "import os, random; own = random.Random(); fixed = random.Random(1); first = os.urandom(8); random.gauss()"
	unseeded, seeded := template(t, start, nil), template(t, start, nil, coil.WithSeed(1))
	draw := func(tmpl *coil.Template, source string, options ...coil.Option) string {
		return mustRun(t, tmpl.New(options...), source).String()
	}
	for _, source := range []string{"random.random()", "own.getrandbits(60)", "own.randrange(1 << 60)", "random.gauss()", "hash(own.getstate()[1])", "os.urandom(8)"} {
		if first := draw(unseeded, source); first == draw(unseeded, source) {
			t.Errorf("two copies agree on %s", source)
		}
		if draw(seeded, source, coil.WithSeed(2)) == draw(seeded, source, coil.WithSeed(3)) {
			t.Errorf("two seeds agree on %s", source)
		}
		equal(t, draw(seeded, source), draw(seeded, source))
		equal(t, draw(unseeded, source, coil.WithSeed(2)), draw(unseeded, source, coil.WithSeed(2)))
	}
	restored := template(t, "import random; saved = random.getstate(); random.seed(1); chosen = random.getstate(); random.setstate(saved)", nil)
	if first := draw(restored, "random.random()"); first == draw(restored, "random.random()") {
		t.Error("two copies agree after a state was saved and restored")
	}
	equal(t, draw(template(t, start+"; random.getstate(); random.setstate(fixed.getstate())", nil), "random.random()"), "0.13436424411240122")
	equal(t, draw(seeded, "os.urandom(8)", coil.WithSeed(1)), draw(seeded, "os.urandom(8)"))
	equal(t, draw(unseeded, "fixed.random()"), "0.13436424411240122")
	equal(t, draw(seeded, "os.urandom(8) == first"), "False")
}

type account struct{ name string }

func (a account) Name() string { return a.name }

func TestSetRebindsAHostFunctionUnderEveryName(t *testing.T) {
	tools := func(name string) globals {
		return globals{
			"who": func() string { return name }, "later": coil.Async(func(context.Context) string { return name }),
			"crm": coil.Module{"who": coil.Func(func() string { return name }, "")}, "account": coil.Methods(account{name}, "Name"),
		}
	}
	tmpl := template(t, `
from crm import who as imported
async def ask(alias=who, method=account.name, later=later):
    return who(), alias(), crm.who(), imported(), method(), await later()
`, tools("template"))
	py := tmpl.New()
	for name, tool := range tools("copy") {
		must(t, py.Set(name, tool))
	}
	shows(t, py, [2]string{"set(await ask())", "{'copy'}"})
	shows(t, tmpl.New(), [2]string{"set(await ask())", "{'template'}"})
	derived, err := py.Template()
	must(t, err)
	shows(t, derived.New(), [2]string{"set(await ask())", "{'copy'}"})
	mustRun(t, py, "kept = who")
	for _, py := range []*coil.Instance{py, derived.New()} {
		for name, tool := range tools("again") {
			must(t, py.Set(name, tool))
		}
		shows(t, py, [2]string{"{*await ask(), globals().get('kept', who)()}", "{'again'}"})
	}
	if stubs, err := tmpl.New().Stubs(); err != nil || !strings.Contains(stubs, "def who() -> str") {
		t.Errorf("the stubs are %s, %v", stubs, err)
	}
}

func TestAHostFunctionCallsBackIntoItsOwnCopy(t *testing.T) {
	tmpl := template(t, "seen = []", globals{"apply": func(f func(int) (int, error)) (int, error) { return f(1) }})
	for range 2 {
		shows(t, tmpl.New(), [2]string{"apply(lambda n: seen.append(n) or len(seen))", "1"})
	}
}

func TestWhatCannotBeCopiedIsRefusedByName(t *testing.T) {
	for source, want := range map[string]string{
		"log = open('/tmp/log', 'w')":                         `the open file "/tmp/log", found under the name log`,
		"import zlib\nclass Box: packer = zlib.compressobj()": "an object of type zlib.Compress, found under the name packer",
		"import pyexpat; parsers = [pyexpat.ParserCreate()]":  "an object of type pyexpat.xmlparser, found under the name parsers",
		"unread = rows()":   "the Go iterator rows, found under the name unread",
		"pending = fetch()": "a call of fetch that has not been awaited, found under the name pending",
		"with open('/tmp/log', 'w') as log: log.write('closed')": "",
		"read = rows(); list(read); await fetch()":               "",
		"open('/tmp/log', 'w').write('dropped')":                 "",
	} {
		py := newInstance(t, globals{
			"rows": func() iter.Seq[int] { return slices.Values([]int{1}) }, "fetch": coil.Async(func(context.Context) {}),
		}, coil.WithMemoryDir("/tmp"))
		mustRun(t, py, source)
		if _, err := py.Template(); want == "" {
			must(t, err)
		} else {
			wantError(t, err, "coil: Template: cannot copy "+want)
		}
		shows(t, py, [2]string{"1 + 1", "2"})
	}

	py := coil.New()
	must(t, py.Set("freeze", func() error { _, err := py.Template(); return err }))
	_, err := tryRun(t.Context(), py, "from concurrent.futures import ThreadPoolExecutor; ThreadPoolExecutor().submit(freeze).result()")
	wantError(t, err, "cannot copy a script that is running, or its threads")
	_, err = coil.New(coil.WithJournal(new(memoryJournal))).Template()
	wantError(t, err, "an instance with a journal cannot be a template")
}

func TestACopysOptionsOverrideItsTemplates(t *testing.T) {
	folder := func(name, text string) fstest.MapFS { return fstest.MapFS{name: {Data: []byte(text)}} }
	var first, second strings.Builder
	tmpl := template(t, `
import os, sys, time
from os import environ
from sys import argv, stdout
open('/data/x').read(), open('/tmp/kept', 'w').write('kept'), os.chdir('/tmp')
began = time.monotonic()
time.sleep(5)
`, nil, coil.WithStdout(&first), coil.WithArgs("old"), coil.WithEnv("A=1", "B=1"), coil.WithFS("/data", folder("x", "old")), coil.WithMemoryDir("/tmp"),
		coil.WithClock(coil.VirtualClock(time.Unix(1e9, 0).UTC())), coil.WithLimits(coil.Limits{Steps: 1e6}))
	const look = "stdout.write('!'); argv, dict(environ), open('/data/x').read(), os.getcwd(), time.tzname[0], sys.path, time.monotonic() - began"
	py := tmpl.New(coil.WithStdout(&second), coil.WithArgs("new"), coil.WithEnv("B=2"), coil.WithFS("/data", folder("x", "new")), coil.WithWorkingDir("/data"),
		coil.WithClock(coil.VirtualClock(time.Unix(0, 0).In(time.FixedZone("JST", 9*3600)))), coil.WithModules("/lib", folder("extra.py", "n = 1")))
	shows(t, py,
		[2]string{look, "(['new'], {'A': '1', 'B': '2'}, 'new', '/data', 'JST', ['/lib', '<coil>'], 5.0)"},
		[2]string{"import extra; extra.n, open('/tmp/kept', 'a').write('!')", "(1, 1)"},
		[2]string{"while True: pass", "step limit of 1000000 exceeded"})
	shows(t, tmpl.New(),
		[2]string{look, "(['old'], {'A': '1', 'B': '1'}, 'old', '/tmp', 'UTC', ['<coil>'], 5.0)"},
		[2]string{"open('kept').read()", "'kept'"})
	equal(t, first.String()+" "+second.String(), "! !")
}

func TestATemplateIsMadeAfterAStoppedRun(t *testing.T) {
	var out strings.Builder
	py := coil.New(coil.WithStdout(&out), coil.WithLimits(coil.Limits{Steps: 1e6}))
	_, err := tryRun(t.Context(), py, "import io, sys; sys.stdout = io.StringIO()\nwhile True: pass")
	wantLimit(t, err, "step")
	tmpl, err := py.Template()
	must(t, err)
	mustRun(t, tmpl.New(), "print('seen')")
	equal(t, out.String(), "seen\n")
}

func TestACopyFinalisesItsOwnTwins(t *testing.T) {
	tmpl := template(t, `
import gc, weakref
log = []
class Noisy:
    def __init__(self, name): self.name = name
    def __del__(self): log.append(self.name)
def guarded():
    try: yield
    finally: log.append("closed")
one, paused = Noisy("one"), guarded()
next(paused)
ref = weakref.ref(one)
box = []
behind = {"deep": {"box": box}}
`, nil)
	for range 2 {
		shows(t, tmpl.New(),
			[2]string{"box.append(Noisy('boxed')); del box; gc.collect(); log", "[]"},
			[2]string{"del one; log, ref()", "(['one'], None)"},
			[2]string{"paused = None; log", "['one', 'closed']"},
			[2]string{"del behind; gc.collect(); log", "['one', 'closed', 'boxed']"})
	}
}

func TestWhatOnlyADroppedTwinHoldsIsGarbage(t *testing.T) {
	tmpl := template(t, "import gc, weakref\nclass Base: pass\nlog, box = [], []", nil)
	shows(t, tmpl.New(), [2]string{"target = Base(); box.append(weakref.ref(target, log.append)); del box, target; gc.collect(); log", "[]"})
	shows(t, tmpl.New(), [2]string{"target = Base(); box.append(weakref.ref(target, log.append)); del target; gc.collect(); len(log)", "1"})
	shows(t, tmpl.New(), [2]string{"box.append(type('Leaf', (Base,), {})); del box; gc.collect(); Base.__subclasses__()", "[]"})
}

func TestACollectionInACopyCostsWhatItHasTouched(t *testing.T) {
	tmpl := template(t, `
import gc, logging
logging.basicConfig()
class Noisy:
    def __del__(self): pass
far = {'rows': [[n] for n in range(100_000)], 'near': {'noisy': Noisy()}}
kept = []
`, nil)
	py := tmpl.New(coil.WithLimits(coil.Limits{Steps: 90_000}))
	shows(t, py, [2]string{"kept.append(Noisy()); gc.collect(); gc.collect(); len(kept)", "1"})

	// Once the shortest way to a watched object is gone, each takes a walk of the template, so they are spaced out.
	tmpl = template(t, `
class Noisy:
    def __del__(self): pass
one = Noisy()
far = {'rows': [[n] for n in range(100_000)] + [[one]]}
`, nil)
	shows(t, tmpl.New(coil.WithLimits(coil.Limits{Steps: 5e6})), [2]string{"del one\nfor n in range(20_000): x = Noisy(); x.me = x\nn", "19999"})
}

// What Template's own collection does must be over before the instance is frozen.
func TestFinalisersThatTemplateRunsLeaveNothingUndone(t *testing.T) {
	py := coil.New(coil.WithMemoryDir("/tmp"))
	mustRun(t, py, `
import threading, time
class Last:
    def __del__(self):
        global worker
        with open('/tmp/last', 'w') as file: file.write('words')
        worker = threading.Thread(target=time.sleep, args=[0.001])
        worker.start()
holder = [Last()]
`)
	must(t, py.Set("holder", nil)) // which finalises nothing
	tmpl, err := py.Template()
	must(t, err)
	shows(t, tmpl.New(),
		[2]string{"worker.is_alive(), open('/tmp/last').read()", "(False, 'words')"},
		[2]string{"log = open('/tmp/log', 'w'); log.write('unflushed')", "9"},
		[2]string{"import os; os.stat('/tmp/log').st_size", "9"})
}

func TestACopyWithItsOwnInputReadsOnlyThat(t *testing.T) {
	for first, rest := range map[string]string{
		"input()":                     "input(), sys.stdin.read()",
		"next(sys.stdin)":             "next(sys.stdin).strip(), sys.stdin.read()",
		"sys.stdin.buffer.readline()": "sys.stdin.buffer.readline().decode().strip(), sys.stdin.buffer.read().decode()",
	} {
		tmpl := template(t, "import sys; "+first, nil, coil.WithStdin(strings.NewReader("a\nb\nc")))
		shows(t, tmpl.New(coil.WithStdin(strings.NewReader("x\ny"))), [2]string{rest, "('x', 'y')"})
		shows(t, tmpl.New(), [2]string{rest, "('b', 'c')"})
	}
}

func TestATemplateDoesNotKeepItsInstanceAlive(t *testing.T) {
	py := newInstance(t, globals{"double": func(n int) int { return 2 * n }}, coil.WithMemoryDir("/tmp"))
	mustRun(t, py, golden.Read(t, "testdata/templates/vandal.py"))
	tmpl, err := py.Template()
	must(t, err)
	wantFreed(t, weak.Make(py))
	runtime.KeepAlive(tmpl)
}

// A set that is probed too far changes to another index, which one that the copies share must not.
func TestSearchingASharedFrozensetLeavesIt(t *testing.T) {
	tmpl := template(t, "prime = 2 ** 61 - 1; sets = [frozenset((n * prime,) for n in range(size)) for size in range(70)]", nil)
	var steps [2]int64
	for i := range steps {
		py := tmpl.New(coil.WithStats(func(s coil.Stats) { steps[i] = s.Steps }))
		shows(t, py, [2]string{"sum((n * prime,) in keys for keys in sets for n in range(70))", "2415"})
	}
	equal(t, steps[1], steps[0])
}

func TestSharedEmptyFrozensets(t *testing.T) {
	tmpl := template(t, "class Sub(frozenset): pass\nempty = frozenset(), frozenset([]), frozenset(Sub()), frozenset({1}) - {1}, frozenset({1}) & {2}", nil)
	shows(t, tmpl.New(), [2]string{"{(1 in e, 'a' in e, (1, 2) in e, len(e | {1})) for e in empty}", "{(False, False, False, 1)}"})
}

// An lru_cache looks its arguments up as a tuple that it fills anew for each call.
func TestCopiesLookUpTheirOwnArgumentsInACache(t *testing.T) {
	tmpl := template(t, `
import functools
class Key:
    def __hash__(self): return 1
    def __eq__(self, other): meanwhile(); return False
@functools.cache
def name(key, n): return object()
first, second = Key(), Key()
name(first, 0)
answer = name(second, 0)
`, globals{"meanwhile": func() {}})
	py := tmpl.New()
	must(t, py.Set("meanwhile", func() { mustRun(t, tmpl.New(), "name('other', 'request')") }))
	shows(t, py, [2]string{"name(second, 0) is answer", "True"})
}

func TestALargeClassHasItsSpecialMethods(t *testing.T) {
	tmpl := template(t, "Large = type('Large', (), {f'a{n}': n for n in range(1000)} | {'__len__': lambda self: 3})", nil)
	shows(t, tmpl.New(), [2]string{"Large.__neg__ = lambda self: 4; len(Large()), -Large()", "(3, 4)"})
}

func TestInternedStrsStayInterned(t *testing.T) {
	tmpl := template(t, "import sys; texts = [sys.intern(c * 100) for c in 'eé']", nil)
	shows(t, tmpl.New(), [2]string{"[sys.intern(text[0] * 100) is text for text in texts]", "[True, True]"})
}

func TestFreezingManyTuplesOfOneTakesLinearTime(t *testing.T) {
	tmpl := template(t, "wide = (*range(200_000), []); rows = [(wide,) for _ in range(50_000)]", nil)
	shows(t, tmpl.New(), [2]string{"wide[-1].append(1); rows[7][0][-1]", "[1]"})
}

func TestACopysMemoryIsWhatItHasMadeItsOwn(t *testing.T) {
	small := template(t, "a, b, c = [], [], []", nil).New(memory(8 << 20))
	shows(t, small, [2]string{"a.append('x' * 5_000_000); del a; b.append('y' * 5_000_000); del b; c.append('z' * 5_000_000); len(c)", "1"})
	_, err := tryRun(t.Context(), small, "c.append('w' * 5_000_000)")
	wantLimit(t, err, "memory")

	large := template(t, "table = {f'sku{n}': {'price': [n]} for n in range(100_000)}", nil)
	shows(t, large.New(memory(1<<20)), [2]string{"table['sku77']['price'], 'other' in table, len(table), len('x' * 500_000)", "([77], False, 100000, 500000)"})
	py := template(t, "rows = [[n] for n in range(100_000)]", nil).New(memory(1 << 20))
	must(t, py.Set("order", 1))
	shows(t, py, [2]string{"new = order + 1; len('x' * 500_000)", "500000"})
	_, err = tryRun(t.Context(), large.New(memory(1<<20)), "for row in table.values(): pass")
	wantLimit(t, err, "memory")
}

func TestACopysMemoryDoesNotDependOnWhatOthersHaveRun(t *testing.T) {
	var source strings.Builder
	for n := range 2100 { // too many for the template to compile
		fmt.Fprintf(&source, "def f%d(a): return [a * %d for _ in range(a)]\n", n, n)
	}
	tmpl := template(t, "import many", nil, coil.WithPackages("/lib", fstest.MapFS{"many.py": {Data: []byte(source.String())}}))
	peak := func(source string) (bytes int64) {
		mustRun(t, tmpl.New(coil.WithStats(func(s coil.Stats) { bytes = s.PeakMemory })), source)
		return bytes
	}
	const touch = "functions = [f for name, f in vars(many).items() if name[0] == 'f']\n"
	before := peak(touch)
	peak(touch + "for f in functions: f(1)")
	equal(t, peak(touch), before)
}

func TestALiveCopyIsSmall(t *testing.T) {
	tmpl := template(t, golden.Read(t, "bench/peers/testdata/rules.py"), nil)
	const order = `{"tier": "gold", "day": "2026-03-07", "coupon": "SAVE10", "lines": [{"sku": "tea", "quantity": 10}]}`
	var before, after runtime.MemStats
	copies := make([]*coil.Instance, 200)
	runtime.GC()
	runtime.ReadMemStats(&before)
	for i := range copies {
		copies[i] = tmpl.New()
		var price func(string) (string, error)
		must(t, copies[i].Get("price", &price))
		quote, err := price(order)
		equal(t, fmt.Sprint(quote, err), `{"tier":"GOLD","total":"37.35"}<nil>`)
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	each := (int(after.HeapAlloc) - int(before.HeapAlloc)) / len(copies)
	if t.Logf("%d bytes", each); each > 100<<10 {
		t.Errorf("a copy holds %d bytes", each)
	}
	runtime.KeepAlive(copies)
}

func TestAJournalWorksFromATemplate(t *testing.T) {
	const rules = `
import random, time
done = []
def work(): done.append((random.random(), time.monotonic(), approve(len(done)))); return done
`
	var asked []int
	approve := func(pauses bool) globals {
		return globals{"approve": func(n int) (string, error) {
			if asked = append(asked, n); pauses && n == 1 {
				return "", coil.ErrSuspend
			}
			return "yes", nil
		}}
	}
	journal := new(memoryJournal)
	py := template(t, rules, approve(true)).New(coil.WithJournal(journal))
	first := mustRun(t, py, "work()[0]").String()
	_, err := tryRun(t.Context(), py, "work()[0]")
	wantIs(t, err, coil.ErrSuspend)

	// Another process makes the template again.
	_, err = template(t, rules+"# changed", approve(false)).New(coil.WithJournal(journal)).Resume(t.Context())
	wantIs(t, err, coil.ErrJournal)
	wantError(t, err, "another template")
	py = template(t, rules, approve(true)).New(coil.WithJournal(journal))
	must(t, py.Set("approve", approve(false)["approve"]))
	equal(t, resume(t, py).String(), first)
	equal(t, asked, []int{0, 1, 1})
	shows(t, py, [2]string{"len(done), done[0][1] <= done[1][1]", "(2, True)"})
}
