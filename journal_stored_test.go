package coil_test

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coil/coil"
)

var (
	kills        = flag.Int("kills", 20, "how often to kill a journaled process")
	replayed     = flag.String("replay", "testdata/programs", "a folder of scripts, each with its .out, to replay")
	keepJournals = flag.String("keep-journals", "", "write this release's journals to testdata/journals, with this prefix")
)

func openJournal(t testing.TB, path string) *coil.JournalFile {
	t.Helper()
	j, err := coil.OpenJournal(path)
	must(t, err)
	t.Cleanup(func() { _ = j.Close() }) // the test may have closed it
	return j
}

func recordsIn(path string, data []byte) (records []string, err error) {
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return nil, err
	}
	j, err := coil.OpenJournal(path)
	if err != nil {
		return nil, err
	}
	for record, failed := range j.Records() {
		records, err = append(records, string(record)), failed
	}
	return records, errors.Join(err, j.Close())
}

func TestAJournalFileDropsATornEndAndRefusesDamage(t *testing.T) {
	path := filepath.Join(t.TempDir(), "j")
	j := openJournal(t, path)
	must(t, errors.Join(j.Append(0, []byte("one")), j.Append(1, []byte("two"))))
	wantError(t, j.Append(1, []byte("late")), "another instance")
	_, err := coil.OpenJournal(path)
	wantError(t, err, "open elsewhere")
	must(t, j.Close())
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Error(info.Mode(), err)
	}
	whole, err := os.ReadFile(path)
	must(t, err)
	const magic, each = 15, 15
	for size := range len(whole) + 1 {
		records, err := recordsIn(path, whole[:size])
		must(t, err)
		equal(t, len(records), max(size-magic, 0)/each)
	}
	records, err := recordsIn(path, append(slices.Clone(whole), make([]byte, 100)...))
	must(t, err)
	equal(t, records, []string{"one", "two"})
	for at := range magic + each + 8 { // past that, it is the last record that is wrong
		damaged := slices.Clone(whole)
		damaged[at] ^= 2
		_, err := recordsIn(path, damaged)
		wantIs(t, err, coil.ErrJournal)
	}
	_, err = recordsIn(path, []byte("coil journal 2\n"))
	wantError(t, err, "newer format")
}

func TestDamagedRecordsAreErrorsAndNoPanics(t *testing.T) {
	set := globals{"data": func() []any { return everyKind(t) }, "apply": new(service).tools()["apply"]}
	whole := new(memoryJournal)
	mustRun(t, newInstance(t, set, coil.WithJournal(whole)), "data(), apply(abs, 1)")
	try := func(records [][]byte) error {
		_, err := newInstance(t, set, coil.WithJournal(&memoryJournal{records: records})).Resume(t.Context())
		return err
	}
	wantError(t, try(slices.Delete(slices.Clone(whole.records), 1, 2)), "record 1 is missing or out of place")
	wantError(t, try([][]byte{{0, 'H', 1, 2}}), "newer format 2")
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		records, i := slices.Clone(whole.records), random.IntN(len(whole.records))
		records[i] = slices.Clone(records[i])
		records[i][random.IntN(len(records[i]))] = byte(random.Uint32())
		if e, ok := errors.AsType[*coil.PanicError](try(records)); ok {
			t.Fatalf("%v\n%s", e, e.Stack)
		}
	}
}

// TestJournalsOfEveryReleaseResume opens what earlier releases wrote. Never change or remove one of those
// files; add this release's with -keep-journals.
func TestJournalsOfEveryReleaseResume(t *testing.T) {
	open := func(s *service, path string) (*coil.Instance, *coil.JournalFile) {
		j, set := openJournal(t, path), inputTools(s)
		set["data"] = func() []any { return everyKind(t) }
		options := append(inputOptions(j, "first"), coil.WithMemoryDir("/tmp"))
		if strings.Contains(filepath.Base(path), "template") {
			return template(t, "import random, time\nprepared = [1]", set).New(options...), j
		}
		return newInstance(t, set, options...), j
	}
	finish := func(path string) string {
		data, err := os.ReadFile(path)
		must(t, err)
		duplicate := filepath.Join(t.TempDir(), filepath.Base(path))
		must(t, os.WriteFile(duplicate, data, 0o600))
		py, _ := open(new(service), duplicate)
		return resume(t, py).String() + "\n" + mustRun(t, py, "kept").String() + "\n"
	}
	if *keepJournals != "" {
		sources := map[string]string{"inputs": everyInput, "template": "prepared += [random.random(), time.monotonic(), double(1), double(2), double(3)]\nprepared"}
		for name, c := range pausingPlaces {
			sources[strings.ReplaceAll(name, " ", "-")] = c[0]
		}
		for name, source := range sources {
			path := "testdata/journals/" + *keepJournals + "-" + name
			py, j := open(&service{pauses: true}, path+".journal")
			must(t, py.Set("given", []int{1}))
			var add func(string) error
			must(t, mustRun(t, py, "kept = data() + given\nkept.append").Decode(&add))
			for item, err := range mustRun(t, py, "'ab'").All(t.Context()) {
				must(t, errors.Join(err, add(item.String())))
			}
			_, err := tryRun(within(t, 10*time.Millisecond), py, "kept.clear()\nwhile True: pass")
			wantLimit(t, err, "time")
			_, err = tryRun(t.Context(), py, source)
			if wantIs(t, err, coil.ErrSuspend); name != "inputs" {
				_, _ = py.Resume(t.Context()) // it pauses again, further on
			}
			must(t, j.Close())
			must(t, os.WriteFile(path+".want", []byte(finish(path+".journal")), 0o644))
		}
	}
	paths, _ := filepath.Glob("testdata/journals/*.journal")
	if len(paths) == 0 {
		t.Fatal("there are no journals")
	}
	for _, path := range paths {
		want, err := os.ReadFile(strings.TrimSuffix(path, "journal") + "want")
		must(t, err)
		equal(t, finish(path), string(want))
	}
}

