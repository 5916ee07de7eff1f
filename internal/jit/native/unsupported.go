//go:build !(linux && (amd64 || arm64) && !go1.27)

package native

import "errors"

// Supported says whether this build can run machine code, if the system gives it executable memory.
const Supported = false

func reserve(int) ([]byte, error) { return nil, errors.ErrUnsupported }

func release([]byte) {}

func write([]byte, int, []byte) error { return errors.ErrUnsupported }

// Barrier has no addresses to give.
func Barrier() (flag, routine uintptr) { return 0, 0 }
