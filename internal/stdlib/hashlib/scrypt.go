package hashlib

import (
	"encoding/binary"
	"math/bits"

	"github.com/coil/coil/internal/object"
)

// This file is RFC 7914's scrypt. Go's own cannot be interrupted.

const defaultScryptMemory = 32 << 20 // OpenSSL's

type salsaBlock [16]uint32

const salsaBytes = 64

func scrypt(t *thread, password, salt []byte, n, r, p, maxmem, length int) (value, error) {
	const most = 1<<31 - 1
	switch {
	case n < 2 || n&(n-1) != 0:
		return object.Nothing, t.ValueError("n must be a power of 2.")
	case maxmem < 0 || maxmem > most:
		return object.Nothing, t.ValueError("maxmem must be positive and smaller than %d", most)
	case length < 1 || length > most:
		return object.Nothing, t.ValueError("dklen must be greater than 0 and smaller than %d", most)
	case maxmem == 0:
		maxmem = defaultScryptMemory
	}
	if r < 1 || p < 1 || max(n, r, p) > most || r == 1 && n >= 1<<16 || n+p+2 > maxmem/(2*salsaBytes)/r {
		return object.Nothing, t.ValueError("Invalid parameter combination for n, r, p, maxmem.")
	}
	width := 2 * r // blocks in a lane
	space := t.Workspace()
	defer space.Close()
	if err := space.Reserve((n + p + 2) * width * salsaBytes); err != nil {
		return object.Nothing, err
	}
	seed, err := pbkdf2(t, "sha256", password, salt, 1, object.Int(int64(p*width*salsaBytes)))
	if err != nil {
		return object.Nothing, err
	}
	shared, _ := seed.PeekBytes()
	lanes, table := []byte(shared), make([]salsaBlock, (n+2)*width)
	for lane := range p {
		if err := mixLane(t, lanes[lane*width*salsaBytes:][:width*salsaBytes], table, n); err != nil {
			return object.Nothing, err
		}
	}
	return pbkdf2(t, "sha256", password, lanes, 1, object.Int(int64(length)))
}

// mixLane is the RFC's ROMix, in place. The table has room for n lanes, and two more to work in.
func mixLane(t *thread, lane []byte, table []salsaBlock, n int) error {
	width := len(lane) / salsaBytes
	row := func(i int) []salsaBlock { return table[i*width:][:width] }
	x, y := row(n), row(n+1)
	for i := range len(lane) / 4 {
		x[i/16][i%16] = binary.LittleEndian.Uint32(lane[4*i:])
	}
	for round := range 2 * n {
		if round < n {
			copy(row(round), x)
		} else {
			for i, block := range row(int(x[width-1][0]) & (n - 1)) {
				x[i].xor(&block)
			}
		}
		state := x[width-1]
		for i := range x { // BlockMix: the even results come first
			if err := t.Spend(4); err != nil {
				return err
			}
			state.xor(&x[i])
			state.salsa8()
			y[i/2+i%2*width/2] = state
		}
		x, y = y, x
	}
	for i := range len(lane) / 4 {
		binary.LittleEndian.PutUint32(lane[4*i:], x[i/16][i%16])
	}
	return nil
}

func (b *salsaBlock) xor(other *salsaBlock) {
	for i, word := range other {
		b[i] ^= word
	}
}

// salsaQuarters are the words of each quarter round: four columns, then four rows.
var salsaQuarters = [8][4]uint8{
	{0, 4, 8, 12}, {5, 9, 13, 1}, {10, 14, 2, 6}, {15, 3, 7, 11},
	{0, 1, 2, 3}, {5, 6, 7, 4}, {10, 11, 8, 9}, {15, 12, 13, 14},
}

func (b *salsaBlock) salsa8() {
	x := *b
	for range 4 {
		for _, q := range &salsaQuarters {
			w0, w1, w2, w3 := &x[q[0]&15], &x[q[1]&15], &x[q[2]&15], &x[q[3]&15]
			*w1 ^= bits.RotateLeft32(*w0+*w3, 7)
			*w2 ^= bits.RotateLeft32(*w1+*w0, 9)
			*w3 ^= bits.RotateLeft32(*w2+*w1, 13)
			*w0 ^= bits.RotateLeft32(*w3+*w2, 18)
		}
	}
	for i, word := range x {
		b[i] += word
	}
}
