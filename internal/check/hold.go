package check

import (
	"strconv"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// A hold says how a value holds the thing that a trail follows, layer by layer from the outside:
//
//	lambda: i                    callable
//	{"get": lambda: i}           box["get"] of callable
//	async def job(): return i    callable of awaitable
//
// Holds are compared with ==. The zero hold holds nothing.
type hold struct {
	kind  holdKind
	inner any // the hold of what comes out of it, or nil
	depth int

	key     string       // of a box, the one item that holds it; of an object or class, the attribute; "" if not known
	mapping bool         // a box whose iteration gives keys
	class   meaning      // of an object, if known
	leak    *plan.Reason // a callable that, when it runs, has the thing kept
	source  syntax.Node  // the expression to blame for making it
}

type holdKind uint8

const (
	nothing   holdKind = iota
	captured           // the variable itself: its value holds nothing, but a closure over it does
	resource           // what a with statement will close
	callable           // calling it runs the thing
	iterator           // advancing it does
	awaitable          // awaiting it does
	task               // it runs in the background until it is waited for
	box                // a list, tuple, set or dict
	object             // an instance
	class              // a class, one of whose methods does
	stream             // an iterator each of whose items holds it, and goes stale when the next is made
)

// maxLayers keeps holds finite where a loop or a recursion wraps a value again and again.
const maxLayers = 6

// within returns h as held by a value of another kind.
func (h hold) within(kind holdKind) hold {
	if h.depth >= maxLayers || h.kind == nothing && (kind == box || kind == object || kind == stream) {
		return hold{}
	}
	return hold{kind: kind, inner: h, depth: h.depth + 1}
}

// anyKeyword stands for a keyword that comes from a **mapping.
const anyKeyword = "**"

// at returns h as held by one item of a box, or one attribute of an object.
func (h hold) at(kind holdKind, key string) hold {
	outer := h.within(kind)
	if outer.kind != nothing && key != anyKeyword {
		outer.key = key
	}
	return outer
}

func (h hold) inMapping(key string) hold {
	outer := h.at(box, key)
	outer.mapping = outer.kind != nothing
	return outer
}

// content returns the hold of a result, item or attribute.
func (h hold) content() hold {
	inner, _ := h.inner.(hold)
	return inner
}

// item returns the hold of the item with a key, or of any item for "".
func (h hold) item(key string) hold {
	if h.kind != box || key != "" && h.key != "" && key != h.key {
		return hold{}
	}
	return h.content()
}

// element returns the hold of what a loop over the value gives.
func (h hold) element() hold {
	if h.kind == iterator || h.kind == stream || h.kind == box && !h.mapping {
		return h.content()
	}
	return hold{}
}

// unboxed returns the outermost layer that is not a box.
func (h hold) unboxed() hold {
	for h.kind == box {
		h = h.content()
	}
	return h
}

// isLazy reports whether the value is work that has yet to be done.
func (h hold) isLazy() bool {
	return h.kind == callable || h.kind == iterator || h.kind == awaitable || h.kind == task
}

// keyOf returns the key of a box that an expression is sure to name, or "".
func keyOf(e syntax.Expr) string {
	if c, ok := e.(*syntax.Constant); ok {
		switch value := c.Value.(type) {
		case string:
			return value
		case int64:
			return strconv.FormatInt(value, 10)
		}
	}
	return ""
}
