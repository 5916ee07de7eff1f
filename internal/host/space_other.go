//go:build !(linux || darwin || freebsd)

package host

import (
	"errors"
	"os"
)

func volumeSpace(*os.File) ([3]int64, error) { return [3]int64{}, errors.ErrUnsupported }
