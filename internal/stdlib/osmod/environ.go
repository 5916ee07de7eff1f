package osmod

import (
	"strings"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/stdlib/files"
)

// environment has the dict behind os.environ.
type environment struct{ variables *object.Dict }

func (e *environment) Trace(w *object.Walker) { w.Add(e.variables.Value()) }

func environ(t *Thread) (*object.Dict, error) {
	e := object.State[environment](t)
	if e.variables != nil {
		return e.variables, nil
	}
	variables := t.NewDict()
	if err := addVariables(t, variables, t.Host.Env); err != nil {
		return nil, err
	}
	e.variables = variables
	return variables, nil
}

func addVariables(t *Thread, variables *object.Dict, entries []string) error {
	for _, entry := range entries {
		decoded, err := files.DecodeName(t, entry)
		if err != nil {
			return err
		}
		name, value, _ := strings.Cut(decoded.Str().String(), "=")
		variables.SetStr(t, t.Substr(name).Str(), t.Substr(value))
	}
	return nil
}

// Rehost implements object.Rehoster. A copy's variables start with its template's.
func (e *environment) Rehost(t *Thread, from *object.Host) {
	if e.variables != nil {
		_ = addVariables(t, e.variables, t.Host.Env[len(from.Env):]) // only a limit fails it, and stays in force
	}
}
