//go:build unix && !(darwin || freebsd || netbsd)

package host

import (
	"syscall"
	"time"
)

func otherTimes(st *syscall.Stat_t) (accessed, changed time.Time) {
	return time.Unix(st.Atim.Unix()), time.Unix(st.Ctim.Unix())
}
