package object

import (
	"sync"

	"github.com/coil/coil/internal/bytecode"
)

// Special identifies a special method that the runtime looks up often.
type Special uint8

// The special methods. Enter to AExit, Neg to Invert and Lt to Ge are in the bytecode's order.
const (
	NewSelf Special = iota
	Init
	CallSelf
	Repr
	ToStr
	Format
	Hash
	Truth
	Len
	LengthHint
	GetAttribute
	GetAttr
	SetAttr
	DelAttr
	Get
	SetDescriptor
	Delete
	GetItem
	SetItem
	DelItem
	Missing
	Contains
	Iter
	Next
	Reversed
	Await
	AIter
	ANext
	Enter
	Exit
	AEnter
	AExit
	Index
	ToInt
	ToFloat
	Abs
	Neg
	Pos
	Invert
	InstanceCheck
	SubclassCheck
	ClaimedClass
	Lt
	Le
	Eq
	Ne
	Gt
	Ge
	firstOperator
	firstReflected = firstOperator + Special(bytecode.NumOperators)
	firstInPlace   = firstReflected + Special(bytecode.NumOperators)
	numSpecials    = firstInPlace + Special(bytecode.DivMod)
)

var specialNames = [numSpecials]string{
	"__new__", "__init__", "__call__", "__repr__", "__str__", "__format__", "__hash__",
	"__bool__", "__len__", "__length_hint__", "__getattribute__", "__getattr__", "__setattr__", "__delattr__",
	"__get__", "__set__", "__delete__", "__getitem__", "__setitem__", "__delitem__", "__missing__",
	"__contains__", "__iter__", "__next__", "__reversed__", "__await__", "__aiter__", "__anext__",
	"__enter__", "__exit__", "__aenter__", "__aexit__", "__index__", "__int__", "__float__",
	"__abs__", "__neg__", "__pos__", "__invert__", "__instancecheck__", "__subclasscheck__", "__class__", "__lt__",
	"__le__", "__eq__", "__ne__", "__gt__", "__ge__", "__add__", "__sub__",
	"__mul__", "__matmul__", "__truediv__", "__floordiv__", "__mod__", "__pow__", "__lshift__",
	"__rshift__", "__and__", "__or__", "__xor__", "__divmod__", "__radd__", "__rsub__",
	"__rmul__", "__rmatmul__", "__rtruediv__", "__rfloordiv__", "__rmod__", "__rpow__", "__rlshift__",
	"__rrshift__", "__rand__", "__ror__", "__rxor__", "__rdivmod__", "__iadd__", "__isub__",
	"__imul__", "__imatmul__", "__itruediv__", "__ifloordiv__", "__imod__", "__ipow__", "__ilshift__",
	"__irshift__", "__iand__", "__ior__", "__ixor__",
}

func (s Special) String() string { return specialNames[s] }

// Forward returns the method for op, such as __add__.
func Forward(op bytecode.Operator) Special { return firstOperator + Special(op) }

// Reflected returns the method for op's right operand, such as __radd__.
func Reflected(op bytecode.Operator) Special { return firstReflected + Special(op) }

// InPlace returns the method for op's augmented assignment, such as __iadd__.
func InPlace(op bytecode.Operator) Special { return firstInPlace + Special(op) }

var specialsByName = sync.OnceValue(func() map[string]Special {
	byName := make(map[string]Special, numSpecials)
	for s, name := range specialNames {
		byName[name] = Special(s)
	}
	return byName
})

// SpecialNamed returns the Special with that name.
func SpecialNamed(name string) (Special, bool) {
	if len(name) < 6 || name[0] != '_' || name[1] != '_' {
		return 0, false
	}
	s, ok := specialsByName()[name]
	return s, ok
}

// specialTable is what Lookup would find for each Special.
type specialTable struct {
	methods [numSpecials]Value
	next    NextFunc
	traits  Traits
}

// Traits are facts about a class that follow from its special methods.
type Traits uint16

// The traits.
const (
	AlwaysTrue       Traits = 1 << iota // it has no __bool__ and no __len__
	EqualByIdentity                     // __eq__ and __ne__ are object's
	OwnsItsClass                        // __class__ tells the truth
	PlainDict                           // it gets, sets and finds items as dict does
	PlainSequence                       // it gets and counts items as list or tuple does
	PlainTuple                          // it hashes and compares as tuple does
	HashedByIdentity                    // __hash__ is object's
	PlainStr                            // it hashes and tests for equality as str does
	OwnIterator                         // it is a native iterator whose __iter__ only returns it
	PlainText                           // it is subscripted and counted as str is
)

// Has reports whether the class is known to have a trait. It is not until a special method is looked up.
func (c *Type) Has(trait Traits) bool {
	table := c.table.Load()
	return table != nil && table.traits&trait != 0
}

func (table *specialTable) findTraits(c *Type) (traits Traits) {
	inherits := func(owner *Type, specials ...Special) bool {
		for _, s := range specials {
			if m := table.methods[s]; m.p == nil || m.Kind() != KindNativeMethod || m.Builtin().Owner != owner || m.Builtin().Name != s.String() {
				return false
			}
		}
		return c.IsSubtype(owner)
	}
	if table.methods[Truth].p == nil && table.methods[Len].p == nil {
		traits |= AlwaysTrue
	}
	if inherits(ObjectType, Eq, Ne) {
		traits |= EqualByIdentity
	}
	if g, ok := As[GetSet](table.methods[ClaimedClass]); ok && g.Owner == ObjectType && inherits(ObjectType, GetAttribute) {
		traits |= OwnsItsClass
	}
	if inherits(DictType, GetItem, SetItem, Contains) {
		traits |= PlainDict
	}
	if inherits(ListType, GetItem, Len) || inherits(TupleType, GetItem, Len) {
		traits |= PlainSequence
	}
	if inherits(TupleType, Hash, Lt, Le, Eq, Ne, Gt, Ge) {
		traits |= PlainTuple
	}
	if inherits(StrType, Hash, Eq, Ne) {
		traits |= PlainStr
	}
	if inherits(StrType, GetItem, Len) {
		traits |= PlainText
	}
	if inherits(ObjectType, Hash) {
		traits |= HashedByIdentity
	}
	if c.next != nil && inherits(c, Iter) && table.methods[Iter].Builtin().returnsSelf {
		traits |= OwnIterator
	}
	return traits
}

// Special returns the class's special method, or nothing. It may be None, or any other object.
func (c *Type) Special(s Special) Value {
	if table := c.table.Load(); table != nil {
		return table.methods[s]
	}
	return c.findSpecial(s)
}

func (c *Type) findSpecial(s Special) Value {
	if c.origin != nil {
		if method, sure := c.origin.special(s); sure {
			return method
		}
	}
	return c.resolveSpecials().methods[s]
}

// SpecialAt returns where a native type keeps a special method.
func (c *Type) SpecialAt(s Special) *Value { return &c.specials().methods[s] }

// NativeNext returns the Go function behind the class's __next__, if there is one.
func (c *Type) NativeNext() NextFunc {
	if c.next != nil { // only a native type has its own, and that cannot change
		return c.next
	}
	return c.inheritedNext()
}

//go:noinline
func (c *Type) inheritedNext() NextFunc { return c.specials().next }

func (c *Type) specials() *specialTable {
	if table := c.table.Load(); table != nil {
		return table
	}
	return c.resolveSpecials()
}

// resolveSpecials gives a table to c and to each ancestor without one, oldest first.
func (c *Type) resolveSpecials() *specialTable {
	var table *specialTable
	for i := len(c.MRO) - 1; i > 0; i-- {
		if ancestor := c.MRO[i]; ancestor.table.Load() == nil {
			ancestor.table.Store(ancestor.collectSpecials())
		}
	}
	table = c.collectSpecials()
	c.table.Store(table)
	return table
}

func (c *Type) collectSpecials() *specialTable {
	table, owners := new(specialTable), c.MRO
	if len(c.Bases) == 1 && c.typ == TypeType && c.Bases[0].table.Load() != nil {
		*table, owners = *c.Bases[0].table.Load(), owners[:1]
	}
	for i := len(owners) - 1; i >= 0; i-- {
		if d := owners[i].Dict(); d.Len() > 4*len(specialNames) {
			for s, name := range specialNames {
				if v := d.GetStr(&Str{s: name}); v.p != nil {
					table.methods[s] = v
				}
			}
			continue
		}
		var s Special
		owners[i].Dict().eachStr(func(name string) (ok bool) {
			s, ok = SpecialNamed(name)
			return ok
		}, func(v Value) { table.methods[s] = v })
	}
	table.next, table.traits = nil, table.findTraits(c)
	if m := table.methods[Next]; m.p != nil && m.Kind() == KindNativeMethod && c.IsSubtype(m.Builtin().Owner) {
		table.next = m.Builtin().Owner.next
	}
	return table
}
