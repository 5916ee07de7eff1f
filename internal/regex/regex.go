// Package regex parses and matches Python's regular expressions.
//
// A pattern is parsed to a tree, then laid out as instructions for a backtracking matcher that works on the
// subject's own bytes: every position is a byte offset. A text subject is UTF-8 in which a lone surrogate has its
// 3-byte form; a bytes subject has one character a byte.
//
// Invariants: the matcher never recurses, its stack is reserved from a meter before it grows, and it reports its
// work to that meter every few thousand steps. The parser recurses only to maxNesting. A Regexp never changes
// after Compile, so instances may share it.
package regex

import (
	"errors"
	"fmt"

	"github.com/coil/coil/internal/algo/meter"
)

// Flags holds the bits of Python's re.RegexFlag. Unknown bits are kept and ignored.
type Flags int

// The flags. Locale always means the C locale, which is ASCII.
const (
	IgnoreCase Flags = 2
	Locale     Flags = 4
	Multiline  Flags = 8
	DotAll     Flags = 16
	Unicode    Flags = 32
	Verbose    Flags = 64
	Debug      Flags = 128
	ASCII      Flags = 256

	alphabetFlags = ASCII | Locale | Unicode
)

// Errors that Python reports with a class other than re.PatternError.
var (
	ErrTooDeep        = errors.New("maximum recursion depth exceeded while parsing a regular expression")
	ErrRepeatTooLarge = errors.New("the repetition number is too large")
)

// An Error is a fault in a pattern or a template.
type Error struct {
	Msg string
	Pos int // in characters; -1 if the fault has no one place
}

func (e *Error) Error() string {
	if e.Pos < 0 {
		return e.Msg
	}
	return fmt.Sprintf("%s at position %d", e.Msg, e.Pos)
}

// A FlagError is a set of flags that cannot go together, or with this kind of pattern.
type FlagError string

func (e FlagError) Error() string { return string(e) }

// A Name is the name of a capturing group.
type Name struct {
	Name  string
	Group int
}

// A Regexp is a compiled pattern. Its fields are read-only.
type Regexp struct {
	Flags    Flags    // as given, plus those set inline and the implied Unicode
	Groups   int      // capturing groups, not counting the whole match
	Names    []Name   // in source order
	Warnings []string // constructs whose meaning Python may change

	text      bool // the pattern and its subjects are text, not bytes
	groupOf   map[string]int
	code      []inst
	registers int
	minWidth  int
	width     width
	start     startPlan
}

// Compile parses a text pattern, or a bytes pattern if text is false.
func Compile(m meter.Meter, pattern string, text bool, flags Flags) (*Regexp, error) {
	if err := m.Reserve(len(pattern) * bytesPerPatternByte); err != nil {
		return nil, err
	}
	re := &Regexp{Flags: flags, text: text}
	tree, err := parse(m, re, pattern)
	if err != nil {
		return nil, err
	}
	re.width = tree.width
	if err := generate(m, re, tree); err != nil {
		return nil, err
	}
	return re, nil
}

// bytesPerPatternByte covers the tree and the code; character sets are reserved as they are made.
const bytesPerPatternByte = 256

// Group returns the number of the group with the given name.
func (re *Regexp) Group(name string) (int, bool) {
	group, ok := re.groupOf[name]
	return group, ok
}

// MayMatchAt reports whether a match could begin at that offset, going by its first byte alone.
// A lexer tries many patterns at each place, and this turns most of them away.
func (re *Regexp) MayMatchAt(subject string, pos int) bool {
	return allows(re.start.first, subject, pos)
}

// Lengths returns the least and the most characters that a match consumes, if there is a most.
func (re *Regexp) Lengths() (least, most int64, bounded bool) {
	return re.width.lo, re.width.hi, re.width.hi < unbounded
}

// Size estimates the bytes that re keeps alive.
func (re *Regexp) Size() int { return 512 + len(re.code)*bytesPerPatternByte }

// settleFlags checks the pattern's global flags and adds the implied alphabet.
func (re *Regexp) settleFlags() error {
	has := func(f Flags) bool { return re.Flags&f == f }
	switch {
	case re.text && has(Locale):
		return FlagError("cannot use LOCALE flag with a str pattern")
	case re.text && has(ASCII|Unicode):
		return FlagError("ASCII and UNICODE flags are incompatible")
	case !re.text && has(Unicode):
		return FlagError("cannot use UNICODE flag with a bytes pattern")
	case has(ASCII | Locale):
		return FlagError("ASCII and LOCALE flags are incompatible")
	case re.text && !has(ASCII):
		re.Flags |= Unicode
	}
	return nil
}
