package host

import (
	"io/fs"
	"os"
	"syscall"
	"time"
)

func (s *Status) addSystemFacts(info fs.FileInfo, open func(func(*os.File))) {
	if data, ok := info.Sys().(*syscall.Win32FileAttributeData); ok {
		s.Accessed, s.Changed = time.Unix(0, data.LastAccessTime.Nanoseconds()), time.Unix(0, data.CreationTime.Nanoseconds())
	}
	open(func(file *os.File) {
		var facts syscall.ByHandleFileInformation
		if syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &facts) == nil {
			s.Inode = uint64(facts.FileIndexHigh)<<32 | uint64(facts.FileIndexLow)
			s.Device, s.Links = uint64(facts.VolumeSerialNumber), int64(facts.NumberOfLinks)
		}
	})
}
