package trace_test

import (
	"bytes"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/coil/coil/internal/golden"
	"github.com/coil/coil/internal/trace"
)

type browser struct {
	*testing.T
	ctx context.Context
}

func startBrowser(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH, so the page is not tested")
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(1280, 800), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	// Errors, and requests that the page's policy refuses, show in the console.
	messages, drained := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(drained)
		for message, err := range messages {
			if err != nil {
				return
			}
			t.Errorf("the console says: %s", message.Text)
		}
	}()
	t.Cleanup(func() { cancel(); <-drained })
	return ctx
}

// open traces a script and shows its page.
func open(t *testing.T, ctx context.Context, name, text string, maxSteps int) browser {
	var page bytes.Buffer
	record(t, text, trace.NewPage(&page, name, text, false), trace.Options{MaxSteps: maxSteps})
	file := filepath.Join(t.TempDir(), "trace.html")
	if err := os.WriteFile(file, page.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	b := browser{t, ctx}
	b.do(chromedp.Navigate((&url.URL{Scheme: "file", Path: filepath.ToSlash(file)}).String()))
	return b
}

func (b browser) do(action chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, action); err != nil {
		b.Fatal(err)
	}
}

func (b browser) click(id string) { b.do(chromedp.Click(chromedp.ID(id))) }

// expect checks a JavaScript expression, written as a string.
func (b browser) expect(expression, want string) {
	b.Helper()
	if got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")")); err != nil || got != want {
		b.Errorf("%s is %q (%v), want %q", expression, got, err, want)
	}
}

// expectText checks the texts of all the elements that match a selector, joined by commas.
func (b browser) expectText(selector, want string) {
	b.Helper()
	b.expect(fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent)", selector), want)
}

// arrowsTo lists the functions whose arrows, as drawn, join them to a box.
const arrowsTo = `(id => {
	const at = id => document.querySelector('[data-id="' + id + '"]').getBoundingClientRect();
	const touches = (path, length, r) => {
		const p = path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
		return p.x > r.left - 10 && p.x < r.right + 2 && p.y > r.top && p.y < r.bottom;
	};
	return [...document.querySelectorAll('.box.function')].filter(box => [...document.querySelectorAll('.arrow path')].some(
		path => touches(path, 0, at(box.dataset.id)) && touches(path, path.getTotalLength(), at(id)))).map(box => box.querySelector('b').textContent);
})`

const overlaps = `[...document.querySelectorAll('.box')].map(e => e.getBoundingClientRect()).filter((a, i, all) =>
	all.some((b, j) => i < j && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length`

func TestPage(t *testing.T) {
	ctx := startBrowser(t)

	t.Run("steps both ways", func(t *testing.T) {
		b := open(t, ctx, "counter.py", golden.Read(t, "testdata/counter.py"), 100)
		b.expectText("#position", "Step 1 of 14")
		b.click("forward")
		b.expectText("#says", "make_counter is called")
		b.do(chromedp.KeyEvent(kb.End))
		b.expectText("#output", "5\n")
		b.click("back")
		b.expectText("#says, #output", ",read returns 5")
		b.do(chromedp.KeyEvent(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowRight))
		b.expectText(".line.now", "        count += step")
		b.expectText(".changed.row", "count5")
		b.expectText("#lookups li:first-child", "count = 0 in cell 2, through the closure")
		b.click("first")
		b.click("over")
		b.expectText("#says", "<module> ran line 15")
		b.click("first")
		b.click("slider") // in its middle
		b.expect(`/^Step [78] of/.test(position.textContent)`, "true")
	})

	t.Run("two closures point at one cell", func(t *testing.T) {
		b := open(t, ctx, "counter.py", golden.Read(t, "testdata/counter.py"), 100)
		b.click("last")
		b.expectText(`[data-id="cell 2"] .row`, "count5")
		b.expect(arrowsTo+`("cell 2")`, "increment,read")
		b.expect(arrowsTo+`("cell 1")`, "increment")
		b.expectText(`[data-id="cell 2"] summary`, "sharedbecause increment rebinds count")
	})

	t.Run("text from the script is only text", func(t *testing.T) {
		const markup = "</script><img src=x onerror=alert(1)><!--{{data}}"
		b := open(t, ctx, markup, "text = '"+markup+"'\nprint(text)\nraise ValueError(text)\n", 100)
		b.click("last")
		b.expectText("#file", markup)
		b.expectText(".line:first-child", "text = '"+markup+"'")
		b.expectText(".globals .value", "'"+markup+"'")
		b.expectText("#output", markup+"\n")
		b.expect(`[document.scripts.length, document.images.length, ending.hidden, ending.className]`, "2,0,false,failed")
	})

	t.Run("a long run says that it is cut", func(t *testing.T) {
		b := open(t, ctx, "cut.py", golden.Read(t, "testdata/cut.py"), 5)
		b.click("last")
		b.expectText("#position, #ending:not([hidden])", "Step 5 of 5 (cut),The trace is cut after 5 steps: pass a larger --steps to see more.")
	})

	t.Run("dozens of objects, with cycles, do not overlap", func(t *testing.T) {
		b := open(t, ctx, "crowd.py", "def make(n):\n    def f(): return f, n\n    return f\nfs = [make([i]) for i in range(12)]\nfs.append(fs)\n", 100)
		b.click("last")
		b.expect(`document.querySelectorAll(".box").length`, "50")
		b.expect(overlaps, "0")
	})
}
