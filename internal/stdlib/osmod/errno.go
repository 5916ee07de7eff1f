package osmod

import (
	"fmt"
	"slices"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/stdlib/files"
)

// ErrnoModule is errno.
var ErrnoModule = &def.Module{
	Name: "errno",
	Members: func() (members []def.Member) {
		for _, e := range files.Errnos() {
			members = append(members, def.Const(e.Name, object.Int(e.Number)))
		}
		return members
	},
	Init: func(t *Thread, m *object.Module) error {
		names := t.NewDict()
		m.Dict.SetName(t, "errorcode", names.Value())
		for _, e := range slices.Backward(files.Errnos()) { // so that a number's first name stays
			if err := names.Set(t, object.Int(e.Number), t.Str(e.Name)); err != nil {
				return err
			}
		}
		return nil
	},
}

func describeErrno(_ *Thread, number int) (string, error) {
	for _, e := range files.Errnos() {
		if e.Number == number {
			return e.Message, nil
		}
	}
	return fmt.Sprint("Unknown error ", number), nil
}
