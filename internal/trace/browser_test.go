package trace_test

import (
	"bytes"
	"context"
	_ "embed" // so that the test's result is not cached across changes of the script
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/coil/coil/internal/golden"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/report"
	"github.com/coil/coil/internal/trace"
)

//go:embed testdata/pages/page_test.js
var pageTest string

// writePage traces a script as the command does, with the report of its failure.
func writePage(t *testing.T, file, name, text string, maxSteps int) {
	var page bytes.Buffer
	view := trace.NewPage(&page, name, text, false)
	recorder, err := trace.New(name, text, view, trace.Options{MaxSteps: maxSteps})
	if err != nil {
		t.Fatal(err)
	}
	py := newInterpreter(io.Discard)
	failure := py.Do(t.Context(), func(thread *object.Thread) error {
		_, err := py.Exec(recorder.Attach(py.VM))
		if raised, ok := err.(*object.Exception); ok {
			_, _ = io.WriteString(recorder.Stderr(), report.Format(thread, raised))
		}
		return err
	})
	if err := view.End(recorder.Ending(failure)); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, page.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

// TestPage writes the pages that testdata/pages/page_test.js opens, and runs that in each browser.
func TestPage(t *testing.T) {
	if os.Getenv("NODE_PATH") == "" || exec.Command("node", "-e", "require.resolve('puppeteer-core')").Run() != nil {
		t.Skip("Node.js does not find puppeteer-core on NODE_PATH, so the page is not tested")
	}
	dir := t.TempDir()
	const markup = "</script><img src=x onerror=alert(1)><!--{{data}}"
	writePage(t, filepath.Join(dir, "markup.html"), markup, "text = '"+markup+"'\nprint(text)\nraise ValueError(text)\n", 100)
	writePage(t, filepath.Join(dir, "cut.html"), "cut.py", "for n in range(9):\n    print(n)\n", 4)
	for _, path := range append(golden.Glob(t, "testdata/pages/*.py"), "testdata/counter.py", "testdata/gather.py", "testdata/threads.py") {
		name := filepath.Base(path)
		writePage(t, filepath.Join(dir, name[:len(name)-len(".py")]+".html"), name, golden.Read(t, path), 1000)
	}
	script := filepath.Join(dir, "page_test.js")
	if err := os.WriteFile(script, []byte(pageTest), 0o644); err != nil {
		t.Fatal(err)
	}

	for browser, programs := range map[string][]string{"chrome": {"chromium"}, "firefox": {"firefox-esr", "firefox"}} {
		t.Run(browser, func(t *testing.T) {
			for _, program := range programs {
				if path, err := exec.LookPath(program); err == nil {
					ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
					defer cancel()
					node := exec.CommandContext(ctx, "node", "--test-reporter=spec", script, browser, path)
					node.Cancel = func() error { return node.Process.Signal(os.Interrupt) } // on which it closes the browser
					node.WaitDelay = 10 * time.Second
					out, err := node.CombinedOutput()
					if t.Log(string(out)); err != nil {
						t.Error(err)
					}
					return
				}
			}
			t.Skipf("%s is not on PATH", programs[0])
		})
	}
}
