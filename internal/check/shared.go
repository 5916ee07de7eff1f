package check

import (
	"fmt"
	"maps"
	"slices"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// A sharedIterator is an attribute or a global that is given an iterator just once, and that functions then share.
// The order of their calls is not known, so less can be said than of a variable.
type sharedIterator struct {
	name  string // as it is written
	value syntax.Expr
	uses  []consumption
}

// sharedIterators reports the uses of shared iterators that are sure to find items missing.
func (f file) sharedIterators() {
	for _, name := range slices.Sorted(maps.Keys(f.Globals)) {
		f.refuel()
		f.checkGlobalIterator(f.global(name))
	}
	for _, class := range f.Functions {
		if class.Scope.Kind != scope.Class {
			continue
		}
		members := f.membersOf(class)
		for _, name := range slices.Sorted(maps.Keys(members)) {
			f.refuel()
			if target, ok := members[name][0].(*syntax.Attribute); ok && len(members[name]) == 1 && f.isSoleSource(class, target) {
				f.checkShared(sharedIterator{brief(target), f.assigned(target), f.attributeUses(members, target.Attr)})
			}
		}
	}
}

// isSoleSource reports whether a target is given an iterator as an instance is made, and nothing else in the file may set it.
func (f file) isSoleSource(class *plan.Function, target *syntax.Attribute) bool {
	return initialises.has(f.frameOf(target).Scope.Name) && f.isSharedByMistake(f.assigned(target)) && all(f.stored[target.Attr], func(other *syntax.Attribute) bool {
		owner := f.meaning(other.Value)
		return other == target || f.spend() && owner.kind == anInstance &&
			!slices.ContainsFunc(f.lineage(owner), func(m meaning) bool { return m.definition == class })
	})
}

// isSharedByMistake reports whether a value is an iterator that may be taken for a list. To share one on purpose, people call iter().
func (f file) isSharedByMistake(value syntax.Expr) bool {
	return (is[*syntax.Call](value) || is[*syntax.GeneratorExp](value)) && f.loopAround(value, nil) == nil &&
		f.isIterator(value) && f.meaning(value) != outside("iter()")
}

// attributeUses returns the consumptions of self.name in a class's methods. The read of each is its self.
func (f file) attributeUses(members map[string][]syntax.Node, name string) (uses []consumption) {
	for _, bindings := range members {
		for _, def := range bindings {
			if !f.spend() || !is[*syntax.FunctionDef](def) || f.MadeBy(def).Self() == nil {
				continue
			}
			for _, self := range f.reads(localVariable(f.MadeBy(def).Self())) {
				if field, ok := f.parent(self).(*syntax.Attribute); f.spend() && ok && field.Attr == name && field.Ctx == syntax.Load {
					if c := f.consumerOf(field); c.by != nil && c.read == nil {
						uses = append(uses, consumption{self, c.by, c.drains})
					}
				}
			}
		}
	}
	slices.SortFunc(uses, inSourceOrder)
	return uses
}

func (f file) checkGlobalIterator(v variable) {
	if len(v.bindings) != 1 || v.bindings[0].In != v.owner || !f.isSharedByMistake(f.assigned(v.bindings[0].Node)) {
		return
	}
	s := sharedIterator{name: v.name, value: f.assigned(v.bindings[0].Node)}
	for _, read := range f.reads(v) {
		if c := f.consumptionOf(read); f.spend() && c.by != nil && c.read == read && f.functionAround(read) != v.owner {
			s.uses = append(s.uses, c)
			if c.drains && !f.isConditional(read, nil) && f.isCalledAgain(f.functionAround(read)) {
				f.reportShared(s, c, fmt.Sprintf("'%s' is an iterator that is made once, so the first call uses it up for the others", s.name))
			}
		}
	}
	f.checkShared(s)
}

// functionAround returns the frame of n, or for a generator expression that of its maker.
func (m *module) functionAround(n syntax.Node) *plan.Function {
	frame := m.frameOf(n)
	for frame.Scope.Kind == scope.GeneratorExp {
		frame = m.frameOf(frame.Scope.Node)
	}
	return frame
}

// isCalledAgain reports whether the file calls a plain function in a loop, or twice from one frame.
func (f file) isCalledAgain(function *plan.Function) bool {
	def, ok := function.Scope.Node.(*syntax.FunctionDef)
	if !ok || function.Decorated || function.Resumable() {
		return false
	}
	callers := map[*plan.Function]bool{}
	return slices.ContainsFunc(f.reads(f.lookup(def.Name, f.scopeOf(def))), func(read *syntax.Name) bool {
		call, ok := f.parent(read).(*syntax.Call)
		if !f.spend() || !ok || call.Func != read || f.isConditional(call, nil) {
			return false
		}
		again := callers[f.frameOf(call)] || f.loopAround(call, nil) != nil
		callers[f.frameOf(call)] = true
		return again
	})
}

func (f file) checkShared(s sharedIterator) {
	if len(s.uses) > maxBindings {
		return
	}
	maker := f.functionAround(s.value)
	for _, again := range s.uses {
		frame := f.functionAround(again.read)
		i := slices.IndexFunc(s.uses, func(first consumption) bool {
			if first == again {
				return false
			}
			if f.functionAround(first.read) == frame {
				return f.runsWith(first.read, frame) && f.runsWith(again.read, frame) && f.exhausts(variable{owner: frame}, first, again)
			}
			return first.drains && f.runsWith(first.read, maker) && !f.isConditional(first.read, nil) // before any other method has it
		})
		switch {
		case f.expectsNothing(again):
		case i >= 0:
			f.reportShared(s, again, f.usedUp(s.name, s.uses[i]))
		case is[*syntax.Compare](again.by) && frame != maker:
			f.reportShared(s, again, fmt.Sprintf("'%s' is an iterator that is made once, so each search with 'in' takes items that the next will miss", s.name))
		}
	}
}

func (f file) reportShared(s sharedIterator, at consumption, message string) {
	var where syntax.Node = at.read
	if at.read.ID != s.name {
		where = f.parent(at.read)
	}
	var fixes []QuickFix
	if all(s.uses, func(c consumption) bool { return c.drains || !is[*syntax.Call](c.by) }) { // next() would refuse a list
		fixes = f.collectNow(s.value, fmt.Sprintf("Keep the items of '%s', with list(...)", s.name))
	}
	f.report(where, ExhaustedGenerator, message, keepItemsAdvice, fixes...)
}
