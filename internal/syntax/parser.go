package syntax

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/coil/coil/internal/algo/meter"
)

// Source past one of these limits is refused with a SyntaxError.
const (
	// MaxSourceSize is the size of the largest source, in bytes.
	MaxSourceSize = 16 << 20
	// MaxDepth bounds the depth of a tree. Each link of a chain (a+b+c, a.b.c, elif) counts one,
	// as does each for clause and with item; a lambda counts five.
	MaxDepth = 6000

	maxBrackets      = 200
	maxIndents       = 100
	maxFormatStrings = 150 // f-strings within one another
	maxFields        = 3   // replacement fields within format specs
	maxDecimalDigits = 4300
)

// bytesPerToken is what a token is charged: itself and about one node.
const bytesPerToken = 80

// Parse parses text, which Decode makes of a file's bytes. Its error is an *Error, or the meter's.
func Parse(filename, src string, mode Mode, m meter.Meter) (*Module, error) {
	return new(Arena).Parse(filename, src, mode, m)
}

// Parse is the function Parse, for a tree that lasts until Reset.
func (a *Arena) Parse(filename, src string, mode Mode, m meter.Meter) (*Module, error) {
	mod := &Module{Mode: mode, Filename: filename}
	if len(src) > MaxSourceSize {
		return nil, mod.tooLarge()
	}
	if err := m.Reserve(len(src)); err != nil {
		return nil, err
	}
	mod.Source = unifyLineEnds(strings.TrimPrefix(src, byteOrderMark))
	mod.Size = len(mod.Source)
	if err := mod.checkText(); err != nil {
		return nil, err
	}
	p := a.newParser(mod.Source, m)
	if err := p.run(mod, func() { p.module(mod) }); err != nil {
		return nil, err
	}
	return mod, nil
}

// NeedsMore reports whether a REPL should read another line before it runs src, the lines typed so
// far with "\n" between them. An empty line ends a compound statement.
func NeedsMore(src string) bool {
	mod, err := Parse("", src+"\n", Single, meter.None{})
	endsBlank := strings.TrimSpace(src[strings.LastIndexByte(src, '\n')+1:]) == ""
	if e := (*Error)(nil); errors.As(err, &e) {
		return e.Incomplete && (e.inToken || !endsBlank)
	}
	if endsBlank || len(mod.Body) == 0 {
		return false
	}
	switch mod.Body[0].(type) {
	case *FunctionDef, *ClassDef, *If, *For, *While, *With, *Try, *Match:
		return true
	}
	return false
}

// A parser descends recursively and leaves by panic at the first error. It backtracks only over
// the head of a with statement and, once it knows that there is an error, to word it.
type parser struct {
	lexer
	meter meter.Meter
	state

	guessing bool // inside a guess, which makes no further guess: that keeps parsing linear
	exprs    []Expr
	stmts    []Stmt
	nodes    *Arena

	functions  int     // how many defs are open
	excerpt    Excerpt // of the outermost
	excerpts   map[*FunctionDef]Excerpt
	misleading bool // see Module.Excerpts
}

func (a *Arena) newParser(src string, m meter.Meter) *parser {
	if !strings.HasSuffix(src, "\n") {
		src += "\n"
	}
	return &parser{
		lexer: lexer{src: src, line: 1, toks: a.tokens[:0], indents: a.indents[:0], brackets: a.brackets[:0]},
		nodes: a, exprs: a.exprs[:0], stmts: a.stmts[:0], meter: m, state: state{index: -1},
	}
}

// state is what backtracking restores.
type state struct {
	tok   token // toks[index]
	index int
	last  Span // of the last token consumed, layout aside

	letter     byte  // of the f-string or t-string being parsed
	fieldLevel uint8 // the bracket level of its replacement field, or 0

	depth   int // of the node being parsed
	deepest int // the depth reached by the operand being parsed, and raised as operators wrap it
}

// An abort carries an error that no backtracking undoes: a limit's.
type abort struct{ err error }

func (p *parser) run(mod *Module, parse func()) (err error) {
	defer func() {
		p.nodes.tokens = p.toks
		switch r := recover().(type) {
		case nil:
		case abort:
			err = r.err
		default:
			panic(r)
		}
		if e, ok := err.(*Error); ok {
			mod.locate(e)
		}
	}()
	if e := p.attempt(parse); e != nil {
		return p.keywordTypo(p.bestError(e), mod.Mode)
	}
	return nil
}

func (p *parser) module(mod *Module) {
	p.advance()
	switch mod.Mode {
	case Exec:
		mod.Body = p.statements(tEOF)
	case Eval:
		mod.Body = []Stmt{p.evalInput()}
	case Single:
		if p.tok.kind != tEOF {
			p.statement()
		}
		mod.Body = p.stmts
		if p.tok.kind != tEOF {
			p.errorAt(p.last, "multiple statements found while compiling a single statement")
		}
	}
	mod.Span = Span{Line: 1}.To(p.tok.Span)
	mod.Comments = p.comments
	if !p.misleading {
		mod.Excerpts = p.excerpts
	}
}

func (p *parser) evalInput() Stmt {
	start := p.tok.Span
	value := p.tupleOf((*parser).expression)
	p.accept(tNewline)
	p.expect(tEOF)
	return &ExprStmt{p.since(start), value}
}

