package internal_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The collection is exact, so an object that a Trace method leaves out is finalised while in use. This test
// reads the source, and not the types at run time, so that it also covers the states and what is never declared.

// untraced has the types and fields that may lead to an object and need no tracing, by the reason.
var untraced = map[string]string{
	"it is weak": "object.WeakRef.target object.Type.subclasses object.Type.origin",
	"it is a root, or a part of the interpreter": `object.Thread object.Interpreter object.Stack bind.Session vm.VM
		csv.reader.state threads.local.scheduler threads.lock.scheduler threads.reentrantLock.scheduler`,
	"it is a cache that Sweep empties": "vm.instr vm.site",
	"another field leads to the same objects": `object.tableKey.p object.Cell.value object.Shape object.collisionIndex object.specialTable
		functools.use.prev iomod.buffered.native iomod.wrapper.native re.cacheKey re.subject.str sequence.iterator.items
		syntaxtree.classes.forms builtins.lockstep.few vm.proto.described vm.proto.keywords vm.proto.params vm.state vm.holding.owned`,
	"it is shared, or refers to nothing of a script's": `object.Builtin.Owner object.Type.Layout bind.hostFunc bind.plan
		vm.proto.fixedBuiltins vm.proto.spare vm.proto.spareLinks builtins.hiddenLocals.caller`,
	"a call that is under way holds the objects": `functools.cache.probe list.sorter ops.reprsInProgress threads.queue
		threads.scheduler.current threads.scheduler.timers threads.thread.next threads.thread.prev threads.thread.wait
		trace.activations.byDepth`,
	"its holder traces its Source": "object.SequencePlace.From",
}

func isExcused(name string) bool {
	for _, names := range untraced {
		if slices.Contains(strings.Fields(names), name) {
			return true
		}
	}
	return false
}

// goSource has the declarations of the project, by "package.Name".
type goSource struct {
	types   map[string]ast.Expr
	traces  map[string]*ast.FuncDecl
	helpers map[string][]*ast.FuncDecl // all that take a Walker, by their bare name
}

func readGoSource(t *testing.T) *goSource {
	s := &goSource{map[string]ast.Expr{}, map[string]*ast.FuncDecl{}, map[string][]*ast.FuncDecl{}}
	err := filepath.WalkDir(".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return err
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		ast.Inspect(parsed, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.TypeSpec:
				s.types[parsed.Name.Name+"."+n.Name.Name] = n.Type
			case *ast.FuncDecl:
				if words(n.Type)["Walker"] || n.Recv != nil && words(n.Recv)["Walker"] {
					s.helpers[n.Name.Name] = append(s.helpers[n.Name.Name], n)
					if n.Name.Name == "Trace" {
						s.traces[typeNames(parsed.Name.Name, n.Recv.List[0].Type)[0]] = n
					}
				}
				return false
			}
			return true
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func words(root ast.Node) map[string]bool {
	found := map[string]bool{}
	ast.Inspect(root, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok {
			found[id.Name] = true
		}
		return true
	})
	return found
}

// typeNames returns the named types that a type of pkg is built from. It cannot see into a func or an interface.
func typeNames(pkg string, of ast.Expr) (names []string) {
	ast.Inspect(of, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			names = append(names, pkg+"."+n.Name)
		case *ast.SelectorExpr:
			names = append(names, n.X.(*ast.Ident).Name+"."+n.Sel.Name)
		case *ast.Field:
			names = append(names, typeNames(pkg, n.Type)...)
		case *ast.FuncType, *ast.InterfaceType:
		default:
			return true
		}
		return false
	})
	return names
}

func packageOf(name string) string { return name[:strings.IndexByte(name, '.')] }

// refers reports whether a type can lead to an object.
func (s *goSource) refers(name string, seen map[string]bool) bool {
	if name == "object.Value" || name == "object.Header" {
		return true
	}
	if seen[name] || s.types[name] == nil || isExcused(name) {
		return false
	}
	seen[name] = true
	return slices.ContainsFunc(typeNames(packageOf(name), s.types[name]), func(part string) bool { return s.refers(part, seen) })
}

