package scripttest_test

import (
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/golden"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/scripttest"
	"github.com/coil/coil/internal/syntax"
)

var everyCut = flag.Bool("every-cut", false, "freeze each script after every statement of its top level, not just one")

var importLine = regexp.MustCompile(`(?m)^(?:from ([\w.]+) import|import ([\w., ]+))`)

// libraryImports returns a program that imports what a script does from the library, and binds no name.
func libraryImports(script scripttest.Script) (source string) {
	for _, line := range importLine.FindAllStringSubmatch(script.Source, -1) {
		for item := range strings.SplitSeq(line[1]+line[2], ",") {
			name, _, _ := strings.Cut(strings.TrimSpace(item), " ")
			top, _, _ := strings.Cut(name, ".")
			if beside, _ := filepath.Glob(filepath.Join(filepath.Dir(script.File), top+"*")); len(beside) == 0 || beside[0] == strings.TrimSuffix(script.File, "py")+"out" {
				source += fmt.Sprintf("try: __import__(%q)\nexcept ImportError: pass\n", name)
			}
		}
	}
	return source
}

func TestScriptsWithTheirImportsFromATemplate(t *testing.T) {
	scripttest.Each(t, func(t *testing.T, script scripttest.Script) {
		for i, mode := range scripttest.Modes {
			if i == 0 || *everyCut {
				mode.Template = libraryImports(script)
				script.Check(t, mode)
			}
		}
	})
}

// A half is an instance that has run the start of a script, or a copy of one.
type half struct {
	*coil.Instance
	out *strings.Builder
}

func (h half) run(t *testing.T, name, source string) string {
	program, err := coil.Compile(name, source)
	if err == nil {
		_, err = h.Run(t.Context(), program)
	}
	if fault, ok := errors.AsType[*coil.PanicError](err); ok {
		t.Fatalf("%v\n%s", fault, fault.Stack)
	}
	defer h.out.Reset()
	return fmt.Sprint(h.out.String(), err)
}

// The rest of a script finds in a copy every kind of object that its start can make. It must print there what it
// does in the instance that was frozen, however much that or an earlier copy has changed.
func TestACopyGoesOnAsItsOriginalDoes(t *testing.T) {
	scripttest.Each(t, func(t *testing.T, script scripttest.Script) {
		module, err := syntax.Parse(script.File, script.Source, syntax.Exec, meter.None{})
		if err != nil {
			t.Fatal(err)
		}
		chosen := len(module.Body)/3 + int(crc32.ChecksumIEEE([]byte(script.Source)))%(len(module.Body)/2+1)
		for i, statement := range module.Body {
			if i == chosen || *everyCut {
				checkCut(t, script, int(statement.Pos().EndLine))
			}
		}
	})
}

func checkCut(t *testing.T, script scripttest.Script, line int) {
	name, lines := filepath.Base(script.File), strings.SplitAfter(script.Source, "\n")
	start, rest := strings.Join(lines[:line], ""), strings.Repeat("\n", line)+strings.Join(lines[line:], "")
	out, clock := new(strings.Builder), coil.VirtualClock(time.Unix(1e9, 0).UTC())
	original := half{coil.New(coil.WithStdout(out), coil.WithClock(clock), coil.WithSeed(7), coil.WithArgs(name), coil.WithMemoryDir("/scratch"),
		coil.WithWorkingDir("/scratch"), coil.WithModules("/modules", os.DirFS(filepath.Dir(script.File)))), out}
	original.run(t, name, start)
	tmpl, err := original.Template()
	if _, refused := errors.AsType[*object.Refusal](err); refused {
		t.Logf("after line %d: %v", line, err)
		return
	} else if err != nil {
		t.Fatalf("after line %d: %v", line, err)
	}
	out.Reset()
	frozenAt := clock.Now()
	want := original.run(t, name, rest)
	for _, kind := range []string{"a copy", "a copy of a copy"} {
		py := tmpl.New(coil.WithClock(coil.VirtualClock(frozenAt)))
		if difference := golden.Diff(half{py, out}.run(t, name, rest), want); difference != "" {
			t.Fatalf("%s made after line %d, %s", kind, line, difference)
		}
		if tmpl, err = tmpl.New().Template(); err != nil {
			t.Fatal(err)
		}
	}
}
