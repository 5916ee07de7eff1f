package check

import (
	"context"
	"io"
	"strings"

	"github.com/coil/coil/internal/importer"
	"github.com/coil/coil/internal/interp"
	pyobject "github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A library answers questions about coil's own modules. It loads them to see their names, in an
// interpreter that is granted no files, so none of the user's code can run.
type library struct{ py *interp.Interpreter }

func (l *library) hasModule(name string) bool {
	top, _, dotted := strings.Cut(name, ".")
	if offers := (importer.Importer{}).Offers; offers(name) || !dotted || !offers(top) {
		return offers(name)
	}
	return l.do(func(t *pyobject.Thread) error { // a module may register submodules as it loads
		_, err := t.Importer.Import(t, name)
		return err
	})
}

// refusal returns the facility whose absence makes every use of a module an error, or "".
func (l *library) refusal(module string) (facility string) {
	l.do(func(t *pyobject.Thread) error {
		m, err := t.Importer.Import(t, module)
		if loaded, ok := pyobject.As[pyobject.Module](m); err == nil && ok {
			facility, _ = loaded.Dict.GetName(t, "__unoffered__").OrNone().AsString()
		}
		return err
	})
	return facility
}

// lacks reports whether "from module import name" is sure to fail.
func (l *library) lacks(module, name string) (absent bool) {
	if module == "__main__" || (importer.Importer{}).Offers(module+"."+name) {
		return false
	}
	return l.do(func(t *pyobject.Thread) error {
		m, err := t.Importer.Import(t, module)
		if err == nil {
			m, err = ops.LookupAttr(t, m, t.Intern(name))
			absent = m.IsNothing()
		}
		return err
	}) && absent
}

// do reports whether work succeeds.
func (l *library) do(work func(t *pyobject.Thread) error) bool {
	if l.py == nil {
		host := &pyobject.Host{Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: io.Discard, Args: []string{""}, Cwd: "/", Clock: interp.SystemClock{}}
		l.py = interp.New(host, pyobject.Limits{Memory: 1 << 28, Steps: 1 << 30, Depth: 1000, Output: 1 << 20})
	}
	return l.py.Do(context.Background(), work) == nil
}
