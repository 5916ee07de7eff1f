package inflate

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
	"math/rand/v2"
	"testing"
)

// decodeInPieces gives the Decoder input and room in amounts that size chooses, and goes on in a copy of it.
func decodeInPieces(d *Decoder, in []byte, size func() int) (all, rest []byte, done bool, err error) {
	for turn := 0; ; turn++ {
		piece := in[:min(size(), len(in))]
		out, left, err := d.Decode(piece, size())
		all, in = append(all, out...), in[len(piece)-len(left):]
		if err != nil || d.Done() || len(in) == 0 && len(out) == 0 {
			return all, in, d.Done(), err
		}
		if turn%1000 == 7 {
			d = d.Clone()
		}
	}
}

func sample(random *rand.Rand, size int) (data []byte) {
	for len(data) < size {
		switch n := random.IntN(400); random.IntN(4) {
		case 0:
			for range n { // skewed, so that some codes are long
				data = append(data, byte(random.ExpFloat64()*6))
			}
		case 1:
			data = append(data, bytes.Repeat([]byte{byte(n), 'x'}[:1+n%2], n)...)
		case 2:
			from := random.IntN(len(data) + 1)
			data = append(data, data[from:min(from+n, len(data))]...)
		default:
			data = fmt.Append(data, random.Uint64())
		}
	}
	return data
}

func TestDecodesWhatGoWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 60 {
		data, dictionary := sample(random, []int{0, 30, 3000, 120_000}[round%4]), sample(random, 40_000)
		container, level := Container(round%3), []int{0, 1, 6, 9, flate.HuffmanOnly}[round%5]
		var packed bytes.Buffer
		var w io.WriteCloser
		switch container {
		case Raw:
			w, _ = flate.NewWriter(&packed, level)
		case Zlib:
			w, _ = zlib.NewWriterLevelDict(&packed, level, dictionary)
			data = append(bytes.Clone(dictionary[20_000:20_300]), data...)
		default:
			g, _ := gzip.NewWriterLevel(&packed, level)
			g.Name, g.Comment, g.Extra = "name", "comment", []byte("ex\x00tra")
			w, container = g, container+Container(round%2)
		}
		if _, err := w.Write(data); err != nil || w.Close() != nil {
			t.Fatal(err)
		}
		want, _, _, _ := decodeInPieces(New(container, dictionary), packed.Bytes(), func() int { return 1 << 20 })
		if !bytes.Equal(want, data) {
			t.Fatalf("round %d: wrong output", round)
		}
		for _, most := range []int{3, 300, 100_000} {
			got, rest, done, err := decodeInPieces(New(container, dictionary), append(packed.Bytes(), "after"...), func() int { return 1 + random.IntN(most) })
			if err != nil || !done || !bytes.Equal(got, want) || string(rest) != "after" {
				t.Fatalf("round %d in pieces of %d: %d of %d bytes, %q left, %v", round, most, len(got), len(want), rest, err)
			}
		}
	}
}

func FuzzAgreesWithGo(f *testing.F) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 300 {
		var packed bytes.Buffer
		w, _ := flate.NewWriter(&packed, 1)
		if _, err := w.Write(sample(random, 1+round*5)); err != nil || w.Close() != nil {
			f.Fatal(err)
		}
		packed.Bytes()[random.IntN(min(packed.Len(), 60))] ^= 1 << random.IntN(8)
		f.Add(packed.Bytes())
	}
	f.Fuzz(func(t *testing.T, in []byte) {
		want, wantErr := io.ReadAll(flate.NewReader(bytes.NewReader(in)))
		got, _, done, err := decodeInPieces(New(Raw, nil), in, func() int { return 7 })
		if done != (wantErr == nil) || done && !bytes.Equal(got, want) {
			t.Errorf("got %d bytes, done %v, %v; Go gives %d, %v", len(got), done, err, len(want), wantErr)
		}
	})
}
