package syntax

import "cmp"

func (u *unparser) matchStatement(s *Match) {
	u.line("match ", Unparse(s.Subject), ":\n")
	u.indent++
	for _, c := range s.Cases {
		u.line("case ", Unparse(c.Pattern))
		u.after(" if ", c.Guard, precTest)
		u.block(c.Body)
	}
	u.indent--
}

// pattern treats "as" as binding at precTest and "|" at precBitOr.
func (u *unparser) pattern(p Pattern, level precedence) {
	switch p := p.(type) {
	case *MatchValue:
		u.expr(p.Value, precTest)
	case *MatchSingleton:
		u.write(constantText(p.Value))
	case *MatchStar:
		u.write("*", cmp.Or(p.Name, "_"))
	case *MatchSequence:
		u.write("[")
		u.patterns(p.Patterns)
		u.write("]")
	case *MatchMapping:
		u.write("{")
		for i, key := range p.Keys {
			u.writeIf(i > 0, ", ")
			u.write(Unparse(key), ": ")
			u.pattern(p.Patterns[i], precTest)
		}
		u.writeIf(p.Rest != "" && len(p.Keys) > 0, ", ")
		u.writeIf(p.Rest != "", "**"+p.Rest)
		u.write("}")
	case *MatchClass:
		u.write(Unparse(p.Cls), "(")
		u.patterns(p.Patterns)
		for i, attr := range p.KwdAttrs {
			u.writeIf(i+len(p.Patterns) > 0, ", ")
			u.write(attr, "=")
			u.pattern(p.KwdPatterns[i], precTest)
		}
		u.write(")")
	case *MatchAs:
		if p.Pattern == nil {
			u.write(cmp.Or(p.Name, "_"))
			return
		}
		u.writeIf(level > precTest, "(")
		u.pattern(p.Pattern, precBitOr)
		u.write(" as ", p.Name)
		u.writeIf(level > precTest, ")")
	case *MatchOr:
		u.writeIf(level > precBitOr, "(")
		join(u, p.Patterns, " | ", func(p Pattern) { u.pattern(p, precAtom) })
		u.writeIf(level > precBitOr, ")")
	}
}

func (u *unparser) patterns(list []Pattern) {
	join(u, list, ", ", func(p Pattern) { u.pattern(p, precTest) })
}
