package hashlib

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

var algorithms = [...]string{
	"md5", "sha1", "sha224", "sha256", "sha384", "sha512", "sha3_224", "sha3_256", "sha3_384", "sha3_512",
	"shake_128", "shake_256", "blake2b", "blake2s",
}

// state is a hash in progress: a hash.Cloner or a *sha3.SHAKE.
type state interface {
	io.Writer
	BlockSize() int
}

// begin starts one of algorithms.
func begin(name string) state {
	switch name {
	case "md5":
		return md5.New()
	case "sha1":
		return sha1.New()
	case "sha224":
		return sha256.New224()
	case "sha256":
		return sha256.New()
	case "sha384":
		return sha512.New384()
	case "sha512":
		return sha512.New()
	case "sha3_224":
		return sha3.New224()
	case "sha3_256":
		return sha3.New256()
	case "sha3_384":
		return sha3.New384()
	case "sha3_512":
		return sha3.New512()
	case "shake_128":
		return sha3.NewSHAKE128()
	case "shake_256":
		return sha3.NewSHAKE256()
	case "blake2b":
		return newBlake2[uint64]([64]byte{64, 0, 1, 1}, "", false)
	}
	return newBlake2[uint32]([64]byte{32, 0, 1, 1}, "", false)
}

func clone(s state) (state, error) {
	if shake, ok := s.(*sha3.SHAKE); ok {
		twin := *shake
		return &twin, nil
	}
	return s.(hash.Cloner).Clone()
}

// window is the most bytes hashed between polls.
const window = 1 << 16

func absorb(t *thread, w io.Writer, data []byte) error {
	for piece := range slices.Chunk(data, window) {
		if _, err := w.Write(piece); err != nil {
			return err
		}
		if err := t.Spend(32 + len(piece)/4); err != nil {
			return err
		}
	}
	return nil
}

type digest struct {
	object.Header
	name  string
	state state `copy:"share"`
}

const stateSize = 448 // of the largest

var (
	digestType  = object.Declare[digest]("_hashlib.HASH", object.ObjectType, 0)
	blake2bType = object.Declare[blake2Digest[uint64]]("_blake2.blake2b", digestType, 0)
	blake2sType = object.Declare[blake2Digest[uint32]]("_blake2.blake2s", digestType, 0)
)

func (*digest) Trace(w *object.Walker) { w.Bytes(stateSize) }

func newDigest(t *thread, cls *object.Type, name string, s state, data value) (*digest, error) {
	d, _ := object.As[digest](object.NewBlank(t, cls))
	d.name, d.state = name, s
	if t.Charge(stateSize); data.IsNothing() {
		return d, nil
	}
	return d, update(t, d, data)
}

func (*digest) Members() []def.Member {
	return []def.Member{
		def.Proc2("update(self, data, /)", update),
		def.Func2("digest(self, /, length=...)", func(t *thread, d *digest, length value) (value, error) {
			sum, err := d.sum(t, "digest", length)
			return t.Bytes(string(sum)), err
		}),
		def.Func2("hexdigest(self, /, length=...)", func(t *thread, d *digest, length value) (string, error) {
			sum, err := d.sum(t, "hexdigest", length)
			return hex.EncodeToString(sum), err
		}),
		def.Func1("copy(self, /)", func(t *thread, d *digest) (*digest, error) {
			twin, err := clone(d.state)
			if err != nil {
				return nil, err
			}
			return newDigest(t, d.Type(), d.name, twin, object.Nothing)
		}),
		def.Getter("name", func(_ *thread, d *digest) (string, error) { return d.name, nil }),
		def.Getter("block_size", func(_ *thread, d *digest) (int, error) { return d.state.BlockSize(), nil }),
		def.Getter("digest_size", func(_ *thread, d *digest) (int, error) {
			if fixed, ok := d.state.(hash.Hash); ok {
				return fixed.Size(), nil
			}
			return 0, nil
		}),
	}
}

func update(t *thread, d *digest, v value) error {
	if data, ok := v.AsBytes(); ok {
		return absorb(t, d.state, data)
	}
	if v.IsA(object.StrType) {
		return t.TypeError("Strings must be encoded before hashing")
	}
	return t.TypeError("object supporting the buffer API required")
}