// attempt runs parse and returns its syntax error.
func (p *parser) attempt(parse func()) (err *Error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			err = r
		default:
			panic(r)
		}
	}()
	parse()
	return nil
}

// guess reports whether parse succeeds from here, and where it ends. It consumes nothing.
func (p *parser) guess(parse func()) (end Span, ok bool) {
	if p.guessing {
		return Span{}, false
	}
	saved, exprs := p.state, len(p.exprs)
	p.guessing = true
	err := p.attempt(parse)
	end = p.last
	p.guessing, p.state, p.exprs = false, saved, p.exprs[:exprs]
	return end, err == nil
}

// bestError prefers a fault in the tokens of the remaining source, which is the likelier cause.
func (p *parser) bestError(e *Error) *Error {
	if e.Kind != SyntaxError && strings.HasPrefix(e.Msg, "unexpected") {
		return e
	}
	if p.err != nil && p.err.inToken { // a guess ran into it
		return p.err
	}
	line := p.tok.Line
	for !p.done {
		p.toks, p.comments = p.toks[:0], nil
		p.scan()
		p.charge(p.meter.Spend(batch))
	}
	if p.err != nil && p.decisive {
		return p.err
	}
	if n := len(p.brackets); n > 0 && len(p.formats) == 0 && p.brackets[n-1].Line < line {
		return &Error{Span: p.brackets[n-1].Span, Msg: fmt.Sprintf("'%c' was never closed", p.brackets[n-1].char)}
	}
	return e
}

func (p *parser) charge(err error) {
	if err != nil {
		panic(abort{err})
	}
}

// advance consumes the current token.
func (p *parser) advance() {
	if p.tok.kind > tDedent {
		p.last = p.tok.Span
	}
	p.index++
	for p.index == len(p.toks) {
		p.refill()
	}
	p.tok = p.toks[p.index]
	if p.tok.kind == tError {
		p.err.inToken = true
		panic(p.err)
	}
}

func (p *parser) refill() {
	before, comments := len(p.toks), len(p.comments)
	p.scan()
	added := len(p.toks) - before + len(p.comments) - comments
	p.charge(p.meter.Spend(batch))
	p.charge(p.meter.Reserve(added * bytesPerToken))
}

// forget drops the tokens already consumed. Nothing backtracks past the start of a statement.
func (p *parser) forget() {
	if p.index > 128 && p.index > len(p.toks)/2 {
		p.toks = p.toks[:copy(p.toks, p.toks[p.index:])]
		p.index = 0
	}
}

// peek returns the token n places after the current one.
func (p *parser) peek(n int) *token {
	for p.index+n >= len(p.toks) {
		p.refill()
	}
	return &p.toks[p.index+n]
}

func (p *parser) accept(kind tokenKind) bool {
	if p.tok.kind != kind {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(kind tokenKind) {
	if !p.accept(kind) {
		p.invalid()
	}
}

func (p *parser) text(t *token) string { return p.src[t.start:t.end] }

func (p *parser) atWord(word string) bool { return p.tok.kind == tName && p.text(&p.tok) == word }

func (p *parser) identifier() string {
	if p.tok.kind != tName {
		p.invalid()
	}
	name := p.text(&p.tok)
	if p.tok.nonASCII {
		name = norm.NFKC.String(name)
		p.misleading = p.misleading || name != p.text(&p.tok)
		if name == "True" || name == "False" || name == "None" {
			p.errorHere("identifier field can't represent '%s' constant", name)
		}
	}
	p.advance()
	return name
}

// since returns the span from start to the last token consumed.
func (p *parser) since(start Span) Span { return start.To(p.last) }

// descend goes levels deeper into the tree; the caller restores depth.
func (p *parser) descend(levels int) {
	if p.depth += levels; p.depth > MaxDepth {
		p.tooDeep()
	}
}

// wrap notes that the operand just parsed becomes the child of a new node.
func (p *parser) wrap() {
	if p.deepest++; p.deepest > MaxDepth {
		p.tooDeep()
	}
}

func (p *parser) tooDeep() {
	panic(abort{&Error{Span: p.tok.Span, Msg: fmt.Sprintf("source is too deeply nested: the limit is %d levels", MaxDepth)}})
}

func (p *parser) errorAt(at Span, format string, args ...any) {
	panic(p.newError(at, format, args...))
}

func (p *parser) errorHere(format string, args ...any) { p.errorAt(p.tok.Span, format, args...) }

func (p *parser) newError(at Span, format string, args ...any) *Error {
	atEnd := p.tok.kind == tEOF || p.tok.kind == tDedent && int(p.tok.start) == len(p.src)
	return &Error{Span: at, Msg: fmt.Sprintf(format, args...), Incomplete: atEnd}
}

// invalid reports the current token, when there is nothing better to say.
func (p *parser) invalid() {
	e := p.newError(p.tok.Span, invalidSyntax)
	switch p.tok.kind {
	case tIndent:
		e.Kind, e.Msg, e.Col = IndentationError, "unexpected indent", e.EndCol-1
	case tDedent:
		e.Kind, e.Msg = IndentationError, "unexpected unindent"
	case tUnknown:
		if p.text(&p.tok) == "<>" {
			e.Msg += ".  Maybe you meant '!=' instead of '<>'?"
		}
	}
	panic(e)
}
