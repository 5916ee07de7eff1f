package compile

import (
	"sync"

	"github.com/coil/coil/internal/compile/capture"
	"github.com/coil/coil/internal/compile/codegen"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// A workspace is the memory that one compilation leaves to the next. No Code refers to any of it.
type workspace struct {
	nodes   syntax.Arena
	scopes  scope.Arena
	plans   capture.Arena
	buffers codegen.Buffers
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func borrowWorkspace() *workspace { return workspaces.Get().(*workspace) }

// release ends the life of the tree and the Plan that were made from size bytes of source.
func (w *workspace) release(size int) {
	const maxKept = 512 << 10
	if size <= maxKept {
		w.nodes.Reset()
		w.scopes.Reset()
		w.plans.Reset()
		workspaces.Put(w)
	}
}
