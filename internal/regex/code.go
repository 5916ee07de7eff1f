package regex

import (
	"math"

	"github.com/coil/coil/internal/algo/meter"
)

type opcode uint8

// An instruction goes on to the next unless it says otherwise; "fail" resumes the newest choice.
// Registers 2g and 2g+1 hold the span of group g; loops and atomic groups own a later pair each.
const (
	opMatch     opcode = iota // succeed, if the mode allows a match to end here
	opByte                    // consume literal, which is one byte
	opLiteral                 // consume literal
	opSet                     // consume one member of set
	opRun                     // consume min to max members of set, most first
	opRunAll                  // the same, never giving any back
	opRunLazy                 // the same, fewest first
	opSplit                   // go on, with target as the choice
	opJump                    // go to target
	opOpen                    // register = position
	opClose                   // register = position, and its group is the last closed
	opAnchor                  // fail unless anchor holds
	opBackref                 // consume the text of the group at register
	opIfGroup                 // go to target unless the group at register has matched
	opLoopEnter               // register = 0 turns; register+1 = no position
	opLoop                    // below min, turn; else choose between opLoopTurn, which is next, and target
	opLoopTurn                // count an optional turn and note where it began, so that an empty one is the last
	opAtomic                  // register = stack height; register+1 = position
	opAtomicEnd               // drop the choices made since opAtomic
	opLookEnd                 // the same, and return to the position of opAtomic
	opNegate                  // as opAtomic, with target as the choice
	opNegateEnd               // undo everything since opNegate, and fail
	opBack                    // move back min characters; target follows the lookbehind
)

type inst struct {
	op       opcode
	anchor   anchor
	lazy     bool
	flags    Flags
	target   int
	register int
	min, max int
	literal  string
	set      *charSet
	// next and other, if not nil, hold every byte with which the next instruction and target can begin.
	next, other *byteSet
}

type generator struct {
	re   *Regexp
	code []inst
}

func generate(m meter.Meter, re *Regexp, tree *node) error {
	re.registers = 2 * (re.Groups + 1)
	re.minWidth = clamp(tree.width.lo)
	g := generator{re: re}
	g.node(tree)
	g.emit(inst{op: opMatch})
	re.code = g.code
	return analyze(m, re)
}

func clamp(n int64) int {
	if n == unbounded {
		return math.MaxInt
	}
	return int(min(n, math.MaxInt))
}

func (g *generator) emit(in inst) int {
	g.code = append(g.code, in)
	return len(g.code) - 1
}

// land points the instruction at pc to the next one emitted.
func (g *generator) land(pc int) { g.code[pc].target = len(g.code) }

func (g *generator) registerPair() int {
	g.re.registers += 2
	return g.re.registers - 2
}

func (g *generator) node(n *node) {
	switch n.kind {
	case nodeSequence:
		g.sequence(n.parts)
	case nodeChar:
		g.sequence([]*node{n})
	case nodeChoice:
		g.choice(n.parts)
	case nodeSet:
		g.emit(inst{op: opSet, set: n.set})
	case nodeAnchor:
		g.emit(inst{op: opAnchor, anchor: n.anchor, flags: n.flags})
	case nodeCapture:
		g.emit(inst{op: opOpen, register: 2 * n.group})
		g.node(n.parts[0])
		g.emit(inst{op: opClose, register: 2*n.group + 1})
	case nodeRepeat:
		g.repeat(n)
	case nodeAtomic:
		register := g.registerPair()
		g.emit(inst{op: opAtomic, register: register})
		g.node(n.parts[0])
		g.emit(inst{op: opAtomicEnd, register: register})
	case nodeLook:
		g.look(n)
	case nodeBackref:
		g.emit(inst{op: opBackref, register: 2 * n.group, flags: n.flags})
	case nodeConditional:
		test := g.emit(inst{op: opIfGroup, register: 2 * n.group})
		g.node(n.parts[0])
		skip := g.emit(inst{op: opJump})
		g.land(test)
		g.node(n.parts[1])
		g.land(skip)
	}
}

