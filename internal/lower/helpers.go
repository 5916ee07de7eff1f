package lower

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/syntax"
)

//go:embed helpers.py
var helperSource string

// parseHelpers returns a new tree of the helpers, without the module's docstring.
func parseHelpers() []stmt {
	tree, err := syntax.Parse("helpers.py", helperSource, syntax.Exec, meter.None{})
	if err != nil {
		panic(err) // every test parses it
	}
	return tree.Body[1:]
}

// helperIndex gives the position of each helper in what parseHelpers returns.
var helperIndex = sync.OnceValue(func() map[string]int {
	index := map[string]int{}
	for i, s := range parseHelpers() {
		if id := definedName(s); id != nil {
			index[*id] = i
		}
	}
	return index
})

func definedName(s stmt) *string {
	switch s := s.(type) {
	case *syntax.FunctionDef:
		return &s.Name
	case *syntax.ClassDef:
		return &s.Name
	case *syntax.Import:
		s.Names[0].AsName = s.Names[0].Name
		return &s.Names[0].AsName
	case *syntax.Assign:
		return &s.Targets[0].(*syntax.Name).ID
	case *syntax.AnnAssign:
		return &s.Target.(*syntax.Name).ID
	}
	return nil
}

// stepMethods are the methods of Machine that only step functions call.
var stepMethods = []string{"delegate", "enter_try", "enter_loop", "leave_try", "leave_handler", "run_finally", "end_finally"}

// helperTexts prints the helpers that are used, and those that they use in turn. The early ones, with the imports
// and constants, have to come before the program.
func (n *names) helperTexts() (early, late []string) {
	all, emitted := parseHelpers(), map[int]stmt{}
	for known := -1; known < len(n.helpers); {
		known = len(n.helpers)
		for _, id := range slices.Sorted(maps.Keys(n.helpers)) {
			if i, defined := helperIndex()[id]; defined && emitted[i] == nil {
				emitted[i] = n.adapt(all[i], id)
			}
		}
	}
	var head strings.Builder
	for _, id := range slices.Sorted(maps.Keys(n.helpers)) {
		if _, defined := helperIndex()[id]; !defined && n.helpers[id] != id {
			head.WriteString("from builtins import " + id + " as " + n.helpers[id] + "\n")
		}
	}
	for _, i := range slices.Sorted(maps.Keys(emitted)) {
		switch text := syntax.Unparse(emitted[i]); {
		case !isDefinition(emitted[i]):
			head.WriteString(text)
		case n.isEarlyHelper(*definedName(emitted[i])):
			early = append(early, text)
		default:
			late = append(late, text)
		}
	}
	return append([]string{head.String()}, early...), late
}

// adapt gives a helper the names that it has in this program.
func (n *names) adapt(s stmt, id string) stmt {
	if class, ok := s.(*syntax.ClassDef); ok && id == "Machine" {
		class.Body = slices.DeleteFunc(class.Body, func(member stmt) bool {
			method, ok := member.(*syntax.FunctionDef)
			return ok && slices.Contains(stepMethods, method.Name) && !n.methods[method.Name]
		})
	}
	s = simplify([]stmt{s})[0]
	local := map[string]bool{}
	syntax.Inspect(s, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Name:
			local[node.ID] = local[node.ID] || node.Ctx != syntax.Load
		case *syntax.Arg:
			local[node.Name] = true
		case *syntax.ExceptHandler:
			local[node.Name] = true
		case *syntax.FunctionDef:
			local[node.Name] = local[node.Name] || node != s && strings.HasPrefix(node.Name, "__")
		}
		return true
	})
	syntax.Inspect(s, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Name:
			if !local[node.ID] && !isGenerated(node) {
				node.ID = syntax.Unparse(n.helper(node.ID))
			}
		case *syntax.Constant:
			if node.Value == "env" {
				node.Value = n.env
			}
		}
		return true
	})
	*definedName(s) = n.helpers[id]
	if imported, ok := s.(*syntax.Import); ok && n.helpers[id] == id {
		imported.Names[0].AsName = ""
	}
	return s
}

// simplify drops the annotations of helpers, and has their docstrings print in triple quotes.
func simplify(body []stmt) []stmt {
	if doc, ok := syntax.Docstring(body); ok {
		body[0] = verbatim(`"""` + doc + `"""`)
	}
	for i, s := range body {
		switch s := s.(type) {
		case *syntax.AnnAssign:
			body[i] = assign(s.Target, s.Value)
		case *syntax.ClassDef:
			simplify(s.Body)
		case *syntax.FunctionDef:
			dropAnnotations(s)
			simplify(s.Body)
		}
	}
	return body
}

func dropAnnotations(def *syntax.FunctionDef) {
	for _, place := range annotationsOf(def) {
		*place = nil
	}
}
