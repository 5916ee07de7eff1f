// Package golden reads the data files of tests, and compares results with them.
package golden

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// Read returns the text of a file.
func Read(t testing.TB, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Glob returns the files that match a pattern, and fails if there are none.
func Glob(t testing.TB, pattern string) []string {
	t.Helper()
	files, err := filepath.Glob(pattern)
	if err != nil || len(files) == 0 {
		t.Fatalf("no file matches %s (%v)", pattern, err)
	}
	return files
}

// Check fails unless file holds got. Under -update it writes got there first.
func Check(t testing.TB, file, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if difference := Diff(got, Read(t, file)); difference != "" {
		t.Errorf("%s is out of date; run with -update and read the diff. First at %s", file, difference)
	}
}

// Diff shows where two texts first differ, or returns "" if they are the same.
func Diff(got, want string) string {
	if got == want {
		return ""
	}
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	const context = 200 // bytes shown on each side of the difference
	start := max(strings.LastIndexByte(got[:at], '\n')+1, at-context)
	excerpt := func(text string) string {
		line, _, ended := strings.Cut(text[start:], "\n")
		if !ended {
			line += "(end)"
		}
		return line[:min(len(line), at-start+context)]
	}
	return fmt.Sprintf("line %d:\n got: %s\nwant: %s", 1+strings.Count(got[:at], "\n"), excerpt(got), excerpt(want))
}
