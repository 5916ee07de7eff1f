package object

import (
	"reflect"
	"unsafe"
)

// This file has what machine code needs of objects: where their fields are, blank ones to fill in, and
// operations that neither poll nor run Python code.

// The offsets of the fields that machine code reads and writes. A slice's length follows its pointer, and then
// its capacity.
const (
	TypeOffset  = int64(unsafe.Offsetof(Header{}.typ))
	KindOffset  = int64(unsafe.Offsetof(Header{}.kind))
	FlagsOffset = int64(unsafe.Offsetof(Header{}.flags))
	RoomOffset  = int64(unsafe.Offsetof(Header{}.room))
	IDOffset    = int64(unsafe.Offsetof(Header{}.id))

	ItemsOffset     = int64(unsafe.Offsetof(List{}.Items))
	TextOffset      = int64(unsafe.Offsetof(Str{}.s))
	StrLengthOffset = int64(unsafe.Offsetof(Str{}.length))
	EntriesOffset   = int64(unsafe.Offsetof(Dict{}.entries))
	IndexOffset     = int64(unsafe.Offsetof(Dict{}.index))
	StrHashOffset   = int64(unsafe.Offsetof(Str{}.hash))
	BytesOffset     = int64(unsafe.Offsetof(Bytes{}.S))
	ByteArrayOffset = int64(unsafe.Offsetof(ByteArray{}.B))
	DictLenOffset   = int64(unsafe.Offsetof(Dict{}.live))
	SetLenOffset    = int64(unsafe.Offsetof(Set{}.live))
	ShapeOffset     = int64(unsafe.Offsetof(Instance{}.Shape))
	SlotsOffset     = int64(unsafe.Offsetof(Instance{}.slots))

	ProtoOffset      = int64(unsafe.Offsetof(Function{}.Proto))
	FuncExtraOffset  = int64(unsafe.Offsetof(Function{}.extra))
	DefaultsOffset   = int64(unsafe.Offsetof(FuncExtra{}.Defaults))
	RefOffset        = int64(unsafe.Offsetof(Cell{}.Ref))
	CellValueOffset  = int64(unsafe.Offsetof(Cell{}.value))
	HostedOffset     = int64(unsafe.Offsetof(hostedCell{}.fn))
	BoundFuncOffset  = int64(unsafe.Offsetof(BoundMethod{}.Func))
	BoundSelfOffset  = int64(unsafe.Offsetof(BoundMethod{}.Self))
	TracebackOffset  = int64(unsafe.Offsetof(Exception{}.Traceback))
	GetterOffset     = int64(unsafe.Offsetof(Property{}.Getter))
	SetterOffset     = int64(unsafe.Offsetof(Property{}.Setter))
	TypeFlagsOffset  = int64(unsafe.Offsetof(Type{}.Flags))
	SpecialsOffset   = int64(unsafe.Offsetof(Type{}.table))
	TraitsOffset     = int64(unsafe.Offsetof(specialTable{}.traits))
	GenFuncOffset    = int64(unsafe.Offsetof(Generator{}.Func))
	GenLeafOffset    = int64(unsafe.Offsetof(Generator{}.Leaf))
	GenExtraOffset   = int64(unsafe.Offsetof(Generator{}.extra))
	GenParentOffset  = int64(unsafe.Offsetof(Generator{}.Parent))
	GenHandlesOffset = int64(unsafe.Offsetof(Generator{}.LinkHandles))
	GenDepthOffset   = int64(unsafe.Offsetof(Generator{}.Depth))
	GenStateOffset   = int64(unsafe.Offsetof(Generator{}.State))
	GenStatusOffset  = int64(unsafe.Offsetof(Generator{}.Status))
	DictEntrySize    = int64(dictEntrySize)
	EntryValueOffset = int64(unsafe.Offsetof(dictEntry{}.value))
	// ASCIICharSize is the distance from one ASCIIChar to the next.
	ASCIICharSize = int64(strSize)
)

// The fields of a dict cursor's word: see Dict.Cursor. Its stamp is the dict's Moves above its size.
const (
	CursorPositionBits, CursorSizeBits, CursorStampShift, CursorPartShift = dictPositionBits, dictSizeBits, dictStampShift, 62
	CursorStampBits                                                       = dictMovesBits + dictSizeBits
)

// HomeShifts are what a dict's hash is shifted by, to be combined with itself for its first place in the index.
var HomeShifts = [...]int64{homeShift1, homeShift2}

// EnumerateType and ZipType are set by the package that declares them. Machine code advances those in place, by
// these layouts.
var EnumerateType, ZipType *Type

// SequencePlace is how far an iterator has come through a list or a tuple, or else through what only Go can advance.
type SequencePlace struct {
	From Value
	At   int
}

// Enumerator is the layout of an enumerate.
type Enumerator struct {
	Header
	Items SequencePlace
	Count Value
}

// Zipper is how a zip begins.
type Zipper struct {
	Header
	Sources []SequencePlace
}

// The flags of a Header that machine code tests or sets.
const LentFlag, HostFlag, FinalizesFlag = flagLent, flagHost, flagFinalizes

// MaxTrailing is the most Values that a Form may have.
const MaxTrailing = maxInline

// A Form is one way in which objects are allocated: a struct, and some Values after it.
type Form struct {
	Head     Head
	Trailing uint8
}

// Head is the struct that a Form begins with.
type Head uint8

// The heads. That of a tuple of numbers has no pointers that Go's collector sees: see FinalTuple.
const (
	TupleHead Head = iota
	NumbersHead
	ListHead
	InstanceHead
	FunctionHead
	CellHead
	HostedCellHead
	GeneratorHead
	BoundMethodHead
)

