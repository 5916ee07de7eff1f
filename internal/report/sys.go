package report

import (
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// SysMembers defines the functions of sys that give the traceback module the parts of a report.
func SysMembers() []object.Member {
	return []object.Member{
		def.Func1("_traceback_span(tb, /)", func(t *Thread, tb *object.Traceback) (Value, error) {
			o := tb.Origin
			if o.EndLine < o.Line {
				return t.Tuple(object.None, object.None, object.None), nil
			}
			return t.Tuple(object.Int(o.EndLine), object.Int(o.Col), object.Int(o.EndCol)), nil
		}),
		def.Func3("_excerpt(text, colno, end_colno, /)", func(t *Thread, text string, col, endCol int) (string, error) {
			if len(text) > maxReport || min(col, endCol) < 0 {
				return "", nil
			}
			lines := strings.Split(text, "\n")
			span := bytecode.Origin{EndLine: int32(len(lines) - 1), Col: int32(min(col, len(text))), EndCol: int32(min(endCol, len(text)))}
			return quote(lines, &span), t.Spend(len(text))
		}),
		def.Func1("_source_text(code, /)", func(t *Thread, code *object.Code) (Value, error) {
			if !isShown(t, code.Code.File) {
				return t.Str(""), nil
			}
			return t.Substr(code.Code.File.Text), nil
		}),
		def.Func1("_suggestion(exc, /)", func(t *Thread, e *Exception) (string, error) { return suggestion(t, e), nil }),
		def.Func3("_source_lines(code, first, last, /)", func(t *Thread, code *object.Code, first, last int) (Value, error) {
			lines := sourceLines(t, code.Code.File, first, last)
			return t.Substr(strings.Join(lines, "\n")), t.Spend(len(code.Code.File.Text) / 64)
		}),
	}
}
