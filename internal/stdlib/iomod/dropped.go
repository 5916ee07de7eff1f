package iomod

import (
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file closes the streams that a script drops. A file, and a layer over any stream, is watched while it
// is open. The standard streams never are, nor is an exact StringIO or BytesIO.

var delName, warningsName, filenameName = object.SharedStr("__del__"), object.SharedStr("warnings"), object.SharedStr("filename")

// opened has the stream closed when it dies. An instance of a script's class is watched from birth.
func (b *base) opened(t *Thread) {
	if !b.Value().NeedsFinalizing() {
		t.Watch(b.Value())
	}
}

// openedWithLayers is opened for the outermost layer over raw. Closing it closes the others, so they need no
// watching. Nor is a file watched that a builtin opened by path, as in map(open, paths): no collection could
// find it while that builtin runs, but package files saves its data and takes back its handle all the same.
func (b *base) openedWithLayers(t *Thread, raw *fileIO) Value {
	b.answersForLayers = true
	if b.opened(t); raw.file != nil && !b.Value().IsOwned() && b.Type().Flags&object.Heap == 0 {
		t.Unwatch(b.Value())
	}
	return b.Value()
}

// ended follows closing. A __del__ of the script's own is still due.
func (b *base) ended(t *Thread) {
	if v := b.Value(); v.NeedsFinalizing() && ops.IsNative(v.Type().Lookup(delName), baseType) {
		t.Unwatch(v)
	}
}

// detached follows the loss of the layer inner.
func (b *base) detached(t *Thread, inner Value) {
	b.ended(t)
	if layer, ok := object.As[base](inner); ok && b.answersForLayers {
		b.answersForLayers, layer.answersForLayers = false, true
		layer.opened(t)
	}
}

// closeDropped is __del__. A stream that cannot say whether it is closed was never made whole, or is detached.
func closeDropped(t *Thread, stream Value) error {
	closed, err := isClosed(t, stream)
	if _, raised := err.(*object.Exception); raised || closed {
		return nil
	} else if err != nil {
		return err
	}
	warned := warnUnclosed(t, stream)
	raw, onFile := fileUnder(stream)
	trusted := onFile && raw.file != nil && raw.file.SeemsSaved()
	if err := tell(t, stream, "close"); err != nil {
		if trusted && object.Raised(err, object.OSError) { // no script can catch it, so the run fails with it
			if !raw.name.IsNothing() {
				_ = ops.SetAttr(t, err.(*object.Exception).Value(), filenameName, raw.name) // it only improves the message
			}
			t.Host.ReportLoss(err)
		}
		return err
	}
	return warned
}

// fileUnder returns the file at the bottom of a stream's layers, if there is one.
func fileUnder(layer Value) (*fileIO, bool) {
	if w, ok := object.As[wrapper](layer); ok {
		layer = w.buffer
	}
	if b, ok := object.As[buffered](layer); ok {
		layer = b.raw
	}
	return object.As[fileIO](layer)
}

// warnUnclosed warns if closing the stream gives back a file. That is ignored unless warnings is in use.
func warnUnclosed(t *Thread, stream Value) error {
	if f, ok := fileUnder(stream); !ok || f.keepsDescriptor || t.Modules.GetStr(warningsName).IsNothing() {
		return nil
	}
	return ops.Warn(t, object.ResourceWarning, "unclosed file "+ops.Describe(t, stream))
}
