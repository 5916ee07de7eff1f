package object

import "unsafe"

// maxProbes is how far a dict or a set probes before it changes to a collisionIndex. No table is
// more than two thirds full, so chance alone goes that far once in 10^11 searches.
const maxProbes = 64

// A collisionIndex finds the keys of a table whose hashes were chosen to collide. Python's hashes
// are fixed and public, so it goes by Go's maps and by fingerprints, which are keyed in secret.
//
// Invariant: the secrets decide no order and no count of steps, so runs still repeat. The table's
// keys stay at their positions, and it reports each one that comes or goes.
//
// A key with no fingerprint has an __eq__ of its own and may equal any key with its hash, so the
// keys with one hash are also chained. A search for a key that has one takes constant time, plus a
// comparison with each key of its hash that has none.
type collisionIndex struct {
	marker  [1]int32 // first, as a Dict's index points here: see Dict.collisions
	changes int
	nodes   []collisionNode // by position
	heads   map[chainID]int32
	byPrint map[uint64]int32
}

type collisionNode struct {
	key        Value
	print      uint64
	prev, next int32 // positions, or -1
	chain      chainKind
}

type chainID struct {
	hash int64
	kind chainKind
}

type chainKind int64 // wide, so that a chainID has no padding and hashes in one piece

const (
	unexamined chainKind = iota // a fingerprint takes steps, which only a search can spend
	printed
	unprinted
)

// collisionNodeSize is a node with its share of both maps.
const collisionNodeSize = int(unsafe.Sizeof(collisionNode{})) + 56

func newCollisionIndex(positions int) *collisionIndex {
	return &collisionIndex{
		marker: [1]int32{collidingIndex},
		nodes:  make([]collisionNode, positions), heads: map[chainID]int32{}, byPrint: map[uint64]int32{},
	}
}

func (c *collisionIndex) size() int { return len(c.nodes) * collisionNodeSize }

func (c *collisionIndex) head(id chainID) int32 {
	if at, ok := c.heads[id]; ok {
		return at
	}
	return -1
}

func (c *collisionIndex) add(at int, key Value, hash int64) {
	c.changes++
	c.nodes[at].key = key
	c.link(int32(at), chainID{hash, unexamined})
}

func (c *collisionIndex) remove(at int, hash int64) {
	c.changes++
	c.unlink(int32(at), hash)
	if n := &c.nodes[at]; n.chain == printed {
		delete(c.byPrint, n.print)
	}
	c.nodes[at] = collisionNode{}
}

func (c *collisionIndex) link(at int32, id chainID) {
	n := &c.nodes[at]
	n.chain, n.prev, n.next = id.kind, -1, c.head(id)
	if n.next >= 0 {
		c.nodes[n.next].prev = at
	}
	c.heads[id] = at
}

func (c *collisionIndex) unlink(at int32, hash int64) {
	n := &c.nodes[at]
	if n.next >= 0 {
		c.nodes[n.next].prev = n.prev
	}
	switch id := (chainID{hash, n.chain}); {
	case n.prev >= 0:
		c.nodes[n.prev].next = n.next
	case n.next >= 0:
		c.heads[id] = n.next
	default:
		delete(c.heads, id)
	}
}

// A printer gives a key's fingerprint, or noPrint. A matcher says whether a key is the one sought.
type (
	printer func(Value) (uint64, error)
	matcher func(Value) (bool, error)
)

// changedMeanwhile is search's answer when Python code added or removed a key under it.
const changedMeanwhile = -2

// find returns the position of key, -1, or changedMeanwhile.
func (c *collisionIndex) find(t *Thread, key Value, hash int64) (int, error) {
	return c.search(key, hash, t.fingerprint, func(other Value) (bool, error) {
		if err := t.Spend(1); err != nil {
			return false, err
		}
		return t.Equal(other, key)
	})
}

// findStr is find among the keys that are strs, running no Python code.
func (c *collisionIndex) findStr(key *Str) int {
	at, _ := c.search(key.Value(), key.Hash(), strFingerprint, func(other Value) (bool, error) {
		text, ok := other.AsString()
		return ok && text == key.s, nil
	})
	return at
}

func (c *collisionIndex) search(key Value, hash int64, printOf printer, matches matcher) (int, error) {
	changes := c.changes
	if err := c.examine(hash, printOf); err != nil {
		return -1, err
	}
	print, err := printOf(key)
	if err != nil || c.changes != changes {
		return changedMeanwhile, err
	}
	// scan tries the key at a position and, if chained, those after it.
	scan := func(at int32, chained bool) (int, error) {
		for ; at >= 0; at = c.nodes[at].next {
			switch found, err := matches(c.nodes[at].key); {
			case err != nil || c.changes != changes:
				return changedMeanwhile, err
			case found:
				return int(at), nil
			case !chained:
				return -1, nil
			}
		}
		return -1, nil
	}
	at := -1
	if print == noPrint {
		at, err = scan(c.head(chainID{hash, printed}), true)
	} else if twin, ok := c.byPrint[combinePrints(print, uint64(hash))]; ok {
		at, err = scan(twin, false)
	}
	if at != -1 {
		return at, err
	}
	return scan(c.head(chainID{hash, unprinted}), true)
}

// examine moves the new keys with that hash to the chains where they belong.
func (c *collisionIndex) examine(hash int64, printOf printer) error {
	for at := c.head(chainID{hash, unexamined}); at >= 0; at = c.head(chainID{hash, unexamined}) {
		changes := c.changes
		print, err := printOf(c.nodes[at].key)
		if err != nil || c.changes != changes {
			return err
		}
		c.unlink(at, hash)
		kind, full := unprinted, combinePrints(print, uint64(hash))
		if _, taken := c.byPrint[full]; print != noPrint && !taken {
			kind, c.nodes[at].print, c.byPrint[full] = printed, full, at
		}
		c.link(at, chainID{hash, kind})
	}
	return nil
}
