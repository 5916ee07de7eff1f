package internal_test

import (
	"cmp"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const modulePath = "github.com/coil/coil"

// packageOrder lists the packages from the bottom up, a row to a line. A package may import only
// those before it. "dir/*" stands for the others in dir, which may not import one another.
var packageOrder = strings.Fields(`
	algo/meter algo/ustr algo/ucd algo/fmtspec algo/bigint algo/numfmt algo/* regex
	syntax bytecode keeps
	compile/scope compile/plan compile/capture compile/inline compile/escape compile/live compile/codegen compile
	journal host object
	ops
	jit/graph jit/native jit/lir jit/* jit
	vm def
	types/sequence types/textual types/transcode types/set types/slice types/dict types/descriptor types/namespace
	types/functype types/* types builtins report stdlib/files stdlib/pylib stdlib/binascii stdlib/zoneinfo stdlib/timemod stdlib/* stdlib importer
	interp profile explain check lsp lower trace randprog
	bind . golden scripttest
	cmd/coil examples/*
`)

func rank(pkg string) int {
	if i := slices.Index(packageOrder, pkg); i >= 0 {
		return i
	}
	return slices.Index(packageOrder, path.Dir(pkg)+"/*")
}

// objection returns why pkg may not import a path, or "".
func objection(pkg, imported string) string {
	rest, ours := strings.CutPrefix(imported, modulePath)
	target := strings.TrimPrefix(path.Clean("./"+rest), "internal/")
	isDependency := !ours && strings.Contains(strings.Split(imported, "/")[0], ".")
	switch {
	case imported == "unsafe" && pkg != "object" && pkg != "vm" && !strings.HasPrefix(pkg, "jit"):
		return "unsafe belongs in object, vm and jit"
	case isDependency && pkg != "cmd/coil" && pkg != "lsp" && pkg != "stdlib/compression" && pkg != "algo/lzma" && !strings.HasPrefix(imported, "golang.org/x/text/"):
		return "the library depends only on golang.org/x/text, and on two encoders for compression"
	case ours && rank(target) >= rank(pkg):
		return "imports must point down"
	case ours && target == "vm" && rank(pkg) < rank("interp"):
		return "what Python code sees must not know the VM"
	}
	return ""
}

func TestImportsRunOneWay(t *testing.T) {
	t.Chdir("..")
	files := 0
	err := filepath.WalkDir(".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && (entry.Name() == "testdata" || entry.Name() == "bench") {
			return cmp.Or(err, fs.SkipDir)
		}
		if !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return nil
		}
		pkg := strings.TrimPrefix(filepath.ToSlash(filepath.Dir(file)), "internal/")
		if files++; rank(pkg) < 0 {
			t.Errorf("%s has no place in packageOrder", pkg)
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range parsed.Imports {
			if why := objection(pkg, strings.Trim(spec.Path.Value, `"`)); why != "" {
				t.Errorf("%s imports %s: %s", file, spec.Path.Value, why)
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatal("no source was read:", err)
	}
}