// Size returns the bytes of h, which is where the trailing Values begin.
func (h Head) Size() int64 {
	return int64([...]uintptr{
		unsafe.Sizeof(Tuple{}), unsafe.Sizeof(Tuple{}), unsafe.Sizeof(List{}), unsafe.Sizeof(Instance{}), unsafe.Sizeof(Function{}),
		unsafe.Sizeof(Cell{}), unsafe.Sizeof(hostedCell{}), unsafe.Sizeof(Generator{}), unsafe.Sizeof(BoundMethod{}),
	}[h])
}

// Blanks fills a slice with zeroed objects of a form. They are nothing until they are given a Header.
func (t *Thread) Blanks(form Form, blanks []unsafe.Pointer) {
	size := int(form.Head.Size()) + int(form.Trailing)*ValueSize
	t.Charge(size * len(blanks))
	layout := allocations[form.Head][form.Trailing]
	if form.Head == NumbersHead {
		layout.size = uintptr(size)
	}
	for i := range blanks {
		blanks[i] = layout.allocate()
	}
}

// allocations has what Go's allocator is asked for, by Form. Asking it directly spares two calls for each object.
var allocations = [...][maxInline + 1]allocation{
	TupleHead: trailedAllocations[Tuple](), ListHead: trailedAllocations[List](), InstanceHead: trailedAllocations[Instance](),
	FunctionHead: trailedAllocations[Function](), HostedCellHead: trailedAllocations[hostedCell](), GeneratorHead: trailedAllocations[Generator](),
	CellHead: {allocationOf(reflect.TypeFor[Cell]())}, BoundMethodHead: {allocationOf(reflect.TypeFor[BoundMethod]())},
}

// InstanceForm returns the form and the first Shape of a new instance of c.
func (c *Type) InstanceForm() (Form, *Shape) {
	return Form{InstanceHead, uint8(c.slotHint)}, c.rootShape
}

// MayBeEmpty reports whether a slot can hold nothing, as only a hidden one does.
func (s *Shape) MayBeEmpty(slot int) bool {
	for s.count > slot+1 {
		s = s.parent
	}
	return s.hidden
}

// IsIndexed reports whether d has an index, as all but small ones do.
func (d *Dict) IsIndexed() bool { return len(d.index) > 0 }

// PartOfCursor returns what a dict cursor gives of each item.
func PartOfCursor(cursor Value) DictPart { return DictPart(cursor.n>>CursorPartShift - 1) }

// DictSlot returns where the real __dict__ is, or -1.
func (s *Shape) DictSlot() int { return s.dictSlot }

// PollQuietly is Poll, if that has nothing to do but give more fuel. Otherwise it does nothing.
func (t *Thread) PollQuietly() bool {
	grown := t.charged + int64(t.roomGiven-t.room)
	if t.fatal != nil || t.Sampler != nil || t.collectionDue || t.waiting != nil || t.measureIsDue(grown) ||
		t.Steps() > t.Limits.Steps || t.interrupted.Load() || t.ctx.Err() != nil {
		return false
	}
	t.countUsed()
	t.giveFuel()
	return true
}

// HasRoom reports whether so many bytes can be reserved without a Poll.
func (t *Thread) HasRoom(bytes int) bool {
	return bytes <= t.room && t.nesting <= shallowNesting
}

// PlainKeyHash returns the hash of a short str, an int, None or a short tuple of those. For another key, or a
// hash of 0, it may return 0 with ok false.
func PlainKeyHash(key Value) (hash int64, ok bool) {
	switch {
	case key.p == &intTag:
		return HashInt(key.Int()), true
	case key.p.kind == KindStr:
		if s := key.Str(); len(s.s) <= shortText {
			return s.Hash(), true
		}
	case key.p.kind == KindTuple:
		if key.Tuple().hash == 0 {
			key.Tuple().KeepHash(PlainHash(key.Tuple().Items))
		}
		return key.Tuple().hash, key.Tuple().hash != 0
	case key.p == &noneTag:
		return NoneHash, true
	}
	return 0, false
}

// FindPlainly returns where the value of a key with that hash is, or nil. It gives up, with sure false, rather
// than compare in earnest.
func (d *Dict) FindPlainly(key Value, hash int64) (value *Value, sure bool) {
	sought := makeKey(key, hash)
	if e := d.atHome(sought); e != nil {
		return &e.value, true
	}
	at := d.firstWithHash(hash)
	if at < 0 {
		return nil, at != undecided
	}
	return &d.entries[at].value, d.entries[at].key.plainlyMatches(sought)
}

// AddPlainly adds a key that FindPlainly is sure is absent, unless a cache would have to hear of it or much be reserved.
func (d *Dict) AddPlainly(t *Thread, key Value, hash int64, value Value) bool {
	if d.roles != 0 || len(d.entries) == cap(d.entries) && d.live > 1024 {
		return false
	}
	d.insert(t, key, hash, value)
	return true
}

// HasPlainly is FindPlainly for a set.
func (s *Set) HasPlainly(key Value, hash int64) (found, sure bool) {
	e, sure := s.probeNear(hash)
	if e.p == nil {
		return false, sure
	}
	found = e.plainlyMatches(makeKey(key, hash))
	return found, found
}

// AddPlainly adds a key that HasPlainly is sure is absent, unless the table would have to grow or has deleted entries.
func (s *Set) AddPlainly(key Value, hash int64) bool {
	mask := len(s.table) - 1
	if (int(s.filled)+1)*5 >= mask*3 || s.filled != s.live || s.colliding != nil {
		return false
	}
	at := int(hash) & mask
	for s.table[at] != (setEntry{}) { // HasPlainly has come to a free place this way
		at++
	}
	s.table[at], s.live, s.filled = makeKey(key, hash), s.live+1, s.filled+1
	return true
}
