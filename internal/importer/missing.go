package importer

import (
	_ "embed"
	"io/fs"
	"slices"
	"strings"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/stdlib/pylib"
)

// standardNames lists the top-level modules of Python's standard library.
//
//go:embed standard.txt
var standardNames string

const noModule = "No module named "

func missing(t *Thread, name string) error { return notFound(t, name, noModule+"'"+name+"'") }

func notFound(t *Thread, name, message string) error {
	return t.NewException(object.ModuleNotFoundError, t.Str(message)).WithField(t, "name", t.Str(name))
}

// WhyMissing returns a sentence for the report of an import that found nothing, or "" for any other error.
// It is not part of the message, which packages compare with CPython's.
func (Importer) WhyMissing(t *Thread, e *object.Exception) string {
	name, _ := e.Field(t, "name").AsString()
	if !e.Value().IsA(object.ModuleNotFoundError) || e.Message() != noModule+"'"+name+"'" {
		return ""
	}
	listed := object.None
	if parent := t.Modules.GetName(t, parentName(name)); !parent.IsNothing() {
		listed = object.LoadOwn(parent, t.Intern("__path__")).OrNone()
	}
	folders, err := searchPath(t, listed)
	if err != nil || len(folders) == 0 {
		return ""
	}
	for _, folder := range folders {
		if file := extensionIn(t, folder, lastName(name)); file != "" {
			return "It is a C extension, which coil cannot load: " + folder + "/" + file
		}
	}
	switch {
	case slices.Contains(strings.Fields(standardNames), name):
		return "It is a standard module that coil does not offer."
	case !listed.IsNone() && isShipped(folders[0]):
		return "coil's " + parentName(name) + " does not offer it."
	}
	const shown = 12
	if len(folders) > shown {
		folders = append(folders[:shown], "...")
	}
	if i := slices.Index(folders, pylib.Root); i >= 0 {
		folders[i] = "its library"
	}
	return "coil looked in: " + strings.Join(folders, ", ")
}

// extensionIn returns the name of the shared library in a folder that CPython would import, or "".
func extensionIn(t *Thread, folder, name string) string {
	e, err := look(t, folder)
	if !e.isFolder() || err != nil {
		return ""
	}
	found, _ := e.list(t, func(item fs.DirEntry) bool { // a limit stays in force, and the report goes on
		file := item.Name()
		return strings.HasPrefix(file, name+".") && (strings.HasSuffix(file, ".so") || strings.HasSuffix(file, ".pyd"))
	})
	if len(found) == 0 {
		return ""
	}
	return strings.ToValidUTF8(found[0], "\uFFFD")
}
