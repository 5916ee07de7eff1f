//go:build linux || darwin || freebsd

package host

import (
	"os"
	"syscall"
)

func volumeSpace(folder *os.File) ([3]int64, error) {
	var st syscall.Statfs_t
	err := syscall.Fstatfs(int(folder.Fd()), &st)
	block := int64(st.Bsize)
	return [...]int64{int64(st.Blocks) * block, int64(st.Bfree) * block, int64(st.Bavail) * block}, err
}
