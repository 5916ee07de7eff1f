package report

import (
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// SysMembers defines the functions of sys that give the traceback module the parts of a report.
func SysMembers() []object.Member {
	return []object.Member{
		def.Func1("_traceback_entry(tb, /)", func(t *Thread, tb *object.Traceback) (string, error) {
			return entry(t, tb.Place), t.Spend(len(tb.Code.File.Text) / 64)
		}),
		def.Func1("_suggestion(exc, /)", func(t *Thread, e *Exception) (string, error) { return suggestion(t, e), nil }),
		def.Func2("_source_line(code, lineno, /)", func(t *Thread, code *object.Code, line int) (Value, error) {
			lines := sourceLines(t, code.Code.File, line, line)
			return t.Substr(strings.TrimSpace(strings.Join(lines, ""))), t.Spend(len(code.Code.File.Text) / 64)
		}),
	}
}
