package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coil/coil/internal/importer"
	"github.com/coil/coil/internal/syntax"
)

var (
	catchesImportError = words("ImportError ModuleNotFoundError Exception BaseException")
	namesPlatform      = words("sys.platform sys.version_info sys.implementation os.name platform.system platform.python_implementation")
)

// An importCheck goes through the import statements of one file.
type importCheck struct {
	file
	library *library
}

// A missing is an import that would fail.
type missing struct {
	at           syntax.Node
	message, fix string
}

func (f file) imports(l *library) {
	for _, m := range (importCheck{f, l}).missing(f.Tree) {
		f.add(m.at, UnavailableImport, m.message, m.fix)
	}
}

// missing returns the imports in n that would fail with nothing to catch the error.
func (c importCheck) missing(n syntax.Node) (found []missing) {
	visit := func(child syntax.Node) { found = append(found, c.missing(child)...) }
	switch n := n.(type) {
	case syntax.Expr:
	case *syntax.Import:
		for _, alias := range n.Names {
			if !c.isLocal(alias.Name) {
				found = append(found, c.unusable(alias, alias.Name)...)
			}
		}
	case *syntax.ImportFrom:
		return c.missingFrom(n)
	case *syntax.If:
		if lastName(n.Test) == "TYPE_CHECKING" {
			for _, s := range n.Else {
				visit(s)
			}
		} else if !c.testsPlatform(n.Test) {
			syntax.Children(n, visit)
		}
	case *syntax.With:
		if !slices.ContainsFunc(n.Items, suppressesImportError) {
			syntax.Children(n, visit)
		}
	case *syntax.Try:
		return c.missingInTry(n)
	default:
		syntax.Children(n, visit)
	}
	return found
}

// missingInTry follows the path that the imports of the body would take: to a handler, or to else.
func (c importCheck) missingInTry(n *syntax.Try) (found []missing) {
	visit := func(blocks ...[]syntax.Stmt) {
		for _, s := range slices.Concat(blocks...) {
			found = append(found, c.missing(s)...)
		}
	}
	visit(n.Body)
	i := slices.IndexFunc(n.Handlers, func(h *syntax.ExceptHandler) bool { return h.Type == nil || coversImportError(h.Type) })
	if i >= 0 && len(found) > 0 {
		found = nil
		visit(n.Handlers[i].Body, n.Finally)
		return found
	}
	for _, h := range n.Handlers {
		if h.Type == nil || !strings.Contains(syntax.Unparse(h.Type), "ImportError") && lastName(h.Type) != "ModuleNotFoundError" {
			visit(h.Body)
		}
	}
	visit(n.Else, n.Finally)
	return found
}

func coversImportError(e syntax.Expr) bool {
	if tuple, ok := e.(*syntax.Tuple); ok {
		return slices.ContainsFunc(tuple.Elts, coversImportError)
	}
	return catchesImportError.has(lastName(e))
}

func suppressesImportError(item *syntax.WithItem) bool {
	call, ok := item.Context.(*syntax.Call)
	return ok && lastName(call.Func) == "suppress" && slices.ContainsFunc(call.Args, coversImportError)
}

func (c importCheck) testsPlatform(test syntax.Expr) (tests bool) {
	syntax.Inspect(test, func(n syntax.Node) bool {
		if e, ok := n.(*syntax.Attribute); ok {
			tests = tests || namesPlatform.has(lastName(e.Value)+"."+e.Attr)
		}
		return !tests
	})
	return tests
}

func (c importCheck) isLocal(module string) bool {
	return slices.ContainsFunc(c.folders, func(folder string) bool { return c.mayExist(stemOf(folder, module), folder) })
}

// mayExist reports whether there is a module at a stem, or one above it, below folder, that makes up its submodules as six does.
func (c importCheck) mayExist(stem, folder string) bool {
	if c.disk.hasModule(stem) {
		return true
	}
	for stem = filepath.Dir(stem); len(stem) > len(folder); stem = filepath.Dir(stem) {
		if m := c.disk.load(c.disk.sourceOf(stem)); m != nil {
			return strings.Contains(m.Tree.Source, "sys.modules[") || strings.Contains(m.Tree.Source, "sys.meta_path")
		}
	}
	return false
}

func (c importCheck) missingFrom(n *syntax.ImportFrom) (found []missing) {
	if n.Level > 0 {
		return c.missingRelative(n)
	}
	if n.Module == "__future__" || c.isLocal(n.Module) {
		return nil
	}
	if found = c.unusable(n, n.Module); found != nil {
		return found
	}
	for _, alias := range n.Names {
		if alias.Name != "*" && c.library.lacks(n.Module, alias.Name) {
			found = append(found, missing{alias, fmt.Sprintf("coil's module '%s' has no '%s'", n.Module, alias.Name), guardFix})
		} else if inner := n.Module + "." + alias.Name; (importer.Importer{}).Offers(inner) {
			found = append(found, c.unusable(alias, inner)...)
		}
	}
	return found
}

// unusable reports a module that the library lacks, or has only so that importing it succeeds.
func (c importCheck) unusable(at syntax.Node, module string) []missing {
	if !c.library.hasModule(module) {
		return []missing{noModule(at, module)}
	}
	if facility := c.library.refusal(module); facility != "" {
		return []missing{{at, fmt.Sprintf("coil does not offer the module '%s': it can be imported, but any use fails", module),
			"do without " + facility + ", or have the host provide a function for the job"}}
	}
	return nil
}

func (c importCheck) missingRelative(n *syntax.ImportFrom) (found []missing) {
	stem, dots := c.relativeStem(n), strings.Repeat(".", n.Level)
	absent := func(at syntax.Node, module string) {
		found = append(found, missing{at, fmt.Sprintf("there is no module '%s%s' in this package", dots, module), "add the file, or correct the name"})
	}
	if !c.mayExist(stem, filepath.Dir(c.path)) {
		if isExtension(stem) {
			return []missing{{n, fmt.Sprintf("'%s%s' is a C extension, which coil cannot load", dots, n.Module), guardFix}}
		}
		absent(n, n.Module)
		return found
	}
	// With no __init__.py, a package has nothing but its modules.
	if n.Module == "" && !c.disk.isPackage(stem) {
		for _, alias := range n.Names {
			if alias.Name != "*" && !c.disk.hasModule(stemOf(stem, alias.Name)) {
				absent(alias, alias.Name)
			}
		}
	}
	return found
}

// isExtension reports whether there is a compiled module at a stem.
func isExtension(stem string) bool {
	entries, _ := os.ReadDir(filepath.Dir(stem)) // a folder that cannot be read has none
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		name, _, _ := strings.Cut(entry.Name(), ".")
		return name == filepath.Base(stem) && (filepath.Ext(entry.Name()) == ".so" || filepath.Ext(entry.Name()) == ".pyd")
	})
}

const guardFix = "do without it, or guard the import with 'try: ... except ImportError:'"

func noModule(at syntax.Node, module string) missing {
	return missing{at, fmt.Sprintf("coil does not offer the module '%s', and it is not in the project or its paths", module),
		"if it is pure Python, name its folder with --path, or as 'path' under [tool.coil]; otherwise " + guardFix}
}
