package bytecode

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/coil/coil/internal/algo/numfmt"
	"github.com/coil/coil/internal/algo/ustr"
)

// Disassemble lists c and all the code that it makes, with source lines and the names of registers.
func Disassemble(c *Code) string {
	l := listing{seen: map[*Code]bool{}}
	if c.File != nil {
		l.lines = strings.Split(c.File.Text, "\n")
	}
	l.code(c)
	return l.String()
}

type listing struct {
	strings.Builder
	lines []string
	seen  map[*Code]bool
}

func (l *listing) printf(format string, args ...any) { _, _ = fmt.Fprintf(l, format, args...) }

func (l *listing) code(c *Code) {
	if c == nil || l.seen[c] {
		return
	}
	if len(l.seen) > 0 {
		l.printf("\n")
	}
	l.seen[c] = true
	l.header(c)
	line := int32(0)
	for pc := range c.Instrs {
		if at := c.Origins[pc].Line; at != line && within(at-1, len(l.lines)) {
			line = at
			l.printf("  # %d: %s\n", line, strings.TrimSpace(l.lines[line-1]))
		}
		text := c.instrText(pc)
		if notes := c.notes(pc); len(notes) > 0 {
			text = fmt.Sprintf("%-48s ; %s", text, strings.Join(notes, "; "))
		}
		l.printf("  %4d  %s\n", pc, text)
	}
	for _, closure := range c.Closures {
		l.code(closure.Code)
	}
	l.code(c.Annotate)
}

func (l *listing) header(c *Code) {
	l.printf("%s(%s): registers %d", c.Qualname, strings.Join(c.Params, ", "), c.Registers)
	if c.Flags&Resumable != 0 {
		l.printf(", slots %d", c.Slots)
	}
	for i, name := range c.Params {
		if c.Borrows>>i&1 != 0 {
			l.printf(", borrows %s", name)
		}
	}
	if c.Flags&Forwards != 0 {
		l.printf(", forwards its arguments")
	}
	for _, capture := range c.Captures {
		if capture.ByValue {
			l.printf(", copies %s", capture.Name)
		} else {
			l.printf(", shares %s", capture.Name)
		}
	}
	l.printf("\n")
}

// LocalAt returns the variable that register reg holds at instruction pc, or nil.
func (c *Code) LocalAt(reg int32, pc int) *Local {
	for i := len(c.Locals) - 1; i >= 0; i-- {
		if l := &c.Locals[i]; l.Reg == reg && int(l.Start) <= pc && pc < int(l.End) {
			return l
		}
	}
	return nil
}

func (c *Code) regText(reg int32, pc int) string {
	text := "r" + strconv.Itoa(int(reg))
	if l := c.LocalAt(reg, pc); l != nil {
		text += ":" + l.Name
	}
	return text
}

func (c *Code) instrText(pc int) string {
	in := &c.Instrs[pc]
	var parts []string
	kinds, values := in.operands()
	for i, kind := range kinds {
		if text := c.operandText(pc, kind, values[i]); text != "" {
			parts = append(parts, text)
		}
	}
	if in.Op == Lend {
		if parts = parts[:3]; in.C < 0 {
			parts[2] = c.Names[in.D] + "="
		}
	}
	name := strings.TrimSpace(in.Op.String() + " " + variantText(in))
	return strings.TrimSpace(fmt.Sprintf("%-16s %s", name, strings.Join(parts, ", ")))
}

func (c *Code) operandText(pc int, kind Kind, v int32) string {
	in := &c.Instrs[pc]
	switch kind {
	case Unused:
		return ""
	case ReadRun, WriteRun:
		if in.C == 0 {
			return ""
		}
	case Number:
		return strconv.Itoa(int(v))
	case NameIndex:
		return c.Names[v]
	case CaptureIndex:
		return c.Captures[v].Name
	case ClosureIndex:
		return c.Closures[v].Code.Name
	case KeywordsIndex:
		if v == None {
			return ""
		}
		return "(" + strings.Join(c.Keywords[v], "=, ") + "=)"
	case StateIndex:
		return "state " + strconv.Itoa(int(v))
	case Target:
		return "to " + strconv.Itoa(int(v))
	}
	if IsConst(v) {
		return constText(c.Consts[^v])
	}
	return c.regText(v, pc)
}

