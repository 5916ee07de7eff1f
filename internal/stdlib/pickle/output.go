package pickle

import (
	"encoding/binary"

	"github.com/coil/coil/internal/object"
)

// output collects opcodes, from protocol 4 on in frames, each of which a reader can fetch in one call.
// An error stays in the Builder until endOfObject reports it.
type output struct {
	object.Builder
	t      *thread
	sink   value // a file's write method, or nothing to keep everything
	framed bool
	frame  int // where the open frame's header is in Buf
}

const (
	noFrame       = -1
	frameHeader   = 9
	frameTarget   = 64 << 10 // a frame ends at the first chance after this size
	smallestFrame = 4        // anything shorter goes without a header
)

// op begins an instruction, and reports whether there is room in Buf for eight bytes of argument.
func (o *output) op(code byte) bool {
	if cap(o.Buf)-len(o.Buf) < 2*frameHeader && !o.Grow(2*frameHeader) {
		return false
	}
	if o.framed && o.frame == noFrame {
		o.frame = len(o.Buf)
		o.Buf = o.Buf[:len(o.Buf)+frameHeader]
	}
	o.Buf = append(o.Buf, code)
	return true
}

// number writes an instruction whose argument is the low width bytes of n.
func (o *output) number(code byte, width int, n uint64) {
	if o.op(code) {
		o.Buf = binary.LittleEndian.AppendUint64(o.Buf, n)[:len(o.Buf)+width]
	}
}

// line writes an instruction whose argument is a line of text.
func (o *output) line(code byte, text string) {
	o.op(code)
	o.Add(text)
	o.AddByte('\n')
}

// counted writes an instruction whose argument is data after its length. Long data stands outside any frame.
func (o *output) counted(code byte, width int, data string) error {
	framed := o.framed
	if len(data) >= frameTarget {
		o.closeFrame()
		o.framed = false
	}
	o.number(code, width, uint64(len(data)))
	o.framed = framed
	if len(data) < frameTarget || o.sink.IsNothing() {
		o.Add(data)
		return o.Err()
	}
	if err := o.flush(); err != nil {
		return err
	}
	_, err := o.t.Call(o.sink, o.t.Bytes(data))
	return err
}

func (o *output) closeFrame() {
	if o.frame == noFrame {
		return
	}
	if body := o.Buf[o.frame+frameHeader:]; len(body) < smallestFrame {
		o.Buf = append(o.Buf[:o.frame], body...)
	} else {
		o.Buf[o.frame] = opFrame
		binary.LittleEndian.PutUint64(o.Buf[o.frame+1:], uint64(len(body)))
	}
	o.frame = noFrame
}

// endOfObject ends a frame that is full, and hands what is complete to the file.
func (o *output) endOfObject() error {
	if len(o.Buf)-o.frame-frameHeader < frameTarget || o.framed && o.frame == noFrame {
		return o.Err()
	}
	if o.closeFrame(); o.sink.IsNothing() {
		return o.Err()
	}
	return o.flush()
}

func (o *output) flush() error {
	if err := o.Err(); err != nil {
		return err
	}
	data, room, err := o.t.BuildBytes(len(o.Buf))
	if err == nil {
		copy(room, o.Buf)
		o.Buf = o.Buf[:0]
		_, err = o.t.Call(o.sink, data)
	}
	return err
}
