// Package random implements _random, the generator beneath the module random.
package random

import (
	"cmp"
	"crypto/sha512"
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/number"
)

type (
	value  = object.Value
	thread = object.Thread
)

// Module is _random.
var Module = &def.Module{Name: "_random", Members: func() []def.Member {
	return []def.Member{
		def.Class(generatorType),
		def.Func1("_index(x, /)", ops.Index),
		def.Func1("_entropy(n, /)", entropyBytes),
		def.Func1("_sha512(data, /)", func(t *thread, data []byte) (value, error) {
			sum := sha512.Sum512(data)
			return t.Bytes(string(sum[:])), t.Spend(len(data))
		}),
	}
}}

// freshSeed is the seed of a generator that was given none. The host's own seed has only 64 bits to give.
func freshSeed(t *thread) *big.Int {
	data := make([]byte, 32)
	if t.Host.Seeded() {
		data = data[:8]
	}
	t.Host.Random(host.ForRandom, data)
	slices.Reverse(data) // the stream is little-endian
	return new(big.Int).SetBytes(data)
}

func entropyBytes(t *thread, n int) (value, error) {
	if n < 0 {
		return object.Nothing, t.ValueError("negative argument not allowed")
	}
	if err := t.Reserve(n); err != nil {
		return object.Nothing, err
	}
	data := make([]byte, n)
	t.Host.Random(host.ForRandom, data)
	return t.Bytes(string(data)), t.Spend(n >> 2)
}

type generator struct {
	object.Header
	twister
	// unchosen says that the seed came from the host. A template's twin of such a generator is stale: it takes a seed of
	// its own when it is first used.
	unchosen, stale bool
	// saved is a sample of the last unchosen state that getstate gave. Putting that back chooses nothing either.
	saved stateSample
}

type stateSample [4]uint32

func (tw *twister) sample() stateSample { return stateSample(tw.words[:]) }

var spareGauss = object.SharedStr("gauss_next")

// Copied implements object.Copied.
func (g *generator) Copied(c *object.Copier) {
	if t := c.Thread; t != nil && g.unchosen && !t.Host.ContinuesSeed() {
		g.stale = true
		c.Later(func() {
			if !object.LoadOwn(g.Value(), spareGauss).Absent() { // it was drawn with the template's seed
				object.StoreOwn(t, g.Value(), spareGauss, object.None)
			}
		})
	}
}

// ready comes before each use.
func (g *generator) ready(t *thread) *generator {
	if g.stale {
		g.start(t, freshSeed(t))
	}
	return g
}

var generatorType = object.Declare[generator]("_random.Random", object.ObjectType, object.Subclassable)

func (*generator) Trace(*object.Walker) {}

func (*generator) Members() []def.Member {
	return []def.Member{
		def.Raw("__new__(cls, /, *args, **kwargs)", func(t *thread, args []value, _ []*object.Str) (value, error) {
			g := object.New[generator](t, args[0].Class())
			return g.Value(), seed(t, g, object.None)
		}),
		def.Proc2("__init__(self, n=None, /)", seed),
		def.Proc2("seed(self, n=None, /)", seed),
		def.Func1("random(self, /)", func(t *thread, g *generator) (float64, error) { return g.ready(t).float(), nil }),
		def.Func2("getrandbits(self, k, /)", randomBits),
		def.Func2("_randbelow(self, limit, /)", below),
		def.Func1("getstate(self, /)", getState),
		def.Proc2("setstate(self, state, /)", setState),
	}
}

func seed(t *thread, g *generator, v value) error {
	n, isInt := v.AsBig()
	switch {
	case v.IsNone():
		n = freshSeed(t)
	case !isInt:
		hash, err := t.Hash(v)
		if err != nil {
			return err
		}
		n = new(big.Int).SetUint64(uint64(hash))
	}
	g.unchosen = v.IsNone()
	g.start(t, n)
	return t.Spend(0)
}

func (g *generator) start(t *thread, n *big.Int) {
	key := make([]uint32, max((n.BitLen()+31)/32, 1))
	data := n.FillBytes(make([]byte, 4*len(key)))
	for i := range key {
		key[i] = binary.BigEndian.Uint32(data[len(data)-4*(i+1):])
	}
	g.seed(key)
	g.stale = false
	t.Fuel -= stateWords + len(key)
}

func randomBits(t *thread, g *generator, k int) (value, error) {
	g.ready(t)
	switch {
	case k < 0:
		return object.Nothing, t.ValueError("Cannot convert negative int")
	case k == 0:
		return object.Int(0), nil
	case k < 64:
		return object.Int64(int64(g.bits(k))), nil
	}
	if err := t.Reserve(k / 4); err != nil {
		return object.Nothing, err
	}
	data := make([]byte, (k+31)/32*4)
	for end := len(data); end > 0; end, k = end-4, k-32 {
		binary.BigEndian.PutUint32(data[end-4:], uint32(g.bits(min(k, 32))))
		if err := t.Spend(1); err != nil {
			return object.Nothing, err
		}
	}
	return t.BigInt(new(big.Int).SetBytes(data)), nil
}

// below draws as many bits as limit has until they make a smaller number. A script can set a state
// from which they never do, so each try is a step.
func below(t *thread, g *generator, limit value) (value, error) {
	g.ready(t)
	if n := limit.Int(); limit.IsInt() && n > 0 {
		for {
			if drawn := int64(g.bits(bits.Len64(uint64(n)))); drawn < n {
				return object.Int64(drawn), nil
			}
			if err := t.Spend(1); err != nil {
				return object.Nothing, err
			}
		}
	}
	n, ok := limit.AsBig()
	if !ok || n.Sign() <= 0 {
		return object.Nothing, t.ValueError("the limit must be a positive integer")
	}
	for {
		drawn, err := randomBits(t, g, n.BitLen())
		if err = cmp.Or(err, t.Spend(1)); err != nil || number.Big(drawn).Cmp(n) < 0 {
			return drawn, err
		}
	}
}

func getState(t *thread, g *generator) (*object.Tuple, error) {
	if g.ready(t).unchosen {
		g.saved = g.sample()
	}
	state := t.NewTuple(stateWords + 1)
	for i, w := range g.words {
		state.Items[i] = object.Int64(int64(w))
	}
	state.Items[stateWords] = object.Int(g.next)
	return state, nil
}

func setState(t *thread, g *generator, v value) error {
	state, ok := object.As[object.Tuple](v)
	if !ok {
		return t.TypeError("state vector must be a tuple")
	}
	if len(state.Items) != stateWords+1 {
		return t.ValueError("state vector is the wrong size")
	}
	var loaded twister
	for i, item := range state.Items {
		switch n, err := ops.Int(t, item); {
		case err != nil:
			return err
		case n < 0 || i == stateWords && n > stateWords:
			return t.ValueError("invalid state")
		case i == stateWords:
			loaded.next = n
		default:
			loaded.words[i] = uint32(n)
		}
	}
	g.twister, g.unchosen, g.stale = loaded, g.saved != stateSample{} && g.saved == loaded.sample(), false
	return nil
}
