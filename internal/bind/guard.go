package bind

import (
	"slices"

	"github.com/coil/coil/internal/object"
)

const (
	maxDepth = 500
	// Data may hold the same container many times, but converting it again may not be nearly all of the work.
	freeRepeats = 1 << 20
	repeatRatio = 16
	// smallData is how many values are converted before it is worth remembering containers.
	smallData = 1024
)

// A guard refuses data that is cyclic, very deep or exponentially shared. K identifies a container.
type guard[K comparable] struct {
	path            []K
	seen            map[K]struct{}
	fresh, repeated int // values converted
	repeatFrom      int // the length of the path inside the outermost container seen before, or 0
}

// count records that one value is about to be converted.
func (g *guard[K]) count(t *Thread) error {
	if g.repeatFrom == 0 {
		g.fresh++
	} else if g.repeated++; g.repeated > freeRepeats+repeatRatio*g.fresh {
		return refuse(object.ValueError, "the same data is shared too many times to copy")
	}
	return t.Spend(1)
}

// enter begins a container. If it succeeds, leave must follow.
func (g *guard[K]) enter(container K) error {
	if slices.Contains(g.path, container) {
		return refuse(object.ValueError, "the data is cyclic")
	}
	if len(g.path) == maxDepth {
		return refuse(object.ValueError, "the data is nested more than %d deep", maxDepth)
	}
	g.path = append(g.path, container)
	if g.repeatFrom != 0 || g.fresh < smallData {
		return nil
	}
	if _, ok := g.seen[container]; ok {
		g.repeatFrom = len(g.path)
	} else if g.seen == nil {
		g.seen = map[K]struct{}{container: {}}
	} else {
		g.seen[container] = struct{}{}
	}
	return nil
}

func (g *guard[K]) leave() {
	if g.repeatFrom == len(g.path) {
		g.repeatFrom = 0
	}
	g.path = g.path[:len(g.path)-1]
}
