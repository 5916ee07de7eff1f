//go:build darwin || freebsd || netbsd

package host

import (
	"syscall"
	"time"
)

func otherTimes(st *syscall.Stat_t) (accessed, changed time.Time) {
	return time.Unix(st.Atimespec.Unix()), time.Unix(st.Ctimespec.Unix())
}
