package toml

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
)

func (t *Table) set(key string, value Value) {
	t.Keys = append(t.Keys, key)
	t.Values[key] = value
}

func (p *parser) newTable(from origin) (*Table, error) {
	// The meter cannot see the tree, so it is shown the whole of it each time it doubles.
	if p.tables++; p.tables&(p.tables-1) == 0 {
		if err := p.meter.Reserve(2 * p.tables * nodeSize); err != nil {
			return nil, err
		}
	}
	return &Table{Values: map[string]Value{}, origin: from}, p.meter.Spend(8)
}

// sealed reports whether v was written whole, so that nothing may add to it.
func sealed(v Value) bool {
	switch v := v.(type) {
	case *Table:
		return v.origin == inline
	case *Array:
		return v.sealed
	}
	return false
}

// child returns the table under key, made if need be; of an array of tables, the last. The value is not sealed.
func (p *parser) child(t *Table, key string) (*Table, error) {
	switch v := t.Values[key].(type) {
	case nil:
		made, err := p.newTable(implied)
		if err == nil {
			t.set(key, made)
		}
		return made, err
	case *Table:
		return v, nil
	case *Array:
		return v.Items[len(v.Items)-1].(*Table), nil
	}
	return nil, p.fail("Cannot overwrite a value")
}

// headerParent reads the key of a header and returns the table that is to hold it. It fails with
// the given message if the way there passes through a sealed value.
func (p *parser) headerParent(whenSealed string) (parent *Table, last string, err error) {
	if p.header, err = p.key(); err != nil {
		return nil, "", err
	}
	parent = p.root
	for i, part := range p.header {
		if sealed(parent.Values[part]) {
			return nil, "", p.fail(whenSealed, tuple(p.header))
		}
		if last = part; i < len(p.header)-1 {
			if parent, err = p.child(parent, part); err != nil {
				return nil, "", err
			}
		}
	}
	return parent, last, nil
}

const (
	declaredTwice = "Cannot declare %s twice"
	immutable     = "Cannot mutate immutable namespace %s"
)

func (p *parser) tableHeader() error {
	parent, last, err := p.headerParent(declaredTwice)
	if err != nil {
		return err
	}
	if p.section, err = p.child(parent, last); err != nil {
		return err
	}
	if p.section.origin != implied {
		return p.fail(declaredTwice, tuple(p.header))
	}
	p.section.origin = declared
	if !p.accept("]") {
		return p.fail("Expected ']' at the end of a table declaration")
	}
	return nil
}

func (p *parser) arrayHeader() error {
	parent, last, err := p.headerParent(immutable)
	if err != nil {
		return err
	}
	if parent.Values[last] == nil {
		parent.set(last, &Array{})
	}
	array, ok := parent.Values[last].(*Array)
	if !ok {
		return p.fail("Cannot overwrite a value")
	}
	if p.section, err = p.newTable(declared); err != nil {
		return err
	}
	array.Items = append(array.Items, p.section)
	if !p.accept("]]") {
		return p.fail("Expected ']]' at the end of an array declaration")
	}
	return nil
}

func (p *parser) assignment() error {
	key, value, err := p.pair()
	if err != nil {
		return err
	}
	table, parents, last := p.section, key[:len(key)-1], key[len(key)-1]
	for i, part := range parents {
		if sealed(table.Values[part]) {
			return p.fail(immutable, tuple(slices.Concat(p.header, parents)))
		}
		if table, err = p.child(table, part); err != nil {
			return err
		}
		if table.origin == declared {
			return p.fail("Cannot redefine namespace %s", tuple(slices.Concat(p.header, key[:i+1])))
		}
		table.origin = dotted
	}
	if table.Values[last] != nil {
		return p.fail("Cannot overwrite a value")
	}
	table.set(last, value)
	return nil
}

// inlineTable reads what follows an opening brace.
func (p *parser) inlineTable() (Value, error) {
	table, err := p.newTable(inline)
	if p.skip(" \t"); err != nil || p.accept("}") {
		return table, err
	}
	for {
		if err := p.inlinePair(table); err != nil {
			return nil, err
		}
		if p.skip(" \t"); p.accept("}") {
			return table, nil
		}
		if !p.accept(",") {
			return nil, p.fail("Unclosed inline table")
		}
	}
}

func (p *parser) inlinePair(table *Table) error {
	key, value, err := p.pair()
	if err != nil {
		return err
	}
	for i, part := range key {
		if sealed(table.Values[part]) {
			return p.fail(immutable, tuple(key))
		}
		if i < len(key)-1 {
			if table, err = p.child(table, part); err != nil {
				return err
			}
		}
	}
	last := key[len(key)-1]
	if table.Values[last] != nil {
		return p.fail("Duplicate inline table key %s", ustr.Quote(last))
	}
	table.set(last, value)
	return nil
}

// tuple spells a key as a Python tuple.
func tuple(key []string) string {
	if len(key) == 1 {
		return "(" + ustr.Quote(key[0]) + ",)"
	}
	quoted := make([]string, len(key))
	for i, part := range key {
		quoted[i] = ustr.Quote(part)
	}
	return "(" + strings.Join(quoted, ", ") + ")"
}
