package internal_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// outside matches, for each package of Go's that can reach outside the process or tell one run from
// another, the names that do. harmless has the exceptions among those.
var outside, harmless = map[string]string{
	"time":          `Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker|Local|LoadLocation`,
	"fmt":           `(Print|Scan).*`,
	"io/fs":         `Stat|Lstat|ReadDir|ReadFile|ReadLink|Glob|WalkDir|Sub`,
	"path/filepath": `Abs|EvalSymlinks|Glob|Walk|WalkDir`,
	"hash/maphash":  `MakeSeed|Hash`,
	"mime":          `TypeByExtension|ExtensionsByType`,
	"runtime":       `NumCPU|GOMAXPROCS|NumGoroutine|ReadMemStats`,
	"os":            `.*`, "os/exec": `.*`, "os/signal": `.*`, "os/user": `.*`, "io/ioutil": `.*`, "syscall": `.*`, "log": `.*`, "log/slog": `.*`,
	"crypto/rand": `.*`, "math/rand": `.*`, "math/rand/v2": `.*`, "net": `.*`, "net/http": `.*`,
}, map[string]string{
	"os":           `O_.*|Err.*|.*Error|Is.*|SameFile`,
	"syscall":      `E[A-Z0-9_]+|Errno`,
	"math/rand/v2": `New.*|Rand|PCG|ChaCha8`,
}

// excused are the uses that cannot show in a run, each with the reason.
var excused = map[string]string{
	"object/fingerprint.go maphash.MakeSeed":        "a fingerprint only speeds up a lookup",
	"object/fingerprint.go rand.Uint64N":            "a fingerprint only speeds up a lookup",
	"bind/gate.go time.Sleep":                       "it waits for a call-back, while the script stands still",
	"stdlib/pylib/pylib.go fs.Stat":                 "the library is embedded",
	"stdlib/pylib/pylib.go fs.Sub":                  "the library is embedded",
	"stdlib/zoneinfo/zoneinfo.go time.LoadLocation": "the keys are a fixed list, and the database is reference data",
}

// escapes lists how a file gets outside without package host.
func escapes(file *ast.File) (found []string) {
	imported := map[string]string{}
	for _, spec := range file.Imports {
		pkg := strings.Trim(spec.Path.Value, `"`)
		if name := path.Base(strings.TrimSuffix(pkg, "/v2")); spec.Name == nil {
			imported[name] = pkg
		} else {
			imported[spec.Name.Name] = pkg
		}
	}
	matches := func(patterns map[string]string, pkg, name string) bool {
		return patterns[pkg] != "" && regexp.MustCompile("^("+patterns[pkg]+")$").MatchString(name)
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.GoStmt:
			found = append(found, "go") // host.Spawn recovers panics
		case *ast.SelectorExpr:
			name := node.Sel.Name
			switch x := node.X.(type) {
			case *ast.Ident:
				if pkg := imported[x.Name]; matches(outside, pkg, name) && !matches(harmless, pkg, name) {
					found = append(found, x.Name+"."+name)
				}
			case *ast.SelectorExpr:
				if x.Sel.Name == "Host" && slices.Contains([]string{"Stdin", "Stdout", "Stderr", "Clock", "Seed"}, name) {
					found = append(found, "Host."+name) // the methods of Host are the way
				}
			}
		}
		return true
	})
	return found
}

func TestHostIsTheOnlyWayOut(t *testing.T) {
	used := map[string]bool{}
	for _, pattern := range []string{"*/*.go", "*/*/*.go", "*/*/*/*.go"} {
		files, _ := filepath.Glob(pattern) // the pattern is valid
		for _, file := range files {
			file = filepath.ToSlash(file)
			pkg := path.Dir(file)
			if reachable := rank(pkg) <= rank("interp") || pkg == "bind"; !reachable || pkg == "host" || pkg == "jit/native" || // which asks only for memory
				strings.HasSuffix(file, "_test.go") || strings.Contains(file, "testdata") {
				continue
			}
			parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			for _, use := range escapes(parsed) {
				if used[file+" "+use] = true; excused[file+" "+use] == "" && parsed.Name.Name != "main" {
					t.Errorf("%s uses %s: go through package host", file, use)
				}
			}
		}
	}
	for use := range excused {
		if !used[use] {
			t.Errorf("%s needs no excuse any more", use)
		}
	}
}

func TestEscapesAreFound(t *testing.T) {
	parsed, err := parser.ParseFile(token.NewFileSet(), "", `package p
import (clock "time"; "os"; "crypto/rand"; "syscall")
func f() { go clock.Now(); os.Open(os.ErrExist, syscall.EBADF, clock.Second); rand.Read(t.Host.Stdin); t.Host.Now() }`, 0)
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(escapes(parsed), " "); got != "go clock.Now os.Open rand.Read Host.Stdin" {
		t.Error("found", got)
	}
}
