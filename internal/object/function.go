package object

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
)

// Proto is a Code as one interpreter runs it with one dict of globals. The VM embeds it in the struct
// that has the linked instructions and their caches.
type Proto struct {
	Header
	Code     *bytecode.Code
	Globals  *Dict
	Module   Value   // __name__ in Globals when the first function was made, or nothing
	Builtins Value   // the mapping that the globals named when it was made, or nothing for the interpreter's
	Defaults []Value // Code.Defaults
}

// Function is a flat closure: its code, followed in memory by exactly what it captures.
type Function struct {
	Header
	Proto *Proto
	extra *FuncExtra
}

// FunctionSize is the size of a Function before its captures.
const FunctionSize = int(unsafe.Sizeof(Function{}))

// FuncExtra is what most functions leave as their Code has it. A field that is nothing is unchanged.
type FuncExtra struct {
	Defaults                                                       Value // a tuple or None
	KwDefaults                                                     *Dict
	Name, Qualname, Doc, Module, Annotate, Annotations, TypeParams Value
	attrs                                                          *Instance
}

// NewFunction makes a function whose captures the caller fills in.
func (t *Thread) NewFunction(p *Proto) *Function {
	n := len(p.Code.Captures)
	t.Charge(FunctionSize + n*ValueSize)
	var f *Function
	if n <= maxInline {
		f = (*Function)(allocations[FunctionHead][n].allocate())
	} else {
		f = allocTrailed[Function](n)
	}
	f.typ, f.kind, f.Proto = FunctionType, KindFunction, p
	return f
}

// Captures returns the closure's fields: a value or a cell, as Code.Captures says.
func (f *Function) Captures() []Value { return trailer(f, len(f.Proto.Code.Captures)) }

// Extra returns the function's changeable attributes, making room for them.
func (f *Function) Extra(t *Thread) *FuncExtra {
	if f.extra == nil {
		t.Charge(int(unsafe.Sizeof(FuncExtra{})))
		f.extra = new(FuncExtra)
	}
	return f.extra
}

// PeekExtra returns the function's changeable attributes, or nil if none was ever set.
func (f *Function) PeekExtra() *FuncExtra { return f.extra }

// Defaults returns the defaults of the last positional parameters.
func (f *Function) Defaults() []Value {
	if f.extra == nil || f.extra.Defaults.p == nil {
		return f.Proto.Defaults
	}
	if f.extra.Defaults.IsNone() {
		return nil
	}
	return f.extra.Defaults.Tuple().Items
}

// Name returns __name__.
func (f *Function) Name() string {
	if f.extra != nil && f.extra.Name.p != nil {
		return f.extra.Name.Str().s
	}
	return f.Proto.Code.Name
}

// Qualname returns __qualname__.
func (f *Function) Qualname() string {
	if f.extra != nil && f.extra.Qualname.p != nil {
		return f.extra.Qualname.Str().s
	}
	return f.Proto.Code.Qualname
}

// IsLent reports whether v is a function from the pool, which its maker will take back.
func (v Value) IsLent() bool { return v.p.flags&flagLent != 0 }

// SetLent marks a function as from the pool, or as promoted to the heap.
func (f *Function) SetLent(lent bool) {
	if f.flags &^= flagLent; lent {
		f.flags |= flagLent
	}
}

// Recycle drops all that a pooled function refers to, but for its code.
func (f *Function) Recycle() {
	captures := f.Captures()
	for i := len(captures) - 1; i >= 0; i-- {
		captures[i] = Value{}
	}
	if f.extra != nil {
		*f.extra = FuncExtra{}
	}
}

// Trace implements Traced.
func (f *Function) Trace(w *Walker) {
	w.Add(f.Proto.Value())
	w.Slice(f.Captures())
	if x := f.extra; x != nil {
		w.Bytes(int(unsafe.Sizeof(*x)))
		w.Add(x.Defaults, x.KwDefaults.Value(), x.Name, x.Qualname, x.Doc, x.Module, x.Annotate, x.Annotations, x.TypeParams)
		w.attrs(x.attrs)
	}
}

// Cell is a variable that closures share. An open cell stands for a register of a running frame.
type Cell struct {
	Header
	Ref   *Value `copy:"share"` // where the variable is; it holds nothing while unbound
	value Value
}

// CellSize is the size of a Cell.
const CellSize = int(unsafe.Sizeof(Cell{}))

// NewCell makes a cell that holds v, which may be nothing.
func (t *Thread) NewCell(v Value) *Cell {
	t.Charge(CellSize)
	c := &Cell{Header: Header{typ: CellType, kind: KindCell}, value: v}
	c.Ref = &c.value
	return c
}

// NewCopiedCell makes the cell that __closure__ shows for a capture by value.
func (t *Thread) NewCopiedCell(v Value) *Cell {
	c := t.NewCell(v)
	c.flags |= flagCopied
	return c
}

// MarkCopied records that a closure has taken a copy of the cell's value.
func (c *Cell) MarkCopied() { c.flags |= flagCopied }

// IsCopied reports whether a closure has a copy of the value, so that it would miss a write to the cell.
func (c *Cell) IsCopied() bool { return c.flags&flagCopied != 0 }

// Close moves an open cell's variable out of its register.
func (c *Cell) Close() { c.value, c.Ref = *c.Ref, &c.value }

// Trace implements Traced.
func (c *Cell) Trace(w *Walker) {
	if c.Ref != nil {
		w.Add(*c.Ref)
	}
	if c.flags&flagHost != 0 {
		w.Add(c.Host().Value())
	}
}

type hostedCell struct {
	cell Cell
	fn   Function
}

// NewHostCell makes a cell that holds v, in one allocation with a function of p.
func (t *Thread) NewHostCell(p *Proto, v Value) *Cell {
	n := len(p.Code.Captures)
	t.Charge(CellSize + FunctionSize + n*ValueSize)
	h := allocTrailed[hostedCell](n)
	h.fn.typ, h.fn.kind, h.fn.Proto = FunctionType, KindFunction, p
	h.cell.typ, h.cell.kind, h.cell.value, h.cell.Ref = CellType, KindCell, v, &h.cell.value
	h.cell.flags = flagHost
	return &h.cell
}

// Host returns the function allocated with a cell from NewHostCell.
func (c *Cell) Host() *Function { return &(*hostedCell)(unsafe.Pointer(c)).fn }

// Code is a code object.
type Code struct {
	Header
	Code *bytecode.Code
}

// Code makes a code object.
func (t *Thread) Code(code *bytecode.Code) Value {
	c := New[Code](t, CodeType)
	c.Code = code
	return c.Value()
}

// Trace implements Traced.
func (c *Code) Trace(w *Walker) { w.Code(c.Code) }
