package jit

import "github.com/coil/coil/internal/jit/arm64"

var target, encode = arm64.Target, arm64.Encode
