package trace

import (
	"fmt"
	"strings"
)

// capture is a writer that keeps maxOutput bytes, from both ends: a traceback ends with what went wrong.
type capture struct {
	head, tail []byte
	written    int
}

func (c *capture) Write(b []byte) (int, error) {
	const half = maxOutput / 2
	n := min(len(b), half-len(c.head))
	c.head, c.written = append(c.head, b[:n]...), c.written+len(b)
	c.tail = append(c.tail, b[max(n, len(b)-half):]...)
	c.tail = c.tail[max(0, len(c.tail)-half):]
	return len(b), nil
}

// take returns what was written, and starts afresh.
func (c *capture) take() string {
	gap := ""
	if dropped := c.written - len(c.head) - len(c.tail); dropped > 0 {
		gap = fmt.Sprintf("\n… (%d more bytes)\n", dropped)
	}
	text := strings.ToValidUTF8(string(c.head)+gap+string(c.tail), "\uFFFD")
	*c = capture{head: c.head[:0]}
	return text
}
