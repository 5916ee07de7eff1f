//go:build !amd64 && !arm64

package jit

import "github.com/coil/coil/internal/jit/lir"

// Nothing is compiled here, since native.Supported is false.
var (
	target lir.Target
	encode func(*lir.Program) lir.Code
)
