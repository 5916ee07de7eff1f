package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reeflective/readline"
	"github.com/reeflective/readline/inputrc"
	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/syntax"
)

const indentUnit = "    "

// editor is the library's line editor, with keys that know Python's blocks.
type editor struct {
	*readline.Shell
	builtin map[string]func() // the library's commands
}

// newEditor makes an editor. complete returns the word that text ends in, and the ways to finish it.
func newEditor(complete func(text string) (word string, matches []string)) *editor {
	e := &editor{Shell: readline.NewShell(inputrc.WithApp("coil"))}
	e.Prompt.Primary(e.prompt)
	e.Completer = func(line []rune, cursor int) readline.Completions {
		word, matches := complete(string(line[:cursor]))
		completions := readline.CompleteValues(matches...)
		completions.PREFIX = word
		return completions
	}
	for name, on := range map[string]bool{
		"enable-bracketed-paste": true, "convert-meta": false, "input-meta": true, "output-meta": true,
		"menu-complete-display-prefix": true, "echo-control-characters": false, "multiline-column": false,
		"cursor-position-probe": false, // see prompt
	} {
		_ = e.Config.Set(name, on) // it cannot fail
	}
	if home, err := os.UserHomeDir(); err == nil || os.Getenv("COIL_HISTORY") != "" {
		e.History.AddFromFile("history", cmp.Or(os.Getenv("COIL_HISTORY"), filepath.Join(home, ".coil_history")))
	}
	e.builtin = maps.Clone(e.Keymap.Commands())
	e.Keymap.Register(map[string]func(){"coil-enter": e.enter, "coil-tab": e.tab, "coil-backspace": e.backspace, "self-insert": e.insert})
	for key, command := range map[string]string{
		"\r": "coil-enter", "\n": "coil-enter", "\t": "coil-tab", "\x7f": "coil-backspace", "\b": "coil-backspace",
		string(inputrc.Enmeta('\r')): "accept-line",
		"\x1b[A":                     "up-line-or-history", "\x1bOA": "up-line-or-history", "\x1b[B": "down-line-or-history", "\x1bOB": "down-line-or-history",
	} {
		_ = errors.Join(e.Config.Bind("emacs", key, command, false), e.Config.Bind("vi-insert", key, command, false)) // nor can these
	}
	return e
}

// prompt first scrolls the screen, if need be, to make room for the entry and one more row. The library
// would ask the terminal where the cursor is; but it drops keys that arrive with the answer, and waits
// for ever if none comes.
func (e *editor) prompt() string {
	const prompt = ">>> "
	width, height, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil || width < 1 || height < 2 {
		return prompt
	}
	rows := 0
	for line := range strings.SplitSeq(string(*e.Line()), "\n") {
		rows += 1 + (len(prompt)+uniseg.StringWidth(line)+8*strings.Count(line, "\t"))/width
	}
	rows = min(rows, height-1)
	return fmt.Sprintf("%s\x1b[%dA%s", strings.Repeat("\v", rows), rows, prompt)
}

// read returns the next entry.
func (e *editor) read() (string, error) {
	defer e.Line().Set() // so that the next prompt makes no room for this one
	return e.Readline()
}

// around returns the entry's text on each side of the cursor.
func (e *editor) around() (before, after string) {
	line, at := *e.Line(), e.Cursor().Pos()
	return string(line[:at]), string(line[at:])
}

// insert corrects the library, which moves the cursor by a character's width on the screen.
func (e *editor) insert() {
	fromEnd := e.Line().Len() - e.Cursor().Pos()
	e.builtin["self-insert"]()
	e.Cursor().Set(e.Line().Len() - fromEnd)
}

func (e *editor) enter() {
	before, after := e.around()
	if e.Keymap.Local() == "isearch" || !strings.Contains(strings.TrimRight(after, " \n"), "\n") && !needsMore(before+after) {
		e.builtin["accept-line"]()
		return
	}
	indent := ""
	if e.Keys.Empty() { // otherwise this is pasted text, which brings its own
		indent = nextIndentation(before)
	}
	e.Cursor().InsertAt([]rune("\n" + indent)...)
}

func (e *editor) tab() {
	if before, _ := e.around(); strings.TrimSpace(lastLine(before)) == "" || !e.Keys.Empty() {
		e.Cursor().InsertAt([]rune(indentUnit)...)
		return
	}
	e.builtin["complete"]()
}

// backspace takes a whole level off the indentation.
func (e *editor) backspace() {
	before, _ := e.around()
	count := 1
	if line := lastLine(before); line != "" && strings.Trim(line, " ") == "" {
		count = (len(line)-1)%len(indentUnit) + 1
	}
	for range count {
		e.builtin["backward-delete-char"]()
	}
}

// needsMore reports whether Enter should add a line to an entry, not run it.
func needsMore(entry string) bool {
	if strings.HasPrefix(entry, ":") {
		return false
	}
	blank := strings.TrimSpace(lastLine(entry)) == ""
	source := dedent(entry)
	if blank {
		source += "\n"
	}
	if syntax.NeedsMore(source) {
		return true
	}
	// Of several statements, the last may be unfinished too.
	_, err := syntax.Parse("", source+"\n", syntax.Exec, meter.None{})
	fault, failed := errors.AsType[*syntax.Error](err)
	return !blank && failed && fault.Incomplete
}

// nextIndentation returns the indentation for the line that follows text.
func nextIndentation(text string) string {
	line := lastLine(text)
	indent, statement := indentation(line), strings.TrimSpace(line)
	if code, _, _ := strings.Cut(statement, " #"); !strings.ContainsAny(code, `'"`) {
		statement = strings.TrimSpace(code)
	}
	if strings.Count(text, `"""`)%2+strings.Count(text, "'''")%2 > 0 || statement == "" || statement[0] == '#' {
		return indent
	}
	if strings.IndexByte(":([{", statement[len(statement)-1]) >= 0 {
		return indent + indentUnit
	}
	first, _, _ := strings.Cut(statement, " ")
	if slices.Contains([]string{"return", "raise", "pass", "break", "continue"}, first) && !syntax.NeedsMore(statement) {
		return strings.TrimSuffix(indent, indentUnit)
	}
	return indent
}

func indentation(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }
