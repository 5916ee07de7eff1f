package binascii

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coil/coil/internal/object"
)

func toUU(t *thread, data []byte, backtick bool) (value, error) {
	if len(data) > 45 {
		return fail(t, "At most 45 bytes at once")
	}
	line := []byte{byte(len(data))}
	for group := range slices.Chunk(data, 3) {
		var b [3]byte
		copy(b[:], group)
		line = append(line, b[0]>>2, b[0]<<4|b[1]>>4, b[1]<<2|b[2]>>6, b[2])
	}
	for i, bits := range line {
		if line[i] = ' ' + bits&63; line[i] == ' ' && backtick {
			line[i] = '`'
		}
	}
	return t.Bytes(string(line) + "\n"), nil
}

func fromUU(t *thread, v value) (value, error) {
	text, err := encoded(t, v)
	if err != nil {
		return object.Nothing, err
	}
	if text == "" {
		return fail(t, "Missing length byte")
	}
	var data []byte
	next := 1
	for size, held, count := int(text[0]-' ')&63, 0, 0; len(data) < size; next++ {
		held, count = held<<6, count+6
		if next < len(text) && text[next] != '\n' && text[next] != '\r' { // trailing spaces may have been lost
			if text[next] < ' ' || text[next] > '`' {
				return fail(t, "Illegal char")
			}
			held |= int(text[next]-' ') & 63
		}
		if count >= 8 {
			count -= 8
			data = append(data, byte(held>>count))
		}
	}
	if strings.Trim(text[min(next, len(text)):], " `\r\n") != "" {
		return fail(t, "Trailing garbage")
	}
	return t.Bytes(string(data)), nil
}

// maxLine is the longest line of quoted-printable text.
const maxLine = 76

func toQuotedPrintable(t *thread, data []byte, quoteTabs, isText, header bool) (value, error) {
	newline := "\n"
	if i := bytes.IndexByte(data, '\n'); i > 0 && data[i-1] == '\r' {
		newline = "\r\n"
	}
	breakAt := func(i int) bool {
		return isText && (bytes.HasPrefix(data[i:], []byte("\n")) || bytes.HasPrefix(data[i:], []byte("\r\n")))
	}
	out := t.Builder()
	defer out.Discard()
	column := 0
	for i, c := range data {
		if err := t.Spend(1); err != nil {
			return object.Nothing, err
		}
		if breakAt(i) {
			if column = 0; c == '\n' {
				out.Add(newline)
			}
			continue
		}
		blank, endsLine := c == ' ' || c == '\t', i+1 == len(data) || breakAt(i+1)
		piece, room := string(data[i:i+1]), maxLine-1
		switch {
		case c > '~' || c == '=' || c < ' ' && !blank && (c != '\r' || !isText), blank && (quoteTabs || i+1 == len(data)),
			c == '_' && header, c == '.' && column == 0 && (endsLine || data[i+1] == '\r' || data[i+1] == '\n'):
			piece = fmt.Sprintf("=%02X", c)
		case c == ' ' && header:
			piece = "_"
		case blank && endsLine: // Python lets this escape overrun the line
			piece, room = fmt.Sprintf("=%02X", c), maxLine+2
		case endsLine && (i+1 == len(data) || data[i+1] == '\n'): // no soft break need follow
			room = maxLine
		}
		if column += len(piece); column > room {
			out.Add("=" + newline)
			column = len(piece)
		}
		out.Add(piece)
	}
	return out.Bytes()
}

func fromQuotedPrintable(t *thread, v value, header bool) (value, error) {
	text, err := encoded(t, v)
	if err != nil {
		return object.Nothing, err
	}
	data := make([]byte, 0, len(text))
	for text != "" && err == nil {
		c := text[0]
		switch text, err = text[1:], t.Spend(1); {
		case c == '_' && header:
			c = ' '
		case c != '=':
		case text == "" || text[0] == '\r' || text[0] == '\n':
			_, text, _ = strings.Cut(text, "\n")
			continue
		case text[0] == '=':
			text = text[1:]
		case len(text) >= 2:
			if n, err := strconv.ParseUint(text[:2], 16, 8); err == nil {
				c, text = byte(n), text[2:]
			}
		}
		data = append(data, c)
	}
	return t.Bytes(string(data)), err
}
