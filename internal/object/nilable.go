package object

import "unsafe"

// Go checks a pointer for nil before it calls a method promoted from an embedded struct, so Header's Value
// panics for a nil *Str. These methods take its place, and give nothing for nil.

// Value implements Object.
func (b *BigInt) Value() Value { return Value{p: (*Header)(unsafe.Pointer(b))} }

// Value implements Object.
func (m *BoundMethod) Value() Value { return Value{p: (*Header)(unsafe.Pointer(m))} }

// Value implements Object.
func (b *Builtin) Value() Value { return Value{p: (*Header)(unsafe.Pointer(b))} }

// Value implements Object.
func (b *ByteArray) Value() Value { return Value{p: (*Header)(unsafe.Pointer(b))} }

// Value implements Object.
func (b *Bytes) Value() Value { return Value{p: (*Header)(unsafe.Pointer(b))} }

// Value implements Object.
func (c *Cell) Value() Value { return Value{p: (*Header)(unsafe.Pointer(c))} }

// Value implements Object.
func (m *ClassMethod) Value() Value { return Value{p: (*Header)(unsafe.Pointer(m))} }

// Value implements Object.
func (c *Code) Value() Value { return Value{p: (*Header)(unsafe.Pointer(c))} }

// Value implements Object.
func (p *Complex) Value() Value { return Value{p: (*Header)(unsafe.Pointer(p))} }

// Value implements Object.
func (d *Dict) Value() Value { return Value{p: (*Header)(unsafe.Pointer(d))} }

// Value implements Object.
func (e *Exception) Value() Value { return Value{p: (*Header)(unsafe.Pointer(e))} }

// Value implements Object.
func (f *Frame) Value() Value { return Value{p: (*Header)(unsafe.Pointer(f))} }

// Value implements Object.
func (f *Function) Value() Value { return Value{p: (*Header)(unsafe.Pointer(f))} }

// Value implements Object.
func (g *Generator) Value() Value { return Value{p: (*Header)(unsafe.Pointer(g))} }

// Value implements Object.
func (g *GetSet) Value() Value { return Value{p: (*Header)(unsafe.Pointer(g))} }

// Value implements Object.
func (in *Instance) Value() Value { return Value{p: (*Header)(unsafe.Pointer(in))} }

// Value implements Object.
func (l *List) Value() Value { return Value{p: (*Header)(unsafe.Pointer(l))} }

// Value implements Object.
func (m *Module) Value() Value { return Value{p: (*Header)(unsafe.Pointer(m))} }

// Value implements Object.
func (p *Property) Value() Value { return Value{p: (*Header)(unsafe.Pointer(p))} }

// Value implements Object.
func (p *Proto) Value() Value { return Value{p: (*Header)(unsafe.Pointer(p))} }

// Value implements Object.
func (r *Range) Value() Value { return Value{p: (*Header)(unsafe.Pointer(r))} }

// Value implements Object.
func (s *Set) Value() Value { return Value{p: (*Header)(unsafe.Pointer(s))} }

// Value implements Object.
func (s *Slice) Value() Value { return Value{p: (*Header)(unsafe.Pointer(s))} }

// Value implements Object.
func (s *Slot) Value() Value { return Value{p: (*Header)(unsafe.Pointer(s))} }

// Value implements Object.
func (m *StaticMethod) Value() Value { return Value{p: (*Header)(unsafe.Pointer(m))} }

// Value implements Object.
func (s *Str) Value() Value { return Value{p: (*Header)(unsafe.Pointer(s))} }

// Value implements Object.
func (s *Super) Value() Value { return Value{p: (*Header)(unsafe.Pointer(s))} }

// Value implements Object.
func (tb *Traceback) Value() Value { return Value{p: (*Header)(unsafe.Pointer(tb))} }

// Value implements Object.
func (p *Tuple) Value() Value { return Value{p: (*Header)(unsafe.Pointer(p))} }

// Value implements Object.
func (c *Type) Value() Value { return Value{p: (*Header)(unsafe.Pointer(c))} }
