package trace

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
	"weak"

	"github.com/coil/coil/internal/algo/numfmt"
	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// names gives each object that has a Box its ID, without keeping it alive.
type names struct {
	script *bytecode.File
	ids    map[weak.Pointer[object.Header]]string
	counts map[string]int
	peeker
	libraryClasses map[*object.Type]string // see libraryClass
}

func newNames(script *bytecode.File, p peeker) *names {
	return &names{
		script: script, peeker: p,
		ids: map[weak.Pointer[object.Header]]string{}, counts: map[string]int{}, libraryClasses: map[*object.Type]string{},
	}
}

// show returns a value written out, or else the ID of its Box.
func (n *names) show(v object.Value) string {
	if text, ok := n.inline(v, 2); ok {
		return clip(text)
	}
	key := weak.Make(v.Pointer())
	if n.ids[key] == "" {
		noun := clip(v.Type().Name[strings.LastIndexByte(v.Type().Name, '.')+1:])
		if v.Kind() == object.KindType {
			noun = "class"
		} else if v.Kind() == object.KindBoundMethod {
			noun = "method"
		}
		n.counts[noun]++
		n.ids[key] = fmt.Sprint(noun, " ", n.counts[noun])
	}
	return n.ids[key]
}

func (n *names) hasID(v object.Value) bool { return n.ids[weak.Make(v.Pointer())] != "" }

// introduce is show, with the name of a generator's function.
func (n *names) introduce(v object.Value) string {
	if g, ok := object.As[object.Generator](v); ok {
		return clip(g.Code().Name) + " (" + n.show(v) + ")"
	}
	return n.show(v)
}

// beside shortens a value that would only repeat the name of its variable.
func beside(name, value string) string {
	switch kind, own, _ := strings.Cut(value, " "); {
	case own == name && (kind == "def" || kind == "builtin"):
		return "function"
	case own == name && (kind == "class" || kind == "module"):
		return kind
	}
	return value
}

func (n *names) hasBox(v object.Value) bool {
	if isScalar(v) {
		return false
	}
	_, ok := n.inline(v, 2)
	return !ok
}

// isScalar is the quick part of hasBox.
func isScalar(v object.Value) bool {
	return v.IsNothing() || v.Kind() >= object.KindNone && v.Kind() <= object.KindBytes
}

// inline writes out a value whose identity teaches nothing. depth is how many tuples it may still enter.
func (n *names) inline(v object.Value, depth int) (string, bool) {
	if v.IsNothing() {
		return "unbound", true
	}
	switch v.Kind() {
	case object.KindNone:
		return "None", true
	case object.KindBool:
		return []string{"False", "True"}[v.Int()], true
	case object.KindInt, object.KindBigInt, object.KindFloat, object.KindStr, object.KindBytes:
		return scalar(v), true
	case object.KindTuple:
		return n.tuple(v.Tuple().Items, depth)
	case object.KindException:
		if isScriptClass(v.Type()) && n.runsScript(v.Type().Lookup(object.SharedStr("__init__"))) {
			return "", false // it is likely to have attributes
		}
		return n.call(v.Type().Name, depth, exceptionArgs(v)...), true
	case object.KindSlice:
		return n.call("slice", depth, v.Slice().Start, v.Slice().Stop, v.Slice().Step), true
	case object.KindRange:
		if r := v.Range(); r.Big == nil && r.Step == 1 {
			return fmt.Sprintf("range(%d, %d)", r.Start, r.Stop), true
		} else if r.Big == nil {
			return fmt.Sprintf("range(%d, %d, %d)", r.Start, r.Stop, r.Step), true
		}
		return "range(…)", true
	case object.KindRangeCursor:
		if step := int32(v.RangeStride() >> 32); step != 1 {
			return fmt.Sprintf("range(%d, %d, %d) left", int32(*v.Word()>>32), int32(*v.Word()), step), true
		}
		return fmt.Sprintf("range(%d, %d) left", int32(*v.Word()>>32), int32(*v.Word())), true
	case object.KindBuiltin, object.KindNativeMethod:
		return "builtin " + v.Builtin().Name, true
	case object.KindModule:
		name, _ := object.LoadOwn(v, object.SharedStr("__name__")).AsString()
		return "module " + clip(name), true
	case object.KindType:
		return "class " + clip(v.Class().Name), !isScriptClass(v.Class())
	case object.KindFunction:
		return "def " + clip(v.Function().Name()), n.isPlain(v.Function())
	}
	switch v {
	case object.Ellipsis:
		return "Ellipsis", true
	case object.NotImplemented:
		return "NotImplemented", true
	}
	if text := cmp.Or(n.nativeValue(v), n.libraryValue(v, depth)); text != "" {
		return text, true
	}
	return "<" + v.Type().Name + ">", v.IsShared()
}