// sum returns the digest so far. Only SHAKE takes a length.
func (d *digest) sum(t *thread, method string, length value) ([]byte, error) {
	fixed, isFixed := d.state.(hash.Hash)
	switch {
	case isFixed && length.IsNothing():
		return fixed.Sum(nil), nil
	case isFixed:
		return nil, t.TypeError("HASH.%s() takes no arguments (1 given)", method)
	case length.IsNothing():
		return nil, t.TypeError("%s() missing required argument 'length' (pos 1)", method)
	}
	size, err := ops.Int(t, length)
	if err == nil && size < 0 {
		err = t.ValueError("negative digest length")
	}
	if err == nil {
		err = t.ReserveText(object.SizeOf(size, 3)) // the digest, and its text
	}
	if err != nil {
		return nil, err
	}
	shake, sum := *d.state.(*sha3.SHAKE), make([]byte, size)
	for piece := range slices.Chunk(sum, window) {
		_, _ = shake.Read(piece) // never fails
		if err := t.Spend(len(piece) / 4); err != nil {
			return nil, err
		}
	}
	return sum, nil
}

// blake2Digest is a digest whose class is also its constructor.
type blake2Digest[W uint32 | uint64] struct{ digest }

func (*blake2Digest[W]) Members() []def.Member {
	width := new(blake2[W]).bits()
	return []def.Member{
		def.Bound("__new__(cls, data=..., *, digest_size="+strconv.Itoa(width)+", fanout=1, depth=1, leaf_size=0, node_offset=0, "+
			"node_depth=0, inner_size=0, key=b'', salt=b'', person=b'', last_node=False, usedforsecurity=True)", newBlake2Digest[W]),
		def.Const("MAX_DIGEST_SIZE", object.Int(width)),
		def.Const("MAX_KEY_SIZE", object.Int(width)),
		def.Const("SALT_SIZE", object.Int(width/4)),
		def.Const("PERSON_SIZE", object.Int(width/4)),
	}
}

func newBlake2Digest[W uint32 | uint64](t *thread, args []value) (value, error) {
	width := new(blake2[W]).bits() // also the bytes of the parameter block, the longest digest and the longest key
	offsetBytes := 4 + width/16
	var block [64]byte
	for i, field := range [...]struct {
		name        string
		at          int
		least, most int64
	}{
		{"digest_size", 0, 1, int64(width)}, {"fanout", 2, 0, 255}, {"depth", 3, 1, 255}, {"leaf_size", 4, 0, math.MaxUint32},
		{"node_offset", 8, 0, int64(min(uint64(1)<<(8*offsetBytes)-1, math.MaxInt64))},
		{"node_depth", 8 + offsetBytes, 0, 255}, {"inner_size", 9 + offsetBytes, 0, int64(width)},
	} {
		n, err := ops.Int(t, args[2+i])
		if err != nil {
			return object.Nothing, err
		}
		if int64(n) < field.least || int64(n) > field.most {
			return object.Nothing, t.ValueError("%s must be between %d and %d", field.name, field.least, field.most)
		}
		for at := field.at; n > 0; at, n = at+1, n>>8 {
			block[at] = byte(n)
		}
	}
	var texts [3]string
	for i, name := range [...]string{"key", "salt", "person"} {
		data, ok := args[9+i].AsBytes()
		if !ok {
			return object.Nothing, t.TypeError("a bytes-like object is required, not '%s'", args[9+i].TypeName())
		}
		if most := [...]int{width, width / 4, width / 4}[i]; len(data) > most {
			return object.Nothing, t.ValueError("maximum %s length is %d bytes", name, most)
		}
		texts[i] = string(data)
	}
	block[1] = byte(len(texts[0]))
	copy(block[width/2:], texts[1])
	copy(block[width/4*3:], texts[2])
	lastNode, err := ops.Truth(t, args[12])
	if err != nil {
		return object.Nothing, err
	}
	cls := args[0].Class()
	d, err := newDigest(t, cls, cls.Name, newBlake2[W](block, texts[0], lastNode), args[1])
	return d.Value(), err
}

// Copied implements object.Copied.
func (d *digest) Copied(c *object.Copier) {
	if d.state == nil {
		return
	}
	twin, err := clone(d.state)
	if d.state = twin; err != nil {
		c.Refuse("")
	}
}
