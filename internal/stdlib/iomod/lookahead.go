package iomod

import (
	"io"
	"math"
	"strings"

	"github.com/coil/coil/internal/algo/codec"
	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/transcode"
)

// textChunkSize is how many bytes a wrapper decodes at a time, and so how far ahead it meets a bad one.
const textChunkSize = 8192

// lookahead is the chunk that a wrapper is reading. Line ends are translated only as text leaves it, so a
// position in the text has a position in the bytes, which is all that tell returns.
type lookahead struct {
	source          string // the bytes, which end where the buffer stands
	used            int    // how many of them are decoded
	decoded, unread string // unread is the end of decoded
	before, decoder codec.Decoder
	plain           bool // decoded has no \r
}

func (l *lookahead) forget() { l.source, l.used, l.decoded, l.unread = "", 0, "", "" }

// unreadOffset returns where in source the unread text starts.
func (w *wrapper) unreadOffset(t *Thread) (int, error) {
	read := len(w.decoded) - len(w.unread)
	switch {
	case w.unread == "":
		return w.used, nil
	case w.decoded == w.source[:w.used]:
		return read, nil
	}
	source, decoder, offset := w.source, w.before, 0
	for end := 1; read > 0 && end <= len(source); end++ {
		text, used, err := decoder.Decode(t, source[offset:end], transcode.Handler(t, w.handler), false)
		if err != nil {
			return 0, transcode.Raise(t, err)
		}
		if len(text) > read { // a bad byte came out together with what follows it
			return offset + min(used-1, 1), nil
		}
		offset, read = offset+used, read-len(text)
	}
	return offset, nil
}

// fill decodes the next chunk, after any unread text. It reports whether the stream went on.
func (w *wrapper) fill(t *Thread) (bool, error) {
	kept, decoder := w.source[w.used:], w.decoder
	if w.unread != "" {
		offset, err := w.unreadOffset(t)
		if err != nil {
			return false, err
		}
		if kept = w.source[min(offset, len(w.source)):]; offset == 0 {
			decoder = w.before
		}
	}
	chunk, err := readBytes(t, w.buffer.OrNone(), w.readMethod, textChunkSize)
	if err != nil {
		return false, err
	}
	source, before := kept+chunk, decoder
	text, used, err := decoder.Decode(t, source, transcode.Handler(t, w.handler), chunk == "")
	if err != nil {
		w.forget()
		return false, transcode.Raise(t, err)
	}
	w.lookahead = lookahead{source: source, used: used, decoded: text, unread: text, before: before, decoder: decoder}
	w.plain = !strings.Contains(text, "\r")
	return chunk != "", nil
}

func (w *wrapper) readLine(t *Thread, limit int) (Value, error) {
	if w.plain && limit >= len(w.unread) && w.isOpenFile() && (w.newlines.ending == "" || w.newlines.ending == "\n") {
		if size := strings.IndexByte(w.unread, '\n') + 1; size > 0 {
			line := w.unread[:size]
			w.unread, w.newlines.seen[1] = w.unread[size:], w.newlines.ending == ""
			return t.Substr(line), nil
		}
	}
	return w.take(t, limit, true)
}

// take reads up to limit code points, and stops at the end of a line if asked to.
func (w *wrapper) take(t *Thread, limit int, oneLine bool) (Value, error) {
	if err := t.Claim(w.Value()); err != nil {
		return object.Nothing, err
	}
	defer t.Unclaim()
	if err := w.ready(t, w.readable, "not readable"); err != nil {
		return object.Nothing, err
	}
	out := t.Builder()
	defer out.Discard()
	for more := true; limit > 0 && out.Err() == nil; {
		text := w.unread
		if more && len(w.newlines.ending) != 1 { // a last \r may be half of a line end
			text = strings.TrimSuffix(text, "\r")
		}
		if text == "" {
			if !more {
				break
			}
			var err error
			if more, err = w.fill(t); err != nil {
				return object.Nothing, err
			}
			continue
		}
		piece, ended := w.cut(text, limit, oneLine)
		w.unread = w.unread[len(piece):]
		piece = w.newlines.incoming(piece)
		if ended && len(out.Buf) == 0 {
			return t.Substr(piece), nil
		}
		if out.Add(piece); ended {
			break
		}
		if limit < math.MaxInt {
			limit -= ustr.Count(piece)
		}
	}
	return out.Str()
}

// cut returns the start of text that take wants, and whether a line ended there.
func (w *wrapper) cut(text string, limit int, oneLine bool) (piece string, ended bool) {
	if limit < len(text) {
		end := ustr.Offset(text, limit)
		if w.newlines.translates && strings.HasPrefix(text[end-1:], "\r\n") {
			end++
		}
		text = text[:end]
	}
	if oneLine {
		if end := w.newlines.lineLength(text); end >= 0 {
			return text[:end], true
		}
	}
	return text, false
}

func (w *wrapper) position(t *Thread) (int, error) {
	if err := w.ready(t, w.seekable, "underlying stream is not seekable"); err != nil {
		return 0, err
	}
	end, err := askInt(t, w.buffer.OrNone(), "tell")
	if err != nil {
		return 0, err
	}
	offset, err := w.unreadOffset(t)
	if err != nil {
		return 0, err
	}
	shifted, err := w.before.IsShiftedAfter(t, w.source[:min(offset, len(w.source))], transcode.Handler(t, w.handler))
	if shifted && err == nil && w.source != "" {
		err = unsupported(t, "cannot tell the position within a shifted sequence of "+w.encoding)
	}
	return end - len(w.source) + offset, err
}

// giveBack moves the buffer back to the first unread byte.
func (w *wrapper) giveBack(t *Thread) (err error) {
	if w.source != "" && w.seekable {
		_, err = w.seek(t, 0, io.SeekCurrent)
	}
	return err
}

func (w *wrapper) seek(t *Thread, offset, whence int) (int, error) {
	err := w.ready(t, w.seekable, "underlying stream is not seekable")
	switch {
	case err != nil:
	case whence < io.SeekStart || whence > io.SeekEnd:
		err = t.ValueError("invalid whence (%d, should be 0, 1 or 2)", whence)
	case whence != io.SeekStart && offset != 0:
		err = unsupported(t, "can't do nonzero "+[...]string{"cur", "end"}[whence-1]+"-relative seeks")
	case offset < 0:
		err = t.ValueError("negative seek position %d", offset)
	case whence == io.SeekCurrent:
		offset, err = w.position(t)
		whence = io.SeekStart
	}
	if err != nil {
		return 0, err
	}
	position, err := askInt(t, w.buffer.OrNone(), "seek", object.Int(offset), object.Int(whence))
	if err != nil {
		return 0, err
	}
	w.forget()
	if w.atStart = position == 0; w.atStart {
		w.decoder = w.codec.NewDecoder()
	} else {
		w.decoder.SkipStart()
	}
	return position, nil
}
