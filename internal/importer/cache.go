package importer

import "sync"

// generationBytes is how much source one generation of the cache stands for.
const generationBytes = 4 << 20

// A codeCache keeps what was used lately: when the young generation is full, it replaces the old one.
type codeCache struct {
	mu         sync.Mutex
	young, old map[sourceKey]*compiled
	size       int // of young
}

var shared codeCache

func (c *codeCache) get(key sourceKey) *compiled {
	c.mu.Lock()
	young, old := c.young[key], c.old[key]
	c.mu.Unlock()
	if young == nil && old != nil {
		c.put(key, old)
		return old
	}
	return young
}

func (c *codeCache) put(key sourceKey, entry *compiled) {
	const overhead = 256
	size := overhead + len(key.path) + len(key.data)
	if size > generationBytes {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.young == nil || c.size+size > generationBytes {
		c.young, c.old, c.size = map[sourceKey]*compiled{}, c.young, 0
	}
	c.young[key], c.size = entry, c.size+size
}