func exceptionArgs(v object.Value) []object.Value {
	if args := v.Exception().Args; args != nil {
		return args.Items
	}
	return nil
}

// call writes a value as the call that makes it, with "…" for each argument that cannot be written in place.
func (n *names) call(name string, depth int, args ...object.Value) string {
	if depth == 0 || len(args) > maxRows {
		return name + "(…)"
	}
	texts := make([]string, len(args))
	for i, arg := range args {
		var ok bool
		if texts[i], ok = n.inline(arg, depth-1); !ok {
			texts[i] = "…"
		}
	}
	return name + "(" + strings.Join(texts, ", ") + ")"
}

func (n *names) tuple(items []object.Value, depth int) (string, bool) {
	if depth == 0 || len(items) > maxRows {
		return "", false
	}
	texts := make([]string, len(items))
	for i, item := range items {
		var ok bool
		if texts[i], ok = n.inline(item, depth-1); !ok {
			return "", false
		}
	}
	end := ")"
	if len(items) == 1 {
		end = ",)"
	}
	text := "(" + strings.Join(texts, ", ") + end
	return text, len(text) <= maxText/2
}

// isPlain reports whether a function is nothing but its code, and made at the top of a module or class.
func (n *names) isPlain(f *object.Function) bool {
	code := f.Proto.Code
	if code.File != n.script {
		return len(code.Captures) == 0 || code.Captures[0].Name == "__class__"
	}
	if x := f.PeekExtra(); len(f.Defaults()) > 0 || x != nil && x.KwDefaults != nil {
		return false
	}
	return len(code.Captures) == 0 && code.Flags&bytecode.Nested == 0 && code.Name != "<lambda>" && f.Value().Attrs() == nil
}

// runsScript reports whether v, which may be nothing, is a function or generator of the traced file.
func (n *names) runsScript(v object.Value) bool {
	if g, ok := object.As[object.Generator](v); ok {
		return g.Code().File == n.script
	}
	return !v.IsNothing() && v.Kind() == object.KindFunction && v.Function().Proto.Code.File == n.script
}

func isScriptClass(c *object.Type) bool {
	if c.Flags&object.Heap == 0 {
		return false
	}
	module, _ := entry(c.Dict(), "__module__").AsString()
	return module == "__main__"
}

// scalar writes a number, str or bytes, or an instance of a subclass of one. For all else it returns "".
func scalar(v object.Value) string {
	const maxBits = 3 * maxText
	if n, ok := v.AsBig(); ok && n.BitLen() > maxBits {
		return "an int of " + strconv.Itoa(n.BitLen()) + " bits"
	} else if ok {
		return n.String()
	}
	if f, ok := v.AsFloat(); ok {
		return string(numfmt.AppendRepr(nil, f))
	}
	if s, ok := v.AsString(); ok {
		return ustr.Quote(prefix(s))
	}
	if b, ok := object.As[object.Bytes](v); ok {
		return ustr.QuoteBytes(b.S[:min(len(b.S), maxText+1)])
	}
	if c, ok := object.As[object.Complex](v); ok {
		return strings.Replace(strconv.FormatComplex(c.C, 'g', -1, 128), "i)", "j)", 1)
	}
	return ""
}

// prefix returns enough of s for clip to see whether it is too long.
func prefix(s string) string {
	end := min(len(s), utf8.UTFMax*(maxText+1))
	for end < len(s) && !utf8.RuneStart(s[end]) {
		end++
	}
	return s[:end]
}

// clip makes any text from the script short and printable.
func clip(s string) string {
	if len(s) <= maxText && !strings.ContainsFunc(s, func(c rune) bool { return c < ' ' || c > '~' }) {
		return s
	}
	runes := []rune(prefix(s))
	if len(runes) > maxText {
		runes = append(runes[:maxText-1], '…')
	}
	return printable(string(runes))
}

// printable escapes the characters that would act on a terminal.
func printable(s string) string {
	var out strings.Builder
	for _, c := range s {
		if c < ' ' && c != '\t' || c >= 0x7f && c < 0xa0 {
			fmt.Fprintf(&out, `\x%02x`, c)
		} else {
			out.WriteRune(c)
		}
	}
	return out.String()
}
