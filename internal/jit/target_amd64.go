package jit

import "github.com/coil/coil/internal/jit/amd64"

var target, encode = amd64.Target, amd64.Encode
