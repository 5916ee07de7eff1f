package plan

import (
	"cmp"

	"github.com/coil/coil/internal/syntax"
)

// CompareStarts orders spans by where they begin.
func CompareStarts(a, b syntax.Span) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
}

// PatternNames calls f once for each name that a pattern binds.
func PatternNames(p syntax.Pattern, f func(name string, at syntax.Pattern)) {
	name, inner := "", []syntax.Pattern(nil)
	switch p := p.(type) {
	case *syntax.MatchSequence:
		inner = p.Patterns
	case *syntax.MatchMapping:
		name, inner = p.Rest, p.Patterns
	case *syntax.MatchClass:
		inner = append(append(inner, p.Patterns...), p.KwdPatterns...)
	case *syntax.MatchStar:
		name = p.Name
	case *syntax.MatchAs:
		if name = p.Name; p.Pattern != nil {
			inner = append(inner, p.Pattern)
		}
	case *syntax.MatchOr:
		inner = p.Patterns[:1] // every alternative binds the same names
	}
	for _, sub := range inner {
		PatternNames(sub, f)
	}
	if name != "" {
		f(name, p)
	}
}

// IsBareSuper reports whether a call is written super().
func IsBareSuper(call *syntax.Call) bool {
	name, ok := call.Func.(*syntax.Name)
	return ok && name.ID == "super" && len(call.Args)+len(call.Keywords) == 0
}

// Spreads reports whether a call has a *iterable or a **mapping.
func Spreads(call *syntax.Call) bool {
	for _, arg := range call.Args {
		if _, ok := arg.(*syntax.Starred); ok {
			return true
		}
	}
	for _, k := range call.Keywords {
		if k.Name == "" {
			return true
		}
	}
	return false
}

// Forwarded splits a call of the form f(a, b, *star, **keywords), in which one of the names may be missing.
func Forwarded(call *syntax.Call) (plain []syntax.Expr, star, keywords *syntax.Name, ok bool) {
	plain = call.Args
	if last := len(plain) - 1; last >= 0 {
		if s, isStar := plain[last].(*syntax.Starred); isStar {
			if star, ok = s.Value.(*syntax.Name); !ok {
				return nil, nil, nil, false
			}
			plain = plain[:last]
		}
	}
	if len(call.Keywords) > 0 {
		if keywords, ok = call.Keywords[0].Value.(*syntax.Name); !ok || len(call.Keywords) > 1 || call.Keywords[0].Name != "" {
			return nil, nil, nil, false
		}
	}
	return plain, star, keywords, ok && !Spreads(&syntax.Call{Args: plain})
}
