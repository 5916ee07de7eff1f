package coil_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/coil/coil"
)

// memoryJournal fails every Append after it has room records, if that is not 0.
type memoryJournal struct {
	records [][]byte
	room    int
}

var errFull = errors.New("full")

func (j *memoryJournal) Append(_ uint64, record []byte) error {
	if j.room > 0 && len(j.records) >= j.room {
		return errFull
	}
	j.records = append(j.records, record)
	return nil
}

func (j *memoryJournal) Records() iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for _, record := range j.records {
			if !yield(record, nil) {
				return
			}
		}
	}
}

func resume(t testing.TB, py *coil.Instance) coil.Value {
	t.Helper()
	v, err := py.Resume(t.Context())
	must(t, err)
	return v
}

// A service has tools that note each call. If it pauses, each call suspends the first time that it is made.
type service struct {
	mu        sync.Mutex
	pauses    bool
	paused    map[string]bool
	completed []string
}

func (s *service) double(ctx context.Context, n int) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	id := coil.CallID(ctx)
	if s.pauses && !s.paused[id] {
		if s.paused == nil {
			s.paused = map[string]bool{}
		}
		s.paused[id] = true
		return 0, fmt.Errorf("waiting: %w", coil.ErrSuspend)
	}
	s.completed = append(s.completed, id)
	return 2 * n, nil
}

func (s *service) tools() globals {
	return globals{
		"double": s.double,
		"tools":  coil.Module{"later": coil.Async(s.double), "version": 1},
		"apply": func(f func(int) (int, error), n int) (int, error) {
			a, err := f(n)
			if err != nil {
				return 0, err
			}
			b, err := f(n + 1)
			return a + b, err
		},
	}
}

// pausingPlaces are scripts whose value is the same in whatever order their asynchronous calls end.
var pausingPlaces = map[string][2]string{
	"sort key":  {"sorted([3, 1, 2], key=lambda n: -double(n))", "[3, 2, 1]"},
	"generator": {"def g():\n try: yield from map(double, range(3))\n finally: print('end')\nlist(g())", "[0, 2, 4]"},
	"gather":    {"import asyncio\nawait asyncio.gather(*map(tools.later, range(4)), asyncio.sleep(0.002, 'slept'))", "[0, 2, 4, 6, 'slept']"},
	"mixed":     {"import asyncio\ntask = asyncio.create_task(tools.later(1))\nawait asyncio.sleep(0)\ndouble(2), await task", "(4, 2)"},
	"threads": {"import time\nfrom concurrent.futures import ThreadPoolExecutor\ndef work(n):\n time.sleep(0.001)\n return double(n)\n" +
		"with ThreadPoolExecutor(3) as pool: r = list(pool.map(work, range(4)))\nr", "[0, 2, 4, 6]"},
	"thread and loop":   {"import asyncio\nawait asyncio.gather(asyncio.to_thread(double, 1), tools.later(2), asyncio.to_thread(asyncio.run, tools.later(3)))", "[2, 4, 6]"},
	"call-back":         {"seen = []\napply(lambda n: seen.append(n) or double(n), 1), seen", "(6, [1, 2])"},
	"raising":           {"class Mine(Exception): pass\ndef f(n): raise Mine(double(n))\ntry: apply(f, 1)\nexcept Mine as e: r = e\nr.args, double(5)", "((2,), 10)"},
	"timeout":           {"import asyncio\ntry: await asyncio.wait_for(asyncio.sleep(9), 0.002)\nexcept TimeoutError: r = await tools.later(2)\nr", "4"},
	"nested call-backs": {"apply(lambda n: apply(double, n), 1)", "16"},
	"files":             {"with open('/tmp/a', 'w') as f:\n for n in range(3): print(double(n), file=f)\nopen('/tmp/a').read()", `'0\n2\n4\n'`},
}

func TestAScriptPausesAtAnyHostCall(t *testing.T) {
	leavesNoGoroutine(t)
	for name, c := range pausingPlaces {
		t.Run(name, func(t *testing.T) {
			var out, plainOut strings.Builder
			plain := new(service)
			mustRun(t, newInstance(t, plain.tools(), coil.WithStdout(&plainOut), coil.WithMemoryDir("/tmp")), "print('start')\n"+c[0])

			s, journal := &service{pauses: true}, new(memoryJournal)
			open := func() *coil.Instance {
				return newInstance(t, s.tools(), coil.WithJournal(journal), coil.WithStdout(&out), coil.WithMemoryDir("/tmp"))
			}
			py := open()
			mustRun(t, py, "earlier = 7")
			v, err := tryRun(t.Context(), py, "print('start')\n"+c[0])
			wantIs(t, err, coil.ErrSuspend)
			for i := 0; errors.Is(err, coil.ErrSuspend) && i < 20; i++ {
				if i%3 != 1 { // the same instance can go on too
					py = open()
				}
				v, err = py.Resume(t.Context())
			}
			must(t, err)
			equal(t, v.String(), c[1])
			equal(t, out.String(), plainOut.String())
			equal(t, len(s.completed), len(plain.completed))
			equal(t, len(slices.Compact(slices.Sorted(slices.Values(s.completed)))), len(s.completed))
			equal(t, resume(t, open()).String(), c[1])
			shows(t, py, [2]string{"earlier", "7"})
		})
	}
}

