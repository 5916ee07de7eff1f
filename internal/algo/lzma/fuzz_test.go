package lzma

import (
	"bytes"
	"io"
	"testing"

	peer "github.com/ulikunitz/xz/lzma"
)

// decode offers data in pieces of that size, and takes the output likewise.
func decode(d *Decoder, data []byte, piece int) (all []byte, err error) {
	for offered := 0; !d.Done() && len(all) < 1<<20; {
		out, used, err := d.Decode(data[:offered], piece, func(int) error { return nil })
		all, data, offered = append(all, out...), data[used:], offered-used
		if err != nil {
			return all, err
		} else if used == 0 && len(out) == 0 && !d.Done() {
			if offered == len(data) {
				return all, io.ErrUnexpectedEOF
			}
			offered = min(offered+piece, len(data))
		}
	}
	return all, nil
}

func encode(t *testing.T, data []byte, chunked bool) []byte {
	var out bytes.Buffer
	var w io.WriteCloser
	var err error
	if chunked {
		w, err = peer.Writer2Config{DictCap: 1 << 16}.NewWriter2(&out)
	} else if w, err = (peer.WriterConfig{DictCap: 4096}).NewWriter(&out); err == nil {
		out.Reset() // the header
	}
	if err == nil {
		_, err = w.Write(data)
	}
	if err != nil || w.Close() != nil {
		t.Fatal("cannot encode:", err)
	}
	return out.Bytes()
}

// FuzzDecode checks that what an encoder writes reads back, and that any data gives the same however it is cut.
func FuzzDecode(f *testing.F) {
	f.Add([]byte{}, uint8(0))
	f.Add(bytes.Repeat([]byte("abracadabra, a cadaver; "), 400), uint8(6))
	f.Add([]byte("\x01\x00\x02abc\xc0\x00\x09\x00\x06\x5d\x00\x30\xe9\x68\x00\x00\x00\x00"), uint8(1))
	f.Fuzz(func(t *testing.T, data []byte, piece uint8) {
		for i, start := range []func() *Decoder{
			func() *Decoder { return New(Properties{LC: 3, PB: 2}, 4096, UnknownSize) },
			func() *Decoder { return NewChunked(1 << 16) },
		} {
			if got, err := decode(start(), encode(t, data, i == 1), int(piece)+1); err != nil || !bytes.Equal(got, data) {
				t.Errorf("format %d: got %q, %v", i, got, err)
			}
			whole, wholeErr := decode(start(), data, 1<<20)
			if cut, err := decode(start(), data, int(piece)+1); len(whole) < 1<<20 && (err != wholeErr || !bytes.Equal(cut, whole)) {
				t.Errorf("format %d: in pieces %q, %v; whole %q, %v", i, cut, err, whole, wholeErr)
			}
		}
	})
}

// FuzzFilters checks that decoding undoes encoding.
func FuzzFilters(f *testing.F) {
	f.Add([]byte("\xe8\xe8\x01\x02\x00\x00\xff\xeb\x48\x00\x00\x01\x40\x00\x00\x05\x01\xf0\x02\xf8\x01\x00\x00\x94"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for id := delta; id <= arm64; id++ {
			got := bytes.Clone(data)
			NewFilter(id, 16, true).Convert(got)
			if NewFilter(id, 16, false).Convert(got); !bytes.Equal(got, data) {
				t.Errorf("filter %d: got %q", id, got)
			}
		}
	})
}