func variantText(in *Instr) string {
	switch in.Op {
	case Binary, InPlace:
		return Operator(in.X).String()
	case Unary:
		return UnaryOperator(in.X).String()
	case Compare, JumpIfCompare, JumpUnless:
		return Comparison(in.X).String()
	case JumpUnlessBuiltin:
		return Consumer(in.X).String()
	case Intrinsic:
		return IntrinsicID(in.X).String()
	case LoadSpecial:
		return [...]string{"__enter__", "__exit__", "__aenter__", "__aexit__"}[in.X]
	case SetFuncAttr:
		return [...]string{"__defaults__", "__kwdefaults__", "__annotate__", "__type_params__"}[in.X]
	case YieldFrom:
		return [...]string{"", "await", "__aenter__", "__aexit__", "__anext__"}[in.X]
	case Format:
		if in.X != 0 {
			return "!" + string(rune(in.X))
		}
	case CallForward:
		return [...]string{"", "*", "**", "* **"}[in.X/ForwardArgs&3]
	}
	return ""
}

// notes gives what an instruction's operands do not show.
func (c *Code) notes(pc int) (notes []string) {
	in, origin := &c.Instrs[pc], c.Origins[pc]
	var names []string
	switch {
	case in.Op == Start || in.Op == Yield || in.Op == YieldFrom:
		for _, reg := range c.Suspensions[in.C].Live {
			names = append(names, c.regText(reg, pc))
		}
		notes = append(notes, "keeps ["+strings.Join(names, " ")+"]")
	case table[in.Op].B == ClosureIndex:
		closure := c.Closures[in.B]
		for i, from := range closure.From {
			place := [...]string{FromRegister: "r", FromCapture: "capture ", FromOpenRegister: "open r", FromHostCell: "hosted r"}[from.Kind]
			notes = append(notes, fmt.Sprintf("%s from %s%d", closure.Code.Captures[i].Name, place, from.Index))
		}
	case table[in.Op].B == Base && in.X&(FeedsLoop|FeedsDelegate) != 0:
		notes = append(notes, "fresh")
	}
	if origin.Inline != None {
		notes = append(notes, "in "+c.Inlines[origin.Inline].Name)
	}
	if origin.Region != None {
		region := c.Regions[origin.Region]
		if region.Handling != None {
			notes = append(notes, fmt.Sprintf("handling r%d", region.Handling))
		}
		if region.Handler != None {
			notes = append(notes, fmt.Sprintf("on error r%d, to %d", region.Catch, region.Handler))
		}
	}
	return notes
}

func constText(k Const) string {
	list := func(items []Const) string {
		texts := make([]string, len(items))
		for i, item := range items {
			texts[i] = constText(item)
		}
		return strings.Join(texts, ", ")
	}
	switch k := k.(type) {
	case nil:
		return "None"
	case bool:
		if k {
			return "True"
		}
		return "False"
	case float64:
		return string(numfmt.AppendRepr(nil, k))
	case complex128:
		return strings.Replace(fmt.Sprint(k), "i)", "j)", 1)
	case string:
		return ustr.Quote(k)
	case Bytes:
		return ustr.QuoteBytes(string(k))
	case Ellipsis:
		return "..."
	case Tuple:
		if len(k) == 1 {
			return "(" + list(k) + ",)"
		}
		return "(" + list(k) + ")"
	case FrozenSet:
		return "frozenset({" + list(k) + "})"
	}
	return fmt.Sprint(k)
}
