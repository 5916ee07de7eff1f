package importer

import (
	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/builtins"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/stdlib/pylib"
	"github.com/coil/coil/internal/syntax"
)

// compile returns the code in a source file. That of a folder granted for import is shared by all instances,
// except in the command, which has no others.
func (e entry) compile(t *Thread) (*bytecode.Code, error) {
	ahead := scoutOf(t)
	if isShipped(e.path) {
		code, err := pylib.Code(e.name)
		ahead.follow(e.path, code)
		return code, builtins.SyntaxError(t, err)
	}
	known, expected := ahead.take(e.path), ""
	if known != nil {
		expected = known.data
	}
	data, err := e.readLike(t, expected)
	if err != nil {
		return nil, err
	}
	if !isShipped(e.path) {
		t.Host.Witness(e.path, data)
	}
	workspace := t.Workspace()
	defer workspace.Close()
	key := sourceKey{e.path, data, t.Host.NoOpt, e.forImport && t.Host.Command == nil}
	if key.shared {
		known = shared.get(key)
	}
	if known != nil && known.data == data {
		return known.code, known.replay(workspace)
	}
	if known, err = key.compile(workspace); err != nil {
		return nil, builtins.SyntaxError(t, err)
	}
	ahead.follow(e.path, known.code)
	if key.shared {
		shared.put(key, known)
	}
	return known.code, nil
}

// A sourceKey is all that a module's code depends on, so an edited file is compiled again.
type sourceKey struct {
	path, data    string
	noOpt, shared bool
}

func (key sourceKey) compile(m meter.Meter) (*compiled, error) {
	text, err := syntax.Decode(key.path, key.data)
	if err != nil {
		return nil, err
	}
	bill := &billingMeter{payer: m}
	code, err := compile.Source(key.path, text, compile.Options{NoOpt: key.noOpt, Late: true, Shared: key.shared, Meter: bill})
	if limit := bill.settle(); limit != nil && err == nil {
		err = limit
	}
	return &compiled{key.data, code, bill.paid}, err
}

// compiled is a module's code and what compiling it cost. Every instance pays that, so whether a run meets
// a limit does not depend on who did the work.
type compiled struct {
	data    string
	code    *bytecode.Code
	charges []charge
}

type charge struct{ steps, bytes int }

func (c charge) pay(m meter.Meter) error {
	if err := m.Spend(c.steps); err != nil {
		return err
	}
	return m.Reserve(c.bytes)
}

func (c *compiled) replay(m meter.Meter) error {
	for _, charge := range c.charges {
		if err := charge.pay(m); err != nil {
			return err
		}
	}
	return nil
}

// A billingMeter passes charges on in batches, and records those.
type billingMeter struct {
	payer meter.Meter
	owed  charge
	paid  []charge
}

const batchSteps, batchBytes = 4096, 64 << 10

func (m *billingMeter) Spend(steps int) error {
	if m.owed.steps += steps; m.owed.steps < batchSteps {
		return nil
	}
	return m.settle()
}

func (m *billingMeter) Reserve(bytes int) error {
	if bytes < 0 {
		return m.payer.Reserve(bytes)
	}
	if m.owed.bytes += bytes; m.owed.bytes < batchBytes {
		return nil
	}
	return m.settle()
}

func (m *billingMeter) settle() error {
	due := m.owed
	m.owed, m.paid = charge{}, append(m.paid, due)
	return due.pay(m.payer)
}
