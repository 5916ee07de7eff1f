//go:build unix

package host

import (
	"io/fs"
	"os"
	"syscall"
)

func (s *Status) addSystemFacts(info fs.FileInfo, _ func(func(*os.File))) {
	if st, ok := info.Sys().(*syscall.Stat_t); ok {
		s.Inode, s.Device, s.Links = uint64(st.Ino), uint64(st.Dev), int64(st.Nlink)
		s.User, s.Group, s.BlockSize, s.Blocks = int64(st.Uid), int64(st.Gid), int64(st.Blksize), int64(st.Blocks)
		s.Accessed, s.Changed = otherTimes(st)
	}
}
