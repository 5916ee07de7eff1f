package lsp

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"go.lsp.dev/protocol"

	"github.com/coil/coil/internal/check"
)

// pause is how long the publisher lets edits gather before it checks them.
const pause = 100 * time.Millisecond

// A publisher keeps the client's diagnostics up to date with its documents.
type publisher struct {
	client
	wake chan struct{}

	mu    sync.Mutex
	open  map[string]*document // by path
	stale map[string]*document // those to be published; one that is not open is to be cleared

	checking sync.Mutex // held through a check, which may be long; taken before mu
	checker  *check.Checker
	buffers  map[string]*document // what the checker has been given

	complaint string // the last that the user was shown; it belongs to run
}

func newPublisher(c client, checker *check.Checker) *publisher {
	return &publisher{
		client: c, checker: checker, wake: make(chan struct{}, 1),
		open: map[string]*document{}, stale: map[string]*document{}, buffers: map[string]*document{},
	}
}

func (p *publisher) change(edit func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	edit()
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

func (p *publisher) update(d *document) { p.change(func() { p.open[d.path], p.stale[d.path] = d, d }) }

// refresh has every document checked again, since what they import may have changed.
func (p *publisher) refresh() { p.change(func() { maps.Copy(p.stale, p.open) }) }

func (p *publisher) close(d *document) {
	p.change(func() {
		maps.Copy(p.stale, p.open) // its unsaved text no longer stands for its file
		delete(p.open, d.path)
	})
}

func (p *publisher) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-p.wake:
		}
		time.Sleep(pause)
		p.mu.Lock()
		stale := p.stale
		p.stale = map[string]*document{}
		p.mu.Unlock()
		for _, path := range slices.Sorted(maps.Keys(stale)) {
			if ctx.Err() == nil {
				p.publish(ctx, stale[path])
			}
		}
	}
}

func (p *publisher) current(path string) *document {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.open[path]
}

func (p *publisher) publish(ctx context.Context, d *document) {
	params := &protocol.PublishDiagnosticsParams{URI: d.uri, Diagnostics: []protocol.Diagnostic{}}
	if p.current(d.path) != nil {
		findings, err := p.check(d)
		d.findings.Store(&findings)
		if err != nil && err.Error() != p.complaint { // as of faulty settings, which every keystroke would meet again
			p.complaint = err.Error()
			p.notify(ctx, protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: "coil: " + p.complaint})
		}
		if p.current(d.path) != d { // what followed it is stale in turn
			return
		}
		params.Version = protocol.NewOptional(d.version)
		for _, f := range findings {
			params.Diagnostics = append(params.Diagnostics, d.diagnostic(f))
		}
	}
	p.notify(ctx, protocol.MethodTextDocumentPublishDiagnostics, params)
}

// findings returns those of d's last check, or else checks it. Some editors ask at every move of the cursor.
func (p *publisher) findings(d *document) []check.Finding {
	if last := d.findings.Load(); last != nil {
		return *last
	}
	findings, _ := p.check(d) // publish will meet the error too
	return findings
}

// check checks d among the other open documents. The findings of a broken text are its first syntax error, and then
// what is found on the sound lines once it is mended. They may come with an error.
func (p *publisher) check(d *document) ([]check.Finding, error) {
	p.checking.Lock()
	defer p.checking.Unlock()
	return recovering(func() (findings []check.Finding, err error) {
		p.syncBuffers(d)
		m := d.mended()
		if m.plan == nil || len(m.guessed) > 0 {
			p.checker.SetBuffer(d.path, strings.Join(d.lines, "\n"))
			findings, err = p.checker.CheckBuffer(d.path, d.root)
			p.checker.SetBuffer(d.path, m.text)
		}
		if m.plan == nil {
			return findings, err
		}
		rest, err := p.checker.CheckBuffer(d.path, d.root)
		return append(findings, onSoundLines(rest, m.guessed)...), err
	})
}

// syncBuffers gives the checker the mended text of each open document, with d in place of any other version of it.
func (p *publisher) syncBuffers(d *document) {
	p.mu.Lock()
	open := maps.Clone(p.open)
	p.mu.Unlock()
	open[d.path] = d
	for path := range p.buffers {
		if open[path] == nil {
			p.checker.CloseBuffer(path)
			delete(p.buffers, path)
		}
	}
	for path, d := range open {
		if p.buffers[path] != d {
			p.buffers[path] = d // first, so that a text whose analysis panics does not spoil every later check
			p.checker.SetBuffer(path, d.mended().text)
		}
	}
}

// onSoundLines drops the findings that start on a guessed line, and the fixes that would edit one.
func onSoundLines(findings []check.Finding, guessed map[int]bool) []check.Finding {
	findings = slices.DeleteFunc(findings, func(f check.Finding) bool { return guessed[f.Line] })
	editsGuess := func(e check.Edit) bool {
		for line := range guessed {
			if e.Start.Line <= line && line <= e.End.Line {
				return true
			}
		}
		return false
	}
	for i, f := range findings {
		findings[i].QuickFixes = slices.DeleteFunc(f.QuickFixes, func(q check.QuickFix) bool { return slices.ContainsFunc(q.Edits, editsGuess) })
	}
	return findings
}

func (d *document) diagnostic(f check.Finding) protocol.Diagnostic {
	severity, message := protocol.DiagnosticSeverityWarning, f.Message
	switch f.Code {
	case check.SyntaxError, check.NoCapture, check.NoEscape: // the file does not compile
		severity = protocol.DiagnosticSeverityError
	case check.UnavailableImport: // it may be meant for another Python
		severity = protocol.DiagnosticSeverityInformation
	}
	if f.Fix != "" {
		message += "\nfix: " + f.Fix
	}
	return protocol.Diagnostic{
		Range: d.rangeToClient(f.Position, f.End), Severity: severity,
		Code: protocol.String(f.Code), Source: protocol.NewOptional("coil"), Message: protocol.String(message),
	}
}