func TestScriptsReplayInTheOtherTier(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(*replayed, "*.py"))
	if len(paths) == 0 {
		t.Fatal("there are no scripts")
	}
	for i, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source, err := os.ReadFile(path)
			want, failed := os.ReadFile(strings.TrimSuffix(path, "py") + "out")
			must(t, errors.Join(err, failed))
			journal, tiers := new(memoryJournal), []coil.Option{nil, coil.WithoutJIT()}
			open := func(side int) *coil.Instance {
				return coil.New(coil.WithJournal(journal), tiers[side%2], coil.WithMemoryDir("/tmp"), coil.WithClock(coil.VirtualClock(time.Unix(1e9, 0))))
			}
			py := open(i)
			mustRun(t, py, "import io, sys\nsys.stdout = io.StringIO()")
			mustRun(t, py, string(source))
			py = open(i + 1)
			resume(t, py)
			var got string
			must(t, mustRun(t, py, "__import__('sys').stdout.getvalue()").Decode(&got))
			equal(t, got, string(want))
		})
	}
}

const killedScript = `
import asyncio, random, time
from concurrent.futures import ThreadPoolExecutor
total = 0
for n in range(3):
    drawn = f'{random.random()} {time.time()}'
    assert effect(drawn) == drawn
    total += sum(map(int, await asyncio.gather(*[later(str(n + k)) for k in range(3)])))
    with ThreadPoolExecutor(2) as pool:
        total += sum(map(int, sorted(pool.map(effect, '12'), key=effect)))
total`

// TestKilledChild is the process that TestAKilledProcessResumes kills. Its effects are lines of output.
func TestKilledChild(t *testing.T) {
	path := os.Getenv("COIL_TEST_JOURNAL")
	if path == "" {
		t.Skip("only another test runs this")
	}
	effect := func(ctx context.Context, text string) string {
		fmt.Println("effect", coil.CallID(ctx), text)
		time.Sleep(200 * time.Microsecond)
		return text
	}
	py := newInstance(t, globals{"effect": effect, "later": coil.Async(effect)}, coil.WithJournal(openJournal(t, path)))
	v := resume(t, py)
	if v.IsNone() {
		v = mustRun(t, py, killedScript)
	}
	fmt.Println("result", v)
}

func TestAKilledProcessResumes(t *testing.T) {
	const effects = 3 * (1 + 3 + 4)
	random := rand.New(rand.NewPCG(3, 4))
	for killed := 0; killed < *kills; {
		path, made, result := filepath.Join(t.TempDir(), "j"), map[string]string{}, ""
		for result == "" {
			child := exec.CommandContext(within(t, time.Minute), os.Args[0], "-test.run=^TestKilledChild$")
			child.Env = append(os.Environ(), "COIL_TEST_JOURNAL="+path)
			out, err := child.StdoutPipe()
			must(t, errors.Join(err, child.Start()))
			// The moment is a little after some line, or after the start, so that it suits any machine.
			after, delay, output, again := random.IntN(8), time.Duration(random.IntN(1500))*time.Microsecond, "", 0
			for lines := bufio.NewScanner(out); ; after-- {
				if after == 0 {
					time.Sleep(delay)
					_ = child.Process.Kill() // it may have ended
				}
				if !lines.Scan() {
					break
				}
				output += lines.Text() + "\n"
				switch words := strings.SplitN(lines.Text(), " ", 3); words[0] {
				case "result":
					result = words[1]
				case "effect":
					if before, ok := made[words[1]]; ok {
						equal(t, words[2], before)
						again++
					}
					made[words[1]] = words[2]
				}
			}
			if err := child.Wait(); strings.Contains(output, "FAIL") || err != nil && after > 0 || again > 3 { // only a gather's calls are open at once
				t.Fatal(err, output)
			} else if err != nil {
				killed++
			}
		}
		equal(t, result, "27")
		equal(t, len(made), effects)
	}
}
