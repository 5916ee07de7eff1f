package scope

import (
	"maps"
	"math/big"

	"github.com/coil/coil/internal/syntax"
)

// captures is the set of names that a pattern has bound so far.
type captures map[string]bool

func (a *analyzer) matchStatement(s *syntax.Match) {
	a.expr(s.Subject)
	for i, c := range s.Cases {
		a.pattern(c.Pattern, captures{}, c.Guard != nil || i == len(s.Cases)-1)
		a.expr(c.Guard)
		a.statements(c.Body)
	}
}

// pattern walks p, which may match everything only if it is last: nothing is tried after it fails.
func (a *analyzer) pattern(p syntax.Pattern, names captures, last bool) {
	switch p := p.(type) {
	case *syntax.MatchValue:
		if isInterpolated(p.Value) {
			a.misplace(p, "patterns may only match literals and attribute lookups")
		}
		a.expr(p.Value)
	case *syntax.MatchStar:
		a.capture(p, p.Name, names)
	case *syntax.MatchAs:
		switch {
		case p.Pattern != nil:
			a.pattern(p.Pattern, names, last)
		case !last && p.Name == "":
			a.misplace(p, "wildcard makes remaining patterns unreachable")
		case !last:
			a.misplace(p, "name capture '%s' makes remaining patterns unreachable", p.Name)
		}
		a.capture(p, p.Name, names)
	case *syntax.MatchSequence:
		a.sequencePattern(p, names)
	case *syntax.MatchMapping:
		a.mappingKeys(p)
		a.subpatterns(p.Patterns, names)
		a.capture(p, p.Rest, names)
	case *syntax.MatchClass:
		a.classPattern(p, names)
	case *syntax.MatchOr:
		a.alternatives(p, names, last)
	}
}

func isInterpolated(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.JoinedStr, *syntax.TemplateStr:
		return true
	}
	return false
}

func (a *analyzer) subpatterns(list []syntax.Pattern, names captures) {
	for _, p := range list {
		a.pattern(p, names, true)
	}
}

func (a *analyzer) capture(p syntax.Pattern, name string, names captures) {
	if name == "" {
		return
	}
	if names[name] {
		a.misplace(p, "multiple assignments to name '%s' in pattern", name)
	}
	names[name] = true
	a.bind(p, name, assigned)
}

func (a *analyzer) sequencePattern(p *syntax.MatchSequence, names captures) {
	stars := 0
	for _, item := range p.Patterns {
		if _, ok := item.(*syntax.MatchStar); ok {
			stars++
		}
	}
	if stars > 1 {
		a.misplace(p, "multiple starred names in sequence pattern")
	}
	a.subpatterns(p.Patterns, names)
}

func (a *analyzer) classPattern(p *syntax.MatchClass, names captures) {
	a.expr(p.Cls)
	seen := map[string]bool{}
	for i, attr := range p.KwdAttrs {
		a.checkAssignable(p.KwdPatterns[i], attr)
		if seen[attr] {
			a.misplace(p.KwdPatterns[i], "attribute name repeated in class pattern: %s", attr)
		}
		seen[attr] = true
	}
	a.subpatterns(p.Patterns, names)
	a.subpatterns(p.KwdPatterns, names)
}

func (a *analyzer) alternatives(p *syntax.MatchOr, names captures, last bool) {
	var first captures
	for i, choice := range p.Patterns {
		own := captures{}
		a.pattern(choice, own, last && i == len(p.Patterns)-1)
		if i == 0 {
			first = own
		} else if !maps.Equal(first, own) {
			a.misplace(p, "alternative patterns bind different names")
		}
	}
	a.charge(a.opts.Meter.Spend(len(first)))
	repeated := "" // the least, so that the message does not depend on the order of a map
	for name := range first {
		if names[name] && (repeated == "" || name < repeated) {
			repeated = name
		}
		names[name] = true
	}
	a.capture(p, repeated, names)
}

func (a *analyzer) mappingKeys(p *syntax.MatchMapping) {
	seen := map[any]bool{}
	for _, key := range p.Keys {
		a.expr(key)
		if _, lookup := key.(*syntax.Attribute); lookup {
			continue
		}
		if isInterpolated(key) {
			a.misplace(p, "mapping pattern keys may only match literals and attribute lookups")
			continue
		}
		identity := keyIdentity(key)
		if seen[identity] {
			a.misplace(p, "mapping pattern checks duplicate key (%s)", syntax.Unparse(key))
		}
		seen[identity] = true
	}
}

// A number is equal in Go where the literals are equal in Python: 1, 1.0, True and 1+0j are one key.
type number struct {
	negative  bool
	magnitude string // of the real part, exactly
	imaginary float64
}

func keyIdentity(key syntax.Expr) any {
	switch key := key.(type) {
	case *syntax.UnaryOp:
		n := keyIdentity(key.Operand).(number)
		return number{n.magnitude != "0", n.magnitude, -n.imaginary}
	case *syntax.BinOp:
		n := keyIdentity(key.Left).(number)
		if n.imaginary = keyIdentity(key.Right).(number).imaginary; key.Op == syntax.Sub {
			n.imaginary = -n.imaginary
		}
		return n
	}
	var re big.Float
	var im float64
	switch v := key.(*syntax.Constant).Value.(type) {
	case bool:
		if v {
			re.SetInt64(1)
		}
	case int64:
		re.SetInt64(v)
	case *big.Int:
		re.SetInt(v)
	case float64:
		re.SetFloat64(v)
	case complex128:
		im = imag(v)
	default:
		return v
	}
	return number{magnitude: re.Text('p', 0), imaginary: im}
}
