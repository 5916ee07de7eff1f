package syntax

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/coil/coil/internal/algo/numfmt"
	"github.com/coil/coil/internal/algo/ustr"
)

// expr prints e, in parentheses if it binds more loosely than level.
func (u *unparser) expr(e Expr, level precedence) {
	prec := precedenceOf(e)
	if t, ok := e.(*Tuple); ok && len(t.Elts) > 0 {
		prec = precTuple
	}
	if prec < level || prec == precYield {
		u.write("(")
		defer u.write(")")
	}
	u.bare(e, prec)
}

func (u *unparser) bare(e Expr, prec precedence) {
	switch e := e.(type) {
	case *Name:
		u.write(e.ID)
	case *Constant:
		u.write(constantText(e.Value))
	case *BoolOp:
		join(u, e.Values, " "+e.Op.String()+" ", func(e Expr) { u.expr(e, prec+1) })
	case *NamedExpr:
		u.after(e.Target.ID+" := ", e.Value, precAtom)
	case *BinOp:
		left, right := prec, prec+1
		if e.Op == Pow {
			left, right = right, left
		}
		u.expr(e.Left, left)
		u.after(" "+e.Op.String()+" ", e.Right, right)
	case *UnaryOp:
		u.write(e.Op.String())
		u.writeIf(e.Op == Not, " ")
		u.expr(e.Operand, prec)
	case *Lambda:
		u.write("lambda")
		u.writeIf(len(e.Args.PosOnly)+len(e.Args.Args) > 0, " ")
		u.parameters(e.Args)
		u.after(": ", e.Body, precTest)
	case *IfExp:
		u.expr(e.Body, precOr)
		u.after(" if ", e.Test, precOr)
		u.after(" else ", e.Else, precTest)
	case *Compare:
		u.expr(e.Left, prec+1)
		for i, op := range e.Ops {
			u.after(" "+op.String()+" ", e.Comparators[i], prec+1)
		}
	case *Await:
		u.after("await ", e.Value, precAtom)
	case *Yield:
		u.write("yield")
		u.after(" ", e.Value, precTest)
	case *YieldFrom:
		u.after("yield from ", e.Value, precTest)
	case *Starred:
		u.after("*", e.Value, precBitOr)
	case *Attribute:
		u.expr(e.Value, precAtom)
		u.writeIf(isInteger(e.Value), " ")
		u.write(".", e.Attr)
	case *Subscript:
		u.expr(e.Value, precAtom)
		u.after("[", e.Slice, precTuple)
		u.write("]")
	case *Slice:
		u.after("", e.Lower, precTest)
		u.write(":")
		u.after("", e.Upper, precTest)
		u.after(":", e.Step, precTest)
	case *Call:
		u.expr(e.Func, precAtom)
		if len(e.Args) == 1 && len(e.Keywords) == 0 && isGenerator(e.Args[0]) {
			u.expr(e.Args[0], precTest)
		} else {
			u.arguments(e.Args, e.Keywords)
		}
	case *JoinedStr:
		u.formatString("f", e.Values)
	case *TemplateStr:
		u.formatString("t", e.Values)
	case *FormattedValue, *Interpolation:
		u.formatPieces([]Expr{e}, '\'', false)
	default:
		u.display(e)
	}
}

func (u *unparser) display(e Expr) {
	switch e := e.(type) {
	case *Tuple:
		u.writeIf(len(e.Elts) == 0, "()")
		u.exprs(e.Elts)
		u.writeIf(len(e.Elts) == 1, ",")
	case *List:
		u.write("[")
		u.exprs(e.Elts)
		u.write("]")
	case *Set:
		u.write("{")
		u.writeIf(len(e.Elts) == 0, "*()")
		u.exprs(e.Elts)
		u.write("}")
	case *Dict:
		u.write("{")
		for i, key := range e.Keys {
			u.writeIf(i > 0, ", ")
			if key == nil {
				u.after("**", e.Values[i], precBitOr)
			} else {
				u.expr(key, precTest)
				u.after(": ", e.Values[i], precTest)
			}
		}
		u.write("}")
	case *ListComp:
		u.comprehension("[", e.Elt, e.Generators, "]")
	case *SetComp:
		u.comprehension("{", e.Elt, e.Generators, "}")
	case *GeneratorExp:
		u.comprehension("(", e.Elt, e.Generators, ")")
	case *DictComp:
		u.after("{", e.Key, precTest)
		u.comprehension(": ", e.Value, e.Generators, "}")
	}
}

func isGenerator(e Expr) bool {
	_, ok := e.(*GeneratorExp)
	return ok
}

func isInteger(e Expr) bool {
	if c, ok := e.(*Constant); ok {
		switch c.Value.(type) {
		case int64, *big.Int:
			return true
		}
	}
	return false
}

// after prints a prefix and e, if there is an e.
func (u *unparser) after(prefix string, e Expr, level precedence) {
	if e != nil {
		u.write(prefix)
		u.expr(e, level)
	}
}