func TestEveryPrefixOfAJournalResumes(t *testing.T) {
	for name, c := range pausingPlaces {
		t.Run(name, func(t *testing.T) {
			first, whole := new(service), new(memoryJournal)
			mustRun(t, newInstance(t, first.tools(), coil.WithJournal(whole), coil.WithMemoryDir("/tmp")), c[0])
			for n := 1; n <= len(whole.records); n++ {
				s, journal := new(service), &memoryJournal{records: slices.Clone(whole.records[:n])}
				for range 2 {
					equal(t, resume(t, newInstance(t, s.tools(), coil.WithJournal(journal), coil.WithMemoryDir("/tmp"))).String(), c[1])
				}
				if len(s.completed) > len(first.completed) || n == len(whole.records) && len(s.completed) > 0 {
					t.Errorf("after %d records, these calls were made: %v", n, s.completed)
				}
			}
		})
	}
}

type journalRow struct {
	Name  string
	Items []int
	When  time.Time
}

// everyKind has a value of each kind that a journal stores.
func everyKind(t testing.TB) []any {
	zone, err := time.LoadLocation("Europe/Lisbon")
	must(t, err)
	at := time.Date(2025, 10, 26, 1, 30, 0, 5000, time.UTC)
	return []any{nil, true, -5, new(big.Int).Lsh(big.NewInt(-3), 90), 1.5, 2i, "é", []byte{0, 255}, map[[2]int]string{{1, 2}: "a"},
		map[string]struct{}{"x": {}}, big.NewRat(1, 3), big.NewFloat(1.25), -time.Hour, at.In(zone), at.In(time.FixedZone("X", 3600)),
		[]journalRow{{"a", []int{1}, at}, {When: at}}, errors.New("kept")}
}

func TestValuesAreTheSameWithAJournal(t *testing.T) {
	const source = "rows = data()[-2]\nrepr((data(), given, rows[0].items, type(rows[0]) is type(given[-2][1])))"
	set, journal := globals{"data": func() []any { return everyKind(t) }, "given": everyKind(t)}, new(memoryJournal)
	want := mustRun(t, newInstance(t, set), source).String()
	equal(t, mustRun(t, newInstance(t, set, coil.WithJournal(journal)), source).String(), want)
	equal(t, resume(t, newInstance(t, globals{"data": func() []any { return nil }}, coil.WithJournal(journal))).String(), want)
}

const everyInput = `
import datetime, os, random, time, uuid, helper
f = open('/data/a.txt')
seen = [time.time(), time.monotonic(), str(datetime.datetime.now()), random.random(), str(uuid.uuid4()), input(), f.read(2),
    os.listdir('/data'), os.path.exists('/data/b'), os.stat('/data/a.txt').st_size, helper.n]
time.sleep(0.001)
try: fail()
except KeyError as e: seen.append(repr(e))
double(len(repr(seen)))
seen + [f.read()]`

func inputOptions(journal coil.Journal, text string) []coil.Option {
	return []coil.Option{coil.WithJournal(journal), coil.WithStdin(strings.NewReader(text)),
		coil.WithFS("/data", fstest.MapFS{"a.txt": {Data: []byte(text)}}), coil.WithModules("/lib", fstest.MapFS{"helper.py": {Data: []byte("n = 1")}})}
}

func inputTools(s *service) globals {
	set := s.tools()
	set["fail"] = func() error { return &coil.Exception{Type: "KeyError", Message: "k"} }
	return set
}

func TestAReplayGetsWhatCameIn(t *testing.T) {
	s, journal := &service{pauses: true}, new(memoryJournal)
	py := newInstance(t, inputTools(s), inputOptions(journal, "first")...)
	_, err := tryRun(t.Context(), py, everyInput)
	wantIs(t, err, coil.ErrSuspend)
	var before, after []any
	must(t, py.Get("seen", &before))
	must(t, resume(t, newInstance(t, inputTools(s), inputOptions(journal, "changed")...)).Decode(&after))
	equal(t, after, append(before, "rst"))
}