// sequence emits parts, joining neighbouring characters into one literal.
func (g *generator) sequence(parts []*node) {
	for len(parts) > 0 {
		var literal []byte
		for ; len(parts) > 0 && parts[0].kind == nodeChar; parts = parts[1:] {
			literal = appendChar(literal, parts[0].char, g.re.text)
		}
		switch len(literal) {
		case 0:
			g.node(parts[0])
			parts = parts[1:]
		case 1:
			g.emit(inst{op: opByte, literal: string(literal)})
		default:
			g.emit(inst{op: opLiteral, literal: string(literal)})
		}
	}
}

func (g *generator) choice(branches []*node) {
	last := len(branches) - 1
	exits := make([]int, last)
	for i, branch := range branches[:last] {
		split := g.emit(inst{op: opSplit})
		g.node(branch)
		exits[i] = g.emit(inst{op: opJump})
		g.land(split)
	}
	g.node(branches[last])
	for _, exit := range exits {
		g.land(exit)
	}
}

func (g *generator) look(n *node) {
	begin, end := opAtomic, opLookEnd
	if n.negated {
		begin, end = opNegate, opNegateEnd
	}
	register := g.registerPair()
	head := g.emit(inst{op: begin, register: register})
	if n.behind {
		defer g.land(g.emit(inst{op: opBack, min: clamp(n.parts[0].width.lo)}))
	}
	g.node(n.parts[0])
	g.emit(inst{op: end, register: register})
	g.land(head)
}

func (g *generator) repeat(n *node) {
	body := n.parts[0]
	switch {
	case n.max == 0:
	case body.kind == nodeChar || body.kind == nodeSet:
		op := [...]opcode{greedy: opRun, lazy: opRunLazy, possessive: opRunAll}[n.greed]
		if n.min == n.max {
			op = opRunAll
		}
		g.emit(inst{op: op, set: g.setOf(body), min: clamp(n.min), max: clamp(n.max)})
	case n.greed == possessive: // in Python each turn is atomic too
		inner := *n
		inner.greed, inner.parts = greedy, []*node{wrap(nodeAtomic, body)}
		g.node(wrap(nodeAtomic, &inner))
	case n.min == 0 && n.max == 1:
		skip := g.optional(n.greed)
		g.node(body)
		g.land(skip)
	case n.min <= 1 && n.max == unbounded && body.width.lo > 0:
		g.plainLoop(n)
	default:
		register := g.registerPair()
		g.emit(inst{op: opLoopEnter, register: register})
		head := g.emit(inst{op: opLoop, register: register, min: clamp(n.min), max: clamp(n.max), lazy: n.greed == lazy})
		g.emit(inst{op: opLoopTurn, register: register})
		g.node(body)
		g.emit(inst{op: opJump, target: head})
		g.land(head)
	}
}

// plainLoop emits * or + over a body that always consumes, which needs no registers.
func (g *generator) plainLoop(n *node) {
	entry := -1
	if n.min == 1 {
		entry = g.emit(inst{op: opJump})
	}
	head := len(g.code)
	exit := g.optional(n.greed)
	if entry >= 0 {
		g.land(entry)
	}
	g.node(n.parts[0])
	g.emit(inst{op: opJump, target: head})
	g.land(exit)
}

// optional emits the choice of running the code that follows. The caller lands the result after that code.
func (g *generator) optional(how greed) (skip int) {
	split := g.emit(inst{op: opSplit})
	if how == greedy {
		return split
	}
	skip = g.emit(inst{op: opJump})
	g.land(split)
	return skip
}

func (g *generator) setOf(n *node) *charSet {
	if n.kind == nodeSet {
		return n.set
	}
	set := &charSet{ranges: []charRange{{n.char, n.char}}}
	set.finish(g.re.text)
	return set
}
