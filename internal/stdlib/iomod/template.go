package iomod

import "github.com/coil/coil/internal/object"

// This file keeps a copy that has an input of its own from first reading what its template had read ahead.

// hasNewSource relies on there being no other file to read: a template refuses those that are open.
func (b *buffered) hasNewSource(t *Thread) bool { return b.native != nil && !t.Host.ContinuesInput() }

// Copied implements object.Copied.
func (b *buffered) Copied(c *object.Copier) {
	if len(b.ahead) == 0 {
		return
	}
	c.Later(func() {
		if b.hasNewSource(c.Thread) {
			b.space, b.ahead = nil, nil
		}
	})
}

// Copied implements object.Copied.
func (w *wrapper) Copied(c *object.Copier) {
	if w.source == "" && w.unread == "" {
		return
	}
	c.Later(func() {
		if b, ok := object.As[buffered](w.buffer); ok && b.hasNewSource(c.Thread) {
			w.lookahead = lookahead{decoder: w.codec.NewDecoder()}
		}
	})
}