func TestAThreadThatPollsTheHostGivesWay(t *testing.T) {
	const source = "import threading, time\ndone = False\ndef poll():\n while not done: double(1)\nth = threading.Thread(target=poll)\nth.start()\ntime.sleep(0.002)\ndone = True\nth.join()\ndone"
	journal := new(memoryJournal)
	mustRun(t, newInstance(t, new(service).tools(), coil.WithJournal(journal)), source)
	equal(t, resume(t, newInstance(t, new(service).tools(), coil.WithJournal(journal))).String(), "True")
}

func TestClocksGoOnAfterAResume(t *testing.T) {
	s, journal := &service{pauses: true}, new(memoryJournal)
	open := func() *coil.Instance {
		return newInstance(t, s.tools(), coil.WithJournal(journal), coil.WithClock(coil.VirtualClock(time.Unix(100, 0))))
	}
	_, err := tryRun(t.Context(), open(), "import time\nm = time.monotonic()\ntime.sleep(5)\ndouble(1)\ntime.sleep(2)\ntime.time(), time.monotonic() - m")
	wantIs(t, err, coil.ErrSuspend)
	equal(t, resume(t, open()).String(), "(107.0, 7.0)")
}

func TestAStoppedRunIsRolledBack(t *testing.T) {
	s, journal := new(service), new(memoryJournal)
	var py *coil.Instance
	open := func() *coil.Instance {
		set := s.tools()
		set["abort"], set["crash"] = func() error { return coil.Abort(nil) }, func() { panic("no") }
		set["interrupt"] = func() { py.Interrupt() }
		return newInstance(t, set, coil.WithJournal(journal), coil.WithLimits(coil.Limits{Steps: 1e6}))
	}
	py = open()
	kept := mustRun(t, py, "log = [1]\nlog")
	for _, stop := range []string{"while True: pass", "abort()", "crash()", "import time; time.sleep(9)", "interrupt()\nwhile True: pass"} {
		if _, err := tryRun(within(t, 100*time.Millisecond), py, "log.append(double(1))\n"+stop); err == nil {
			t.Fatal(stop, "did not stop")
		}
		equal(t, kept.String(), "[1]")
	}
	shows(t, py, [2]string{"log.append(2)\n1 / 0", "ZeroDivisionError: division by zero"})
	equal(t, kept.String(), "[1, 2]")
	equal(t, len(slices.Compact(s.completed)), 5)
	py = open()
	_, err := py.Resume(t.Context())
	wantError(t, err, "ZeroDivisionError")
	shows(t, py, [2]string{"log", "[1, 2]"})
}

func TestEveryEntryFromGoIsReplayed(t *testing.T) {
	journal := new(memoryJournal)
	py := newInstance(t, globals{"log": []int{}, "step": 1}, coil.WithJournal(journal))
	generator := mustRun(t, py, "def add(n):\n log.append(n * step)\n return log\ndef g():\n for n in range(9): yield add(n)[-1]\nspare = g()\ng()")
	var add func(int) ([]int, error)
	must(t, errors.Join(py.Get("add", &add), py.Set("step", 10)))
	got, err := add(5)
	must(t, err)
	equal(t, got, []int{50})
	var numbers iter.Seq2[int, error]
	must(t, generator.Decode(&numbers))
	for n, err := range numbers {
		if must(t, err); n == 10 {
			break
		}
	}
	must(t, py.Get("spare", &got)) // which is undone
	equal(t, len(got), 9)
	must(t, py.Set("alias", mustRun(t, py, "log")))
	const check, want = "log, alias is log, step", "([50, 0, 10], True, 10)"
	shows(t, py, [2]string{check, want})

	py = newInstance(t, globals{"log": []int{}, "step": 1, "added": 3}, coil.WithJournal(journal))
	shows(t, py, [2]string{check, "coil: the journal holds earlier work: call Resume first"})
	resume(t, py)
	shows(t, py, [2]string{check, want}, [2]string{"added", "3"})
}

