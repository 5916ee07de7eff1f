// Package graph is the machine-code tier's intermediate form: blocks of operations on machine words, in
// static single assignment, with block parameters for phis. It knows nothing of Python.
package graph

// Class says where a value may be kept.
type Class uint8

// The classes.
const (
	Word    Class = iota
	Pointer       // nil, or into an object that Go's collector must be shown whenever Go code runs
	Float
)

// Op is an operation. Its arguments are called a, b and c below.
type Op uint8

// These are in no block.
const (
	Const     Op = iota // Aux
	Registers           // the address of the running frame's registers
	Virtual             // the front end's name for an object that is not allocated; nothing may use it
	Param               // of a block

	Arrival // the instruction that control came with; first in an entry
	Address // of the block Target
	Load    // Width bytes at a+Aux; 1 and 2 are unsigned, and 4 is signed. Aux fits in 32 bits

	// Add, Sub and Mul wrap, unless they have an Exit to take on signed overflow.
	Add
	Sub
	Mul
	MulHigh // unsigned
	Div     // unsigned; b is not 0
	And
	Or
	Xor
	ShiftLeft // b is from 0 to 63, as for the other shifts
	ShiftRight
	ShiftRightUnsigned
	Set // 1 if Cond holds of a and b, else 0

	FloatAdd
	FloatSub
	FloatMul
	FloatDiv
	FloatSqrt
	IntToFloat
	FloatToInt // truncates; a is within range
	Bits       // of a float
	FromBits

	// From here on an operation has an effect, and no value.

	Store // Width bytes of b at a+Aux
	Shade // Go's deletion barrier, for the pointers at a plus each of Offsets, which are about to be replaced
	Guard // takes Exit unless Cond holds of a and b
	// Spend takes one step of fuel. If it has an Exit and the fuel has run out, it calls the helper Aux, and
	// takes the Exit if that gave none.
	Spend
	Call   // the helper Aux: Go code that runs no Python code, and keeps every value
	CallIf // likewise, if Cond holds of a and b, which is rare

	// From here on it ends a block.

	Jump   // to Succs[0], with the block's Args
	Branch // to Succs[0] if Cond holds of a and b, else to Succs[1]; neither has another predecessor
	Quit   // takes Exit
	Return // to Go, for the reason Aux, with the instruction a
	Goto   // the address a, with Registers b and the Arrival c
)

// HasEffect reports whether op is needed even if nothing uses it.
func (op Op) HasEffect() bool { return op >= Store }

// Ends reports whether op ends a block.
func (op Op) Ends() bool { return op >= Jump }

// Cond is a relation between two values. Each is next to its negation.
type Cond uint8

// The relations.
const (
	Equal Cond = iota
	NotEqual
	Less
	GreaterOrEqual
	LessOrEqual
	Greater
	Below // unsigned
	AboveOrEqual
	BelowOrEqual
	Above
	NoBits // a&b == 0
	SomeBits
	FloatEqual // false of a NaN, as are FloatLess and FloatLessOrEqual
	FloatNotEqual
	FloatLess
	FloatNotLess
	FloatLessOrEqual
	FloatNotLessOrEqual
)

// Not returns the negation.
func (c Cond) Not() Cond { return c ^ 1 }

// IsFloat reports whether c relates floats.
func (c Cond) IsFloat() bool { return c >= FloatEqual }

// Node is one operation, and its value.
type Node struct {
	Op    Op
	Class Class
	Cond  Cond
	Width uint8
	// Hidden marks a Const that a script chose, and that is too wide to be allowed into executable memory. It is no Pointer.
	Hidden  bool
	ID      int32 // rises in the order of creation
	Source  int32 // the front end's number for what it was made for
	Args    [3]*Node
	Aux     int64
	Offsets []int32
	Exit    *Exit
	Target  *Block
	Block   *Block
}

// Exit is a way out to Go in the middle of a block. Go is told where its Values are.
type Exit struct {
	Values []*Node // none is a Const
	State  any     // the front end's
}

// Block is a run of operations, of which just the last Ends.
type Block struct {
	ID     int32
	Params []*Node
	Nodes  []*Node
	Succs  []*Block
	Preds  []*Block
	Args   []*Node // of its Jump
	Cold   bool
	// An entry has no predecessors, and no value reaches it. Registers is Shift bytes too high on arrival.
	IsEntry bool
	Shift   int32
}

// Last returns the operation that ends b.
func (b *Block) Last() *Node { return b.Nodes[len(b.Nodes)-1] }

// Graph is one unit of compilation.
type Graph struct {
	// Blocks starts with the main entry. Any block that is no entry comes after one of its predecessors.
	Blocks []*Block
	// SideEntry, if any, is another entry whose address Go needs.
	SideEntry *Block
	Source    int32 // is given to new nodes
	nodes     int32
	blocks    int32
	spare     []Node
	constant  map[constKey]*Node
}

type constKey struct {
	bits   int64
	class  Class
	hidden bool
}

// Size returns a bound on the IDs of nodes.
func (g *Graph) Size() int { return int(g.nodes) }

// BlockCount returns a bound on the IDs of blocks.
func (g *Graph) BlockCount() int { return int(g.blocks) }

// NewNode makes a node that is in no block.
func (g *Graph) NewNode(op Op, class Class) *Node {
	if len(g.spare) == 0 {
		g.spare = make([]Node, 64)
	}
	n := &g.spare[0]
	g.spare = g.spare[1:]
	n.Op, n.Class, n.ID, n.Source = op, class, g.nodes, g.Source
	g.nodes++
	return n
}

// Const returns the one node for a constant.
func (g *Graph) Const(class Class, bits int64, hidden bool) *Node {
	key := constKey{bits, class, hidden}
	n := g.constant[key]
	if n == nil {
		if g.constant == nil {
			g.constant = map[constKey]*Node{}
		}
		n = g.NewNode(Const, class)
		n.Aux, n.Hidden, g.constant[key] = bits, hidden, n
	}
	return n
}

// NewBlock makes a block, which the caller adds to Blocks.
func (g *Graph) NewBlock() *Block {
	g.blocks++
	return &Block{ID: g.blocks - 1}
}

// Append adds an operation to b.
func (g *Graph) Append(b *Block, op Op, class Class, args ...*Node) *Node {
	n := g.NewNode(op, class)
	copy(n.Args[:], args)
	n.Block, b.Nodes = b, append(b.Nodes, n)
	return n
}

// Link makes to a successor of b.
func (b *Block) Link(to *Block) {
	b.Succs, to.Preds = append(b.Succs, to), append(to.Preds, b)
}

// IsComputed reports whether n is a value that needs a place of its own.
func (n *Node) IsComputed() bool { return n != nil && n.Op >= Param }