// mentions returns the words of a Trace method, and of the helpers that it calls.
func (s *goSource) mentions(trace *ast.FuncDecl) map[string]bool {
	all := map[string]bool{}
	for pending := []*ast.FuncDecl{trace}; len(pending) > 0; pending = pending[1:] {
		for word := range words(pending[0].Body) {
			if !all[word] && word != "Trace" && word != "Add" {
				pending = append(pending, s.helpers[word]...)
			}
			all[word] = true
		}
	}
	return all
}

// missed returns the fields of a type that can lead to an object and are not mentioned. It looks inside those
// that are, unless they have a Trace of their own.
func (s *goSource) missed(name string, mentioned, seen map[string]bool) (fields []string) {
	if seen[name] || name == "object.Value" || name == "object.Header" || s.types[name] == nil || isExcused(name) {
		return nil
	}
	seen[name] = true
	inside := func(of ast.Expr) {
		for _, part := range typeNames(packageOf(name), of) {
			if s.traces[part] == nil && !s.isObject(part) {
				fields = append(fields, s.missed(part, mentioned, seen)...)
			}
		}
	}
	record, ok := s.types[name].(*ast.StructType)
	if !ok {
		inside(s.types[name])
		return fields
	}
	for _, field := range record.Fields.List {
		parts := typeNames(packageOf(name), field.Type)
		if !slices.ContainsFunc(parts, func(part string) bool { return s.refers(part, map[string]bool{}) }) {
			continue
		}
		if field.Names == nil { // embedded: its Trace is called, or its fields are named
			if _, own, _ := strings.Cut(parts[0], "."); s.traces[parts[0]] == nil || !mentioned[own] {
				fields = append(fields, s.missed(parts[0], mentioned, seen)...)
			}
		}
		for _, id := range field.Names {
			if mentioned[id.Name] && !isExcused(name+"."+id.Name) {
				inside(field.Type)
			} else {
				fields = append(fields, name+"."+id.Name)
			}
		}
	}
	return fields
}

// isObject reports whether a type starts with a Header.
func (s *goSource) isObject(name string) bool {
	start := s.types[name]
	if record, ok := start.(*ast.StructType); ok {
		if len(record.Fields.List) == 0 || record.Fields.List[0].Names != nil {
			return false
		}
		start = record.Fields.List[0].Type
	}
	switch start.(type) {
	case *ast.Ident, *ast.SelectorExpr:
		first := typeNames(packageOf(name), start)[0]
		return first == "object.Header" || s.isObject(first)
	}
	return false
}

// inheritsTrace reports whether the first field of an object brings a Trace. If not, the object is only a part of others.
func (s *goSource) inheritsTrace(name string) bool {
	for name != "object.Header" && s.traces[name] == nil {
		name = typeNames(packageOf(name), s.types[name])[0]
	}
	return s.traces[name] != nil
}

func TestTraceMissesNoField(t *testing.T) {
	s := readGoSource(t)
	missed := map[string]bool{}
	for name, declared := range s.types {
		mentioned := map[string]bool{} // by the Trace of what it embeds, if it has none
		if trace := s.traces[name]; trace != nil {
			mentioned = s.mentions(trace)
		} else if record, ok := declared.(*ast.StructType); ok && s.isObject(name) && s.inheritsTrace(name) {
			_, embedded, _ := strings.Cut(typeNames(packageOf(name), record.Fields.List[0].Type)[0], ".")
			mentioned[embedded] = true
		} else {
			continue
		}
		for _, field := range s.missed(name, mentioned, map[string]bool{}) {
			missed[field] = true
		}
	}
	for _, field := range slices.Sorted(maps.Keys(missed)) {
		if !isExcused(field) {
			t.Errorf("%s is not traced: add it to Trace, or to untraced with the reason", field)
		}
	}
	if len(s.traces) < 100 {
		t.Errorf("only %d Trace methods were found", len(s.traces))
	}
}
