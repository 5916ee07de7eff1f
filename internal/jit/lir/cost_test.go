package lir_test

import (
	"fmt"
	"testing"

	"github.com/coil/coil/internal/jit/amd64"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/jit/lir"
)

// graphOf returns a random graph with at least so many nodes before it is pruned.
func graphOf(nodes int) *graph.Graph {
	for size := nodes / 8; ; size += size / 8 {
		if g, _ := randomGraph(3, newWorld(0), size); g.Size() >= nodes {
			return g
		}
	}
}

func lower(t testing.TB, g *graph.Graph, target lir.Target) *lir.Program {
	p, err := lir.Lower(g, target)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func BenchmarkLower(b *testing.B) {
	for _, nodes := range []int{200, 2000, 20000} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			g := graphOf(nodes)
			b.ReportAllocs()
			for b.Loop() {
				lower(b, g, amd64.Target)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*g.Size()), "ns/node")
		})
	}
}

func BenchmarkEncode(b *testing.B) {
	for name, backEnd := range backEnds {
		b.Run(name, func(b *testing.B) {
			g := graphOf(2000)
			p := lower(b, g, backEnd.target)
			b.ReportAllocs()
			for b.Loop() {
				backEnd.encode(p)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*g.Size()), "ns/node")
		})
	}
}
