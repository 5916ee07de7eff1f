package trace

import (
	"fmt"
	"strings"
)

// capture is a writer that keeps the first maxOutput bytes, and counts the rest.
type capture struct {
	kept    []byte
	dropped int
}

func (c *capture) Write(b []byte) (int, error) {
	n := min(len(b), maxOutput-len(c.kept))
	c.kept, c.dropped = append(c.kept, b[:n]...), c.dropped+len(b)-n
	return len(b), nil
}

// take returns what was written, and starts afresh.
func (c *capture) take() string {
	text := strings.ToValidUTF8(string(c.kept), "\uFFFD")
	if c.dropped > 0 {
		text += fmt.Sprintf("… (%d more bytes)\n", c.dropped)
	}
	c.kept, c.dropped = c.kept[:0], 0
	return text
}
