package vm

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// This file spares the exceptions that nothing could see. An except clause is blind if it does not name its
// exception and runs no other code, since only a call could ask what is being handled:
//
//	try: return cache[key]
//	except KeyError: pass
//
// An instruction that is about to raise a new exception goes straight to the body of such a clause.

// blindHandler returns the body of the blind clause that would catch a cls raised at pc, ready to run, or nil.
func (vm *VM) blindHandler(pc *instr, cls *object.Type) *instr {
	f := vm.frame
	p := f.proto
	region := p.Code.Origins[p.index(pc)].Region
	if region == bytecode.None || f.exit&holds != 0 || vm.Monitor != nil {
		return nil
	}
	handler, caught := p.Code.Regions[region].Handler, p.Code.Regions[region].Catch
	// Clean-up that only passes the exception on, such as unbinding the name of a clause, does not handle it.
	if handler == bytecode.None || !p.isHandling(&p.instrs[handler], caught) {
		return nil
	}
	body := p.clauseFor(&p.instrs[handler], caught, cls)
	if body == nil || !p.isBlind(body, caught) {
		return nil
	}
	*f.reg(caught) = object.None // it is live throughout the clause
	return body
}

// isHandling reports whether the exception in the register caught is being handled at pc.
func (p *proto) isHandling(pc *instr, caught int32) bool {
	region := p.Code.Origins[p.index(pc)].Region
	return region != bytecode.None && p.Code.Regions[region].Handling == caught
}

// clauseFor passes over the tests of the except clauses that begin at pc, as they would go for a cls in the
// register caught. It returns nil unless they name only exception classes, by globals that are cached.
func (p *proto) clauseFor(pc *instr, caught int32, cls *object.Type) *instr {
	for pc.op == opLoadGlobal {
		classes, count, matches := pc.src.A, int32(0), false
		for ; pc.op == opLoadGlobal; pc, count = pc.next(), count+1 {
			named := *pc.value
			if pc.src.A != classes+count || named.Kind() != object.KindType || !named.Class().IsSubtype(object.BaseException) {
				return nil
			}
			matches = matches || cls.IsSubtype(named.Class())
		}
		if pc.op == opBuildTuple && pc.src.B == classes && pc.src.C == count {
			classes, count, pc = pc.src.A, 1, pc.next()
		}
		if count != 1 || pc.op != opGeneric || pc.src.Op != bytecode.JumpUnlessExc || pc.src.A != caught || pc.src.B != classes {
			return nil
		}
		if matches {
			return pc.next()
		}
		pc = &p.instrs[pc.src.D]
	}
	return pc
}

// isBlind reports whether the code from pc soon stops handling the register caught, without reading it and
// without any instruction that could fail or run other code.
func (p *proto) isBlind(pc *instr, caught int32) bool {
	const longest = 6
	for range longest {
		switch in := pc.src; {
		case !p.isHandling(pc, caught):
			return true
		case pc.op == opHooked:
			return false
		case in.Op == bytecode.Return:
			return in.A != caught
		case in.Op == bytecode.Jump:
			pc = &p.instrs[in.D]
		case in.Op == bytecode.Move && in.B != caught, in.Op == bytecode.BuildList && in.C == 0, pc.op == opLoadGlobal:
			pc = pc.next()
		default:
			return false
		}
	}
	return false
}
