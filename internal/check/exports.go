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

// exported returns what a global of the module means once the module has run. One that depends on itself is unknown.
func (f file) exported(name string) meaning {
	key := export{f.module, name}
	found, known := f.exports[key]
	if known || !f.descend() {
		return found
	}
	defer f.ascend()
	f.exports[key] = found
	if bindings := f.Globals[name]; bindings == nil {
		found = f.fromStars(name)
	} else if len(bindings) <= maxBindings {
		found = f.meaningOfBindings(bindings)
	}
	f.exports[key] = found
	return found
}

type export struct {
	module *module
	name   string
}

// fromStars returns what the module's "import *" statements make of a name.
func (f file) fromStars(name string) (found meaning) {
	for _, star := range slices.Backward(f.stars) {
		if found.kind != unknown || strings.HasPrefix(name, "_") {
			break
		}
		if source := f.moduleFrom(star); source.kind == external && knownFunctions()[source.name+"."+name].does != 0 {
			found = f.attribute(source, name)
		} else if m := f.moduleOf(source); m != nil {
			found = f.in(m).exported(name)
		}
	}
	return found
}

// moduleOf returns the source of a module of the project, or nil.
func (a *analysis) moduleOf(m meaning) *module {
	if m.kind != aModule {
		return nil
	}
	return a.disk.load(a.disk.sourceOf(m.name))
}