func (u *unparser) exprs(list []Expr) {
	join(u, list, ", ", func(e Expr) { u.expr(e, precTest) })
}

func (u *unparser) comprehension(open string, elt Expr, clauses []*Comprehension, closer string) {
	u.after(open, elt, precTest)
	for _, c := range clauses {
		u.writeIf(c.Async, " async")
		u.after(" for ", c.Target, precTuple)
		u.after(" in ", c.Iter, precOr)
		for _, test := range c.Ifs {
			u.after(" if ", test, precOr)
		}
	}
	u.write(closer)
}

func (u *unparser) arguments(args []Expr, keywords []*Keyword) {
	u.write("(")
	u.exprs(args)
	u.writeIf(len(args) > 0 && len(keywords) > 0, ", ")
	join(u, keywords, ", ", func(k *Keyword) {
		if k.Name == "" {
			u.after("**", k.Value, precTest)
		} else {
			u.after(k.Name+"=", k.Value, precTest)
		}
	})
	u.write(")")
}

func (u *unparser) parameters(a *Arguments) {
	separator := ""
	parameter := func(prefix string, arg *Arg, value Expr) {
		u.write(separator, prefix)
		separator = ", "
		if arg == nil {
			return
		}
		u.write(arg.Name)
		u.after(": ", arg.Annotation, precTest)
		if arg.Annotation != nil {
			u.after(" = ", value, precTest)
		} else {
			u.after("=", value, precTest)
		}
	}
	positional := a.All()[:len(a.PosOnly)+len(a.Args)]
	values := append(make([]Expr, len(positional)-len(a.Defaults)), a.Defaults...)
	for i, arg := range positional {
		parameter("", arg, values[i])
		u.writeIf(i+1 == len(a.PosOnly), ", /")
	}
	if a.VarArg != nil || len(a.KwOnly) > 0 {
		parameter("*", a.VarArg, nil)
	}
	for i, arg := range a.KwOnly {
		parameter("", arg, a.KwDefaults[i])
	}
	if a.KwArg != nil {
		parameter("**", a.KwArg, nil)
	}
}

func constantText(value any) string {
	switch v := value.(type) {
	case int64:
		return strconv.FormatInt(v, 10)
	case *big.Int:
		if v.BitLen() > maxDecimalDigits*3 {
			return "0x" + v.Text(16)
		}
		return v.String()
	case float64:
		return strings.Replace(numfmt.Repr(v), "inf", "1e309", 1)
	case complex128:
		return strings.ReplaceAll(string(numfmt.AppendComplexRepr(nil, v)), "inf", "1e309")
	case string:
		return ustr.Quote(v)
	case Bytes:
		return ustr.QuoteBytes(string(v))
	case bool:
		if v {
			return "True"
		}
		return "False"
	case Ellipsis:
		return "..."
	}
	return "None"
}

// formatString chooses its quote as repr does.
func (u *unparser) formatString(prefix string, values []Expr) {
	var quote byte = '\''
	if !u.inField { // choosing at every level would take exponential time
		var trial unparser
		trial.formatPieces(values, 0, false)
		if body := trial.String(); strings.Contains(body, "'") && !strings.Contains(body, `"`) {
			quote = '"'
		}
	}
	u.write(prefix, string(quote))
	u.formatPieces(values, quote, false)
	u.write(string(quote))
}

func (u *unparser) formatPieces(values []Expr, quote byte, inSpec bool) {
	for _, piece := range values {
		switch piece := piece.(type) {
		case *Constant:
			text, _ := piece.Value.(string)
			u.formatText(text, quote, inSpec)
		case *FormattedValue:
			u.field(fieldText(piece.Value), piece.Conversion, piece.FormatSpec, quote)
		case *Interpolation:
			text := piece.Text
			if text == "" {
				text = fieldText(piece.Value)
			}
			u.field(text, piece.Conversion, piece.FormatSpec, quote)
		}
	}
}

func fieldText(value Expr) string {
	field := unparser{inField: true}
	field.expr(value, precOr)
	return field.String()
}

func (u *unparser) field(value string, conversion byte, spec *JoinedStr, quote byte) {
	u.write("{")
	u.writeIf(strings.HasPrefix(value, "{"), " ")
	u.write(value)
	u.writeIf(conversion != 0, "!"+string(conversion))
	if spec != nil {
		u.write(":")
		u.formatPieces(spec.Values, quote, true)
	}
	u.write("}")
}

func (u *unparser) formatText(text string, quote byte, inSpec bool) {
	for len(text) > 0 {
		r, size := ustr.Decode(text)
		char := text[:size]
		text = text[size:]
		switch brace := r == '{' || r == '}'; {
		case brace && inSpec:
			u.write(`\x`, strconv.FormatInt(int64(r), 16))
		case brace:
			u.write(char, char)
		case r == rune(quote) && quote != 0:
			u.write(`\`, char)
		default:
			quoted := ustr.Quote(char)
			u.write(quoted[1 : len(quoted)-1])
		}
	}
}
