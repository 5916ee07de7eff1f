//go:build !unix && !windows

package host

import (
	"io/fs"
	"os"
)

func (*Status) addSystemFacts(fs.FileInfo, func(func(*os.File))) {}
