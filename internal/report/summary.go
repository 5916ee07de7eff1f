package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Summary returns the last part of a report: the class of e, its message and its notes.
func Summary(t *Thread, e *Exception) string {
	name := strings.TrimPrefix(ops.QualifiedName(t, e.Type()), "__main__.")
	if e.Value().IsA(object.SyntaxError) {
		return syntaxSummary(t, e, name) + notes(t, e)
	}
	if message := text(t, e.Value(), "exception") + suggestion(t, e); message != "" {
		name += ": " + message
	}
	if importer, ok := t.Importer.(catalogue); ok {
		if why := importer.WhyMissing(t, e); why != "" {
			name += "\n" + why
		}
	}
	return name + "\n" + notes(t, e)
}

// text is str(v), or a placeholder that names what v is.
func text(t *Thread, v Value, what string) string {
	s, err := ops.Str(t, v)
	if err == nil {
		return s.String()
	}
	if _, raised := err.(*Exception); !raised && v.Kind() == object.KindException && v.Exception().Message() != "" {
		return v.Exception().Message() // a limit stops all calls
	}
	return "<" + what + " str() failed>"
}

// attribute is v.name, or None if that fails.
func attribute(t *Thread, v Value, name string) Value {
	attr, err := ops.LookupAttr(t, v, t.Intern(name))
	if err != nil {
		return object.None
	}
	return attr.OrNone()
}

func notes(t *Thread, e *Exception) string {
	all := attribute(t, e.Value(), "__notes__")
	if all.IsNone() {
		return ""
	}
	if !all.IsA(object.ListType) && !all.IsA(object.TupleType) {
		return ops.Describe(t, all) + "\n"
	}
	var out strings.Builder
	_ = ops.Each(t, all, func(note Value) error { // on a failure, the notes so far are shown
		if out.WriteString(text(t, note, "note") + "\n"); out.Len() > maxReport {
			return ops.Break
		}
		return nil
	})
	return out.String()
}

func syntaxSummary(t *Thread, e *Exception, name string) string {
	get := func(name string) Value { return attribute(t, e.Value(), name) }
	var head, suffix string
	file, line := get("filename"), get("lineno")
	if !line.IsNone() {
		shown := "<string>"
		if !file.IsNone() {
			shown = cmp.Or(text(t, file, "filename"), shown)
		}
		head = fmt.Sprintf("  File \"%s\", line %s\n", shown, text(t, line, "lineno"))
	} else if !file.IsNone() {
		suffix = " (" + text(t, file, "filename") + ")"
	}
	if source, ok := get("text").AsString(); ok {
		trimmed := strings.TrimRight(source, "\n")
		shown := strings.TrimLeft(trimmed, " \n\f")
		head += "    " + shown + "\n"
		if start, ok := get("offset").AsInt(); ok {
			past, size := int64(ustr.Count(trimmed))+1, int64(ustr.Count(source))
			end, _ := get("end_offset").AsInt()
			if get("end_lineno") != line || end > size {
				end = past
			}
			start = max(start, -size)
			if start > size {
				start = past
			}
			head += carets(shown, start-1-int64(len(trimmed)-len(shown)), max(1, max(end, 0)-start))
		}
	}
	message := "<no detail available>"
	if msg := get("msg"); !msg.IsNone() {
		message = cmp.Or(text(t, msg, "exception"), message)
	}
	return head + name + ": " + message + suffix + "\n"
}

// carets underlines count characters of line from start, keeping its tabs so that they line up.
func carets(line string, start, count int64) string {
	if start < 0 {
		return ""
	}
	lead := []rune(line[:ustr.Offset(line, int(min(start, int64(ustr.Count(line)))))])
	for i, r := range lead {
		if !ustr.IsSpace(r) {
			lead[i] = ' '
		}
	}
	return "    " + string(lead) + strings.Repeat("^", int(count)) + "\n"
}
