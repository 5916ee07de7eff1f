// Package docstring has a line of documentation for native classes, functions and methods. The table
// is read when a script first asks for a __doc__, so it costs nothing at start-up.
package docstring

import (
	_ "embed" // for the table
	"strings"
	"sync"
)

// Each line of the table is "name<tab>text", where a name is "module.function", "module.Class",
// "Class.member", or "*.member" for what means the same in every class. The name of a class is
// followed by its signature if it has one that inspect can show.
//
//go:embed table.txt
var table string

type entry struct{ signature, text string }

var entries = sync.OnceValue(func() map[string]entry {
	all := map[string]entry{}
	for line := range strings.Lines(table) {
		head, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
		name, _, _ := strings.Cut(head, "(")
		all[name] = entry{head[len(name):], text}
	}
	return all
})

// Global returns the text for a function or class of a module, or "".
func Global(module, name string) string { return entries()[module+"."+name].text }

// Signature returns the parameters of a class, in parentheses, or "".
func Signature(module, class string) string { return entries()[module+"."+class].signature }

// Member returns the text for a method or attribute of a class, or "". A plain name such as "split"
// has its common meaning only in a builtin class; a special method has it everywhere.
func Member(module, class, name string) string {
	if own, ok := entries()[class+"."+name]; ok || module != "builtins" && !strings.HasPrefix(name, "__") {
		return own.text
	}
	return entries()["*."+name].text
}
