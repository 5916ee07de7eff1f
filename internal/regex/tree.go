package regex

type nodeKind uint8

const (
	nodeSequence    nodeKind = iota // parts, one after another
	nodeChoice                      // the first of parts that leads to a match
	nodeChar                        // char
	nodeSet                         // one character of set
	nodeAnchor                      // anchor
	nodeCapture                     // parts[0], recorded as group
	nodeRepeat                      // parts[0], min to max times
	nodeAtomic                      // parts[0], never entered again by backtracking
	nodeLook                        // parts[0], ahead or behind, consuming nothing
	nodeBackref                     // the text of group
	nodeConditional                 // parts[0] if group has matched, else parts[1]
)

type anchor uint8

const (
	atStart anchor = iota
	atLineStart
	atEnd
	atEndOrFinalNewline
	atLineEnd
	atBoundary
	atNonBoundary
)

type greed uint8

const (
	greedy greed = iota
	lazy
	possessive
)

// unbounded is the max of a repeat without one, and the width at which sums saturate.
const unbounded = 1 << 62

// maxCount is the largest number allowed in {m,n}, and one less than the widest lookbehind.
const maxCount = 1<<32 - 2

type node struct {
	kind     nodeKind
	anchor   anchor
	greed    greed
	negated  bool
	behind   bool
	char     rune
	flags    Flags
	group    int
	min, max int64
	width    width
	set      *charSet
	parts    []*node
}

// width bounds the number of characters that a node consumes.
type width struct{ lo, hi int64 }

var oneChar = width{1, 1}

func (w width) then(next width) width {
	add := func(a, b int64) int64 { return a + min(b, unbounded-a) }
	return width{add(w.lo, next.lo), add(w.hi, next.hi)}
}

func (w width) or(other width) width { return width{min(w.lo, other.lo), max(w.hi, other.hi)} }

func (w width) times(lo, hi int64) width {
	mul := func(a, b int64) int64 {
		if a != 0 && b > unbounded/a {
			return unbounded
		}
		return a * b
	}
	return width{mul(w.lo, lo), mul(w.hi, hi)}
}

func sequenceOf(parts []*node) *node {
	if len(parts) == 1 {
		return parts[0]
	}
	n := &node{kind: nodeSequence, parts: parts}
	for _, part := range parts {
		n.width = n.width.then(part.width)
	}
	return n
}

func choiceOf(parts []*node) *node {
	if len(parts) == 1 {
		return parts[0]
	}
	n := &node{kind: nodeChoice, parts: parts, width: parts[0].width}
	for _, part := range parts[1:] {
		n.width = n.width.or(part.width)
	}
	return n
}

func wrap(kind nodeKind, body *node) *node {
	return &node{kind: kind, parts: []*node{body}, width: body.width}
}
