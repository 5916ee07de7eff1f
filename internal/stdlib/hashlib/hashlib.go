// Package hashlib is Python's hashlib.
package hashlib

import (
	"crypto/hmac"
	"crypto/subtle"
	"encoding/binary"
	"hash"
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

type (
	value  = object.Value
	thread = object.Thread
)

// Module is hashlib.
var Module = &def.Module{Name: "hashlib", Members: members, Init: func(t *thread, m *object.Module) error {
	names := t.NewList(len(algorithms))
	for i, name := range algorithms {
		names.Items[i] = t.Str(name)
	}
	for _, attribute := range [...]string{"algorithms_guaranteed", "algorithms_available"} {
		set, err := t.Call(object.SetType.Value(), names.Value())
		if err != nil {
			return err
		}
		m.Dict.SetName(t, attribute, set)
	}
	return nil
}}

func members() []def.Member {
	list := []def.Member{
		def.Class(blake2bType),
		def.Class(blake2sType),
		def.Func4("new(name, data=..., *, usedforsecurity=True, **parameters)", newByName),
		def.Func5("pbkdf2_hmac(hash_name, password, salt, iterations, dklen=None)", pbkdf2),
		def.Func7("scrypt(password, *, salt, n, r, p, maxmem=0, dklen=64)", scrypt),
		def.Func2("file_digest(fileobj, digest, /)", fileDigest),
		def.Func2("_compare_digest(a, b, /)", compareDigest),
	}
	for _, name := range algorithms {
		if !strings.HasPrefix(name, "blake2") {
			list = append(list, def.Func2(name+"(data=..., *, usedforsecurity=True)", func(t *thread, data, _ value) (*digest, error) {
				return newDigest(t, digestType, name, begin(name), data)
			}))
		}
	}
	return list
}

// known returns the algorithm that name spells, as Python or OpenSSL would.
func known(t *thread, name string) (string, error) {
	bare := strings.NewReplacer("-", "", "_", "")
	for _, algorithm := range algorithms {
		if name == algorithm || len(name) < 16 && strings.EqualFold(bare.Replace(name), bare.Replace(algorithm)) {
			return algorithm, nil
		}
	}
	return "", t.ValueError("unsupported hash type %s", name)
}

func newByName(t *thread, name string, data, _ value, parameters *object.Dict) (value, error) {
	name, err := known(t, name)
	if err != nil {
		return object.Nothing, err
	}
	constructor, err := ops.ImportAttr(t, "hashlib", name)
	if err != nil {
		return object.Nothing, err
	}
	if data.IsNothing() {
		return ops.CallKeywords(t, constructor, nil, parameters)
	}
	return ops.CallKeywords(t, constructor, []value{data}, parameters)
}

func fileDigest(t *thread, file, algorithm value) (result value, err error) {
	if name, ok := algorithm.AsString(); ok {
		result, err = newByName(t, name, object.Nothing, object.None, nil)
	} else {
		result, err = t.Call(algorithm)
	}
	defer t.Release(t.Hold(result))
	for err == nil {
		var piece value
		if piece, err = ops.CallMethod(t, file, "read", object.Int(1<<16)); err != nil {
			break
		}
		if data, ok := piece.AsBytes(); !ok {
			return object.Nothing, t.ValueError("'%s' is not a file-like object in binary reading mode.", ops.Describe(t, file))
		} else if len(data) == 0 {
			break
		}
		_, err = ops.CallMethod(t, result, "update", piece)
	}
	return result, err
}

// pbkdf2 is RFC 8018's. Go's own cannot be interrupted.
func pbkdf2(t *thread, name string, password, salt []byte, iterations int, length value) (value, error) {
	name, err := known(t, name)
	if err != nil {
		return object.Nothing, err
	}
	if _, ok := begin(name).(hash.Hash); !ok {
		return object.Nothing, t.ValueError("unsupported hash type %s", name)
	}
	mac := hmac.New(func() hash.Hash { return begin(name).(hash.Hash) }, password)
	size := mac.Size()
	if !length.IsNone() {
		size, err = ops.Int(t, length)
	}
	switch {
	case err != nil:
	case iterations < 1:
		err = t.ValueError("iteration value must be greater than 0.")
	case size < 1:
		err = t.ValueError("key length must be greater than 0.")
	default:
		err = t.Reserve(size)
	}
	var key, link []byte
	for block := uint32(1); len(key) < size && err == nil; block++ {
		link = binary.BigEndian.AppendUint32(append(link[:0], salt...), block)
		sum := make([]byte, mac.Size())
		for i := 0; i < iterations && err == nil; i++ {
			mac.Reset()
			err = absorb(t, mac, link)
			link = mac.Sum(link[:0])
			subtle.XORBytes(sum, sum, link)
		}
		key = append(key, sum...)
	}
	if err != nil {
		return object.Nothing, err
	}
	return t.Bytes(string(key[:size])), nil
}

func compareDigest(t *thread, a, b value) (bool, error) {
	x, xOK := a.AsBytes()
	y, yOK := b.AsBytes()
	if a.IsA(object.StrType) && b.IsA(object.StrType) {
		if !a.Str().IsASCII() || !b.Str().IsASCII() {
			return false, t.TypeError("comparing strings with non-ASCII characters is not supported")
		}
		x, y = []byte(a.Str().String()), []byte(b.Str().String())
	} else if !xOK && !yOK {
		return false, t.TypeError("unsupported operand types(s) or combination of types: '%s' and '%s'", a.TypeName(), b.TypeName())
	} else if !xOK || !yOK {
		if xOK {
			a = b
		}
		return false, t.TypeError("a bytes-like object is required, not '%s'", a.TypeName())
	}
	return subtle.ConstantTimeCompare(x, y) == 1, t.Spend(len(x) / 16)
}
