package object

// This file has what the twin of a class leaves in its template for as long as it can. Taking its subclasses or all of
// its special methods would take much else with them.

type classOrigin struct {
	copier     *Copier
	subclasses []*Type // frozen, or nil once the class has their twins
	specials   *specialTable
	lookups    int
}

// lookupsBeforeTable is how many special methods are looked up in the template before a class gets a table of its own.
const lookupsBeforeTable = 64

// detachClass finishes a twin, which still has its original's subclasses and table.
func (c *Copier) detachClass(class *Type) {
	class.setMRO(class.MRO)
	specials := class.table.Swap(nil)
	if c.Thread == nil {
		Detach(c, &class.subclasses)
	} else {
		class.subclasses, class.origin = nil, &classOrigin{copier: c, subclasses: class.subclasses, specials: specials}
	}
}

// special returns the twin of a special method, unless the class needs a table of its own.
func (o *classOrigin) special(s Special) (method Value, sure bool) {
	if o.lookups++; o.lookups > lookupsBeforeTable || o.specials == nil || o.copier.specialsChanged {
		return Value{}, false
	}
	method = o.copier.Value(o.specials.methods[s])
	o.copier.drain()
	return method, true
}

// inheritSubclasses gives c the twins of the subclasses that it had in the template.
func (t *Thread) inheritSubclasses(c *Type) {
	var subclasses []*Type
	if c.origin != nil {
		subclasses, c.origin.subclasses = c.origin.subclasses, nil
	} else if _, has := t.nativeSubclasses[c]; !has {
		subclasses = t.template.subclasses[c]
	}
	if len(subclasses) > 0 {
		Detach(t.copier, &subclasses)
		t.copier.drain()
		t.setSubclasses(c, subclasses)
	}
}
