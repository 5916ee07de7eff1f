package itertools

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/sequence"
)

var (
	branchType = object.DeclareIterator[branch]("itertools._tee", 0)
	blockType  = object.Declare[block]("itertools._tee_dataobject", object.ObjectType, 0)
)

// block is a link in the list of items that some branch has yet to read. Links point only forward,
// so what all have read is garbage. Only the last link reads the source.
type block struct {
	fed
	values  [14]Value
	filled  int
	next    *block
	reading bool
}

func (b *block) Trace(w *object.Walker) {
	w.Add(b.items.Source(), object.ValueOf(b.next))
	w.Add(b.values[:]...)
}

type branch struct {
	object.Header
	block *block
	at    int
}

func (br *branch) Trace(w *object.Walker) { w.Add(br.block.Value()) }

func (br *branch) Next(t *Thread) (Value, error) {
	b := br.block
	if br.at == len(b.values) {
		if b.next == nil {
			b.next = object.New[block](t, blockType)
			b.next.items, b.items = b.items, sequence.Cursor{}
		}
		b, br.block, br.at = b.next, b.next, 0
	}
	if br.at == b.filled {
		if b.reading {
			return nothing, t.Raise(object.RuntimeError, "cannot re-enter the tee iterator")
		}
		b.reading = true
		v, err := b.items.Next(t)
		if b.reading = false; v.IsNothing() {
			return nothing, err
		}
		b.values[b.filled] = v
		b.filled++
	}
	br.at++
	return b.values[br.at-1], nil
}

func (*branch) Members() []object.Member {
	return []object.Member{
		def.Func2("__new__(cls, iterable, /)", func(t *Thread, _, iterable Value) (*branch, error) { return newBranch(t, iterable) }),
		def.Func1("__copy__(self, /)", newBranch),
	}
}

// newBranch starts a branch on an iterable, or where another branch is.
func newBranch(t *Thread, iterable Value) (*branch, error) {
	items, err := sequence.Open(t, iterable)
	if err != nil {
		return nil, err
	}
	br := object.New[branch](t, branchType)
	if other, ok := object.As[branch](items.Source()); ok {
		br.block, br.at = other.block, other.at
	} else {
		br.block = object.New[block](t, blockType)
		br.block.items = items
	}
	return br, nil
}

func tee(t *Thread, iterable Value, n int) (Value, error) {
	if n < 0 {
		return nothing, t.ValueError("n must be >= 0")
	}
	if err := t.Reserve(object.SizeOf(n, 3*object.ValueSize)); err != nil {
		return nothing, err
	}
	out := t.NewTuple(n)
	for i := range n {
		br, err := newBranch(t, iterable)
		if err != nil {
			return nothing, err
		}
		out.Items[i], iterable = br.Value(), br.Value()
	}
	return out.Value(), nil
}
