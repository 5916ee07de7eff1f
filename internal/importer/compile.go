package importer

import (
	"sync"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/builtins"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/stdlib/pylib"
	"github.com/coil/coil/internal/syntax"
)

// compile returns the code in a source file. That of a folder granted for import is shared by all instances.
func (e entry) compile(t *Thread) (*bytecode.Code, error) {
	if isShipped(e.path) {
		code, err := pylib.Code(e.name)
		return code, builtins.SyntaxError(t, err)
	}
	data, err := e.read(t)
	if err != nil {
		return nil, err
	}
	workspace := t.Workspace()
	defer workspace.Close()
	key := sourceKey{e.path, data, t.Host.NoOpt}
	if known := shared.get(key); known != nil {
		return known.code, known.replay(workspace)
	}
	text, err := syntax.Decode(e.path, data)
	if err != nil {
		return nil, builtins.SyntaxError(t, err)
	}
	bill := &billingMeter{Meter: workspace}
	code, err := compile.Source(e.path, text, compile.Options{NoOpt: t.Host.NoOpt, Late: true, Meter: bill})
	if err == nil && e.forImport {
		shared.put(key, &compiled{code, bill.charges})
	}
	return code, builtins.SyntaxError(t, err)
}

// A sourceKey is all that a module's code depends on, so an edited file is compiled again.
type sourceKey struct {
	path, data string
	noOpt      bool
}

// compiled is a module's code and what compiling it cost. Every instance pays that, so whether a run meets
// a limit does not depend on which instance came first.
type compiled struct {
	code    *bytecode.Code
	charges []charge
}

type charge struct{ steps, bytes int }

func (c *compiled) replay(m meter.Meter) (err error) {
	for _, charge := range c.charges {
		if charge.steps > 0 {
			err = m.Spend(charge.steps)
		} else {
			err = m.Reserve(charge.bytes)
		}
		if err != nil {
			break
		}
	}
	return err
}

// A billingMeter records what it passes on.
type billingMeter struct {
	meter.Meter
	charges []charge
}

func (m *billingMeter) Spend(steps int) error {
	m.charges = append(m.charges, charge{steps: steps})
	return m.Meter.Spend(steps)
}

func (m *billingMeter) Reserve(bytes int) error {
	m.charges = append(m.charges, charge{bytes: bytes})
	return m.Meter.Reserve(bytes)
}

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
