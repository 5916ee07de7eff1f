//go:build !unix && !windows

package files

import (
	"io/fs"
	"os"
)

func (*Status) addSystemFacts(fs.FileInfo, func(func(*os.File))) {}