func TestAReplayThatDiffersIsAnError(t *testing.T) {
	journal := new(memoryJournal)
	library := func(source string) coil.Option {
		return coil.WithModules("/lib", fstest.MapFS{"m.py": {Data: []byte(source)}})
	}
	set := func(n int) globals { // a docstring is the one thing that is neither recorded nor checked
		return globals{"host": coil.Module{"__doc__": fmt.Sprint(n), "rate": max(n, 4), "f": func(int) {}, "g": func(int) {}}}
	}
	mustRun(t, newInstance(t, set(1), coil.WithJournal(journal), library("")), "import m\nn = int(host.__doc__)\nif n < 4: (host.f if n < 3 else host.g)(n)")
	records := len(journal.records)
	for want, py := range map[string]*coil.Instance{
		"call 1, of host.f(), has other arguments":                  newInstance(t, set(2), coil.WithJournal(journal), library("")),
		"call 1 is of host.g() where the journal has host.f()":      newInstance(t, set(3), coil.WithJournal(journal), library("")),
		"to the end of the run where the journal has a host call":   newInstance(t, set(4), coil.WithJournal(journal), library("")),
		"host.rate is not what it was Set to before":                newInstance(t, set(5), coil.WithJournal(journal), library("")),
		"the module /lib/m.py is not what was imported before":      newInstance(t, set(1), coil.WithJournal(journal), library("x = 1")),
		"it needs host, so Set that before Resume":                  newInstance(t, nil, coil.WithJournal(journal), library("")),
		"it was written with other arguments, environment, folders": newInstance(t, set(1), coil.WithJournal(journal), library(""), coil.WithEnv("A=1")),
	} {
		_, err := py.Resume(t.Context())
		wantError(t, err, want)
		wantIs(t, err, coil.ErrJournal)
		wantError(t, py.Get("m", new(any)), "call Resume first")
	}
	equal(t, len(journal.records), records)
}

func TestNoEffectFollowsAFailedAppend(t *testing.T) {
	for room := 1; room <= 5; room++ {
		s, journal := new(service), &memoryJournal{room: room}
		py := newInstance(t, s.tools(), coil.WithJournal(journal))
		_, err := tryRun(t.Context(), py, "double(double(1))")
		wantIs(t, err, errFull)
		equal(t, len(s.completed), room/2)
		journal.room = 0
		equal(t, resume(t, py).String(), "4")
		equal(t, len(slices.Compact(s.completed)), 2)
	}
}

func TestWhatAJournalCannotRecordIsRefused(t *testing.T) {
	py := newInstance(t, globals{
		"rows": func() iter.Seq[int] { return slices.Values([]int{1}) }, "maker": func() func() { return func() {} },
		"text": func() string { return strings.Repeat("x", 1<<20) },
		"take": func(f func() ([]int, error)) ([]int, error) { return f() },
	}, coil.WithJournal(new(memoryJournal)), memory(8<<20))
	shows(t, py,
		[2]string{"rows()", "TypeError: rows(): a journal cannot record a Go iterator: give a slice, or one page at a time"},
		[2]string{"maker()", "TypeError: maker(): a journal can record only data, and not a func or Methods"},
		[2]string{"take(lambda: iter([1]))", "RuntimeError: coil: result: with a journal, a call-back can only convert plain data, and not list_iterator"},
		[2]string{"while True: text()", "journal limit of 8388608 bytes exceeded"},
		[2]string{"take(lambda: [1])", "[1]"},
	)
	root, err := os.OpenRoot(t.TempDir())
	must(t, err)
	wantError(t, coil.New(coil.WithJournal(new(memoryJournal)), coil.WithWritableDir("/out", root)).Set("a", 1), "cannot record changes to the real folder /out")
	must(t, root.Close())
}

func TestSuspendAndCallIDWithoutAJournal(t *testing.T) {
	s := &service{pauses: true}
	py := newInstance(t, s.tools())
	_, err := tryRun(t.Context(), py, "ran = False\ntry: double(1)\nfinally: ran = True")
	wantIs(t, err, coil.ErrSuspend)
	s.pauses = false
	shows(t, py, [2]string{"ran, double(1), double(1)", "(False, 2, 2)"})
	equal(t, len(slices.Compact(s.completed)), 2)
	equal(t, coil.CallID(t.Context()), "")
}

// BenchmarkJournal compares making 10,000 instant host calls with replaying them.
func BenchmarkJournal(b *testing.B) {
	open := func(j coil.Journal) *coil.Instance {
		return newInstance(b, globals{"f": func(n int) int { return n }}, coil.WithJournal(j))
	}
	const source = "for n in range(10_000): f(n)"
	for name, create := range map[string]func() coil.Journal{
		"memory": func() coil.Journal { return new(memoryJournal) },
		"file":   func() coil.Journal { return openJournal(b, b.TempDir()+"/j") },
	} {
		var journal coil.Journal
		b.Run(name+"/make", func(b *testing.B) {
			for b.Loop() {
				journal = create()
				mustRun(b, open(journal), source)
			}
		})
		b.Run(name+"/replay", func(b *testing.B) {
			for b.Loop() {
				resume(b, open(journal))
			}
		})
	}
}
