package host

import (
	"crypto/rand"
	"encoding/binary"
	mathrand "math/rand/v2"
)

// A Purpose says what random bytes are for. Under a seed each has a stream of its own, so that
// drawing for one does not move another.
type Purpose uint8

// The purposes.
const (
	ForRandom Purpose = iota // the module random
	ForURandom
	purposes
)

// labels are part of the key of each stream, and so of the numbers that a seed gives.
var labels = [purposes]string{"random", "os.urandom"}

type entropy struct {
	streams [purposes]*mathrand.ChaCha8
}

// Seeded reports whether the host wants runs to repeat.
func (h *Host) Seeded() bool { return h.Seed != nil }

// Random fills p with random bytes.
func (h *Host) Random(purpose Purpose, p []byte) {
	if !h.Seeded() && (h.Recorder == nil || h.Recorder.Observing) {
		_, _ = rand.Read(p) // never fails
		return
	}
	stream := &h.entropy.streams[purpose]
	if *stream == nil {
		var key [32]byte
		if h.Seeded() {
			binary.LittleEndian.PutUint64(key[:], *h.Seed)
			copy(key[8:], labels[purpose])
		} else {
			key = h.Recorder.key
			key[0] ^= byte(purpose)
		}
		*stream = mathrand.NewChaCha8(key)
	}
	_, _ = (*stream).Read(p) // never fails
}
