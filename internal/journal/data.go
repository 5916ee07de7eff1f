package journal

import "encoding/binary"

// Data is encoded fields. Its methods append one, as append does.
type Data []byte

// Byte appends a tag.
func (d Data) Byte(b byte) Data { return append(d, b) }

// Bool appends 0 or 1.
func (d Data) Bool(b bool) Data {
	if b {
		return append(d, 1)
	}
	return append(d, 0)
}

// Uint appends a varint.
func (d Data) Uint(n uint64) Data { return binary.AppendUvarint(d, n) }

// Int appends a zigzag varint.
func (d Data) Int(n int64) Data { return binary.AppendVarint(d, n) }

// Text appends any bytes, after their length.
func (d Data) Text(s string) Data { return append(d.Uint(uint64(len(s))), s...) }

// Event appends an event.
func (d Data) Event(kind Kind, fields Data) Data {
	return append(d.Byte(byte(kind)).Uint(uint64(len(fields))), fields...)
}

// A Reader takes fields off Data. Once one is missing or malformed it is Bad, and gives only zeros.
type Reader struct {
	Rest Data
	Bad  bool
}

// Fail makes the Reader Bad.
func (r *Reader) Fail() { r.Rest, r.Bad = nil, true }

// Byte reads a tag.
func (r *Reader) Byte() (b byte) {
	if len(r.Rest) == 0 {
		r.Fail()
		return 0
	}
	b, r.Rest = r.Rest[0], r.Rest[1:]
	return b
}

// Bool reads what Data.Bool wrote.
func (r *Reader) Bool() bool { return r.Byte() != 0 }

// Uint reads what Data.Uint wrote.
func (r *Reader) Uint() uint64 {
	n, size := binary.Uvarint(r.Rest)
	if size <= 0 {
		r.Fail()
		return 0
	}
	r.Rest = r.Rest[size:]
	return n
}

// Int reads what Data.Int wrote.
func (r *Reader) Int() int64 {
	n := r.Uint()
	return int64(n>>1) ^ -int64(n&1)
}

// Count reads the number of the things that follow, each of which takes at least a byte.
func (r *Reader) Count() int {
	n := r.Uint()
	if n > uint64(len(r.Rest)) {
		r.Fail()
		return 0
	}
	return int(n)
}

// Bytes reads what Data.Text wrote, without copying it.
func (r *Reader) Bytes() (b Data) {
	n := r.Count()
	b, r.Rest = r.Rest[:n:n], r.Rest[n:]
	return b
}

// Text reads what Data.Text wrote.
func (r *Reader) Text() string { return string(r.Bytes()) }

// Event reads what Data.Event wrote.
func (r *Reader) Event() (Kind, Reader) {
	kind := Kind(r.Byte())
	return kind, Reader{Rest: r.Bytes(), Bad: r.Bad}
}
