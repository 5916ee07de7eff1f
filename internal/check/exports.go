package check

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/coil/coil/internal/importer"
	"github.com/coil/coil/internal/syntax"
)

// This file finds the meaning of what one module takes from another.

func (f file) imported(alias *syntax.Alias) meaning {
	if from, ok := f.parent(alias).(*syntax.ImportFrom); ok {
		source := f.moduleFrom(from)
		// In a package's __init__.py, "from . import x" is the very binding that looking x up would find.
		if source.kind == aModule && f.disk.sourceOf(source.name) == f.path {
			if stem := filepath.Join(source.name, alias.Name); f.disk.hasModule(stem) {
				return meaning{kind: aModule, name: stem}
			}
		}
		return f.attribute(source, alias.Name)
	}
	if alias.AsName == "" {
		return f.moduleNamed(alias.Bound())
	}
	return f.moduleNamed(alias.Name)
}

func (f file) moduleFrom(n *syntax.ImportFrom) meaning {
	return f.remembered(f.meanings, n, func() meaning {
		if n.Level == 0 {
			return f.moduleNamed(n.Module)
		}
		return meaning{kind: aModule, name: f.relativeStem(n)}
	})
}

func (m *module) relativeStem(n *syntax.ImportFrom) string {
	return stemOf(filepath.Join(filepath.Dir(m.path), strings.Repeat("../", n.Level-1)), n.Module)
}

// moduleNamed finds a module of the project. The library's are known by name, not by their source.
func (a *analysis) moduleNamed(name string) meaning {
	if top, _, _ := strings.Cut(name, "."); !(importer.Importer{}).Offers(top) {
		for _, folder := range a.folders {
			if stem := stemOf(folder, name); a.disk.sourceOf(stem) != "" {
				return meaning{kind: aModule, name: stem}
			}
		}
		for _, folder := range a.folders { // a namespace package
			if stem := stemOf(folder, name); a.disk.isFolder(stem) {
				return meaning{kind: aModule, name: stem}
			}
		}
	}
	return outside(name)
}

// exported returns what a global of the module means once the module has run.
func (f file) exported(name string) meaning {
	if bindings := f.Globals[name]; len(bindings) > maxBindings {
		return meaning{}
	} else if bindings != nil {
		return f.meaningOfBindings(bindings)
	}
	key := starred{f.module, name}
	found, known := f.starred[key]
	if known || len(f.stars) == 0 || strings.HasPrefix(name, "_") || !f.descend() {
		return found
	}
	defer f.ascend()
	f.starred[key] = found
	for _, star := range slices.Backward(f.stars) {
		if source := f.moduleFrom(star); source.kind == external && knownFunctions()[source.name+"."+name].does != 0 {
			found = f.attribute(source, name)
		} else if m := f.moduleOf(source); m != nil {
			found = f.in(m).exported(name)
		}
		if found.kind != unknown {
			break
		}
	}
	f.starred[key] = found
	return found
}

type starred struct {
	module *module
	name   string
}

// moduleOf returns the source of a module of the project, or nil.
func (a *analysis) moduleOf(m meaning) *module {
	if m.kind != aModule {
		return nil
	}
	return a.disk.load(a.disk.sourceOf(m.name))
}
