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

// importFolders returns where the modules that a file imports may be: first of all, beside it.
func importFolders(name, root string) []string {
	folder, _ := filepath.Abs(filepath.Dir(name)) // with no working directory, nothing is found
	if root != "" {
		root, _ = filepath.Abs(root)
	}
	folders := []string{folder}
	for {
		above := filepath.Dir(folder)
		belowRoot := root != "" && len(folder) > len(root)
		if above == folder || !belowRoot && !isFile(filepath.Join(folder, "__init__.py")) {
			return folders
		}
		folder, folders = above, append(folders, above)
	}
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func modulePath(folder, module string) string {
	return filepath.Join(folder, strings.ReplaceAll(module, ".", "/"))
}

func hasModule(folder, module string) bool {
	path := modulePath(folder, module)
	return isFolder(path) || module != "" && isFile(path+".py")
}

// An importCheck goes through the import statements of one file.
type importCheck struct {
	*file
	library *library
	folders []string
}

// A missing is an import that would fail.
type missing struct {
	at           syntax.Node
	message, fix string
}

func (f *file) imports(l *library, folders []string) {
	for _, m := range (importCheck{f, l, folders}).missing(f.Tree) {
		f.report(m.at, UnavailableImport, m.message, m.fix)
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
	return hasWord("ImportError ModuleNotFoundError Exception BaseException", lastName(e))
}

func suppressesImportError(item *syntax.WithItem) bool {
	call, ok := item.Context.(*syntax.Call)
	return ok && lastName(call.Func) == "suppress" && slices.ContainsFunc(call.Args, coversImportError)
}

func (c importCheck) testsPlatform(test syntax.Expr) (tests bool) {
	syntax.Inspect(test, func(n syntax.Node) bool {
		if e, ok := n.(*syntax.Attribute); ok {
			tests = tests || hasWord("sys.platform sys.version_info sys.implementation os.name platform.system", lastName(e.Value)+"."+e.Attr)
		}
		return !tests
	})
	return tests
}

func (c importCheck) isLocal(module string) bool {
	return slices.ContainsFunc(c.folders, func(folder string) bool { return hasModule(folder, module) })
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
	folder, dots := filepath.Join(c.folders[0], strings.Repeat("../", n.Level-1)), strings.Repeat(".", n.Level)
	absent := func(at syntax.Node, module string) {
		found = append(found, missing{at, fmt.Sprintf("there is no module '%s%s' in this package", dots, module), "add the file, or correct the name"})
	}
	if !hasModule(folder, n.Module) {
		absent(n, n.Module)
		return found
	}
	// With no __init__.py, a package has nothing but its modules.
	if path := modulePath(folder, n.Module); n.Module == "" && !isFile(filepath.Join(path, "__init__.py")) {
		for _, alias := range n.Names {
			if alias.Name != "*" && !hasModule(path, alias.Name) {
				absent(alias, alias.Name)
			}
		}
	}
	return found
}

const guardFix = "do without it, or guard the import with 'try: ... except ImportError:'"

func noModule(at syntax.Node, module string) missing {
	return missing{at, fmt.Sprintf("coil does not offer the module '%s', and it is not beside this file", module),
		"if it is pure Python, put it beside the script; otherwise " + guardFix}
}
