// Package pickle is _pickle: the writer and the reader of pickles, in protocols 0 to 5.
//
// A pickle is a program for a stack machine. The writer (save.go, reduce.go) recurses over the data and
// so counts depth; the reader (load.go, build.go) is a loop. The writer chooses the opcodes that CPython
// does, so equal data that shares the same objects gives the same bytes.
package pickle

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/transcode"
)

type (
	value  = object.Value
	thread = object.Thread
)

// Module is _pickle.
var Module = &def.Module{Name: "_pickle", Members: members}

var (
	pickleError     = object.DeclareSubtype("_pickle.PickleError", object.ExceptionType, object.Subclassable)
	picklingError   = object.DeclareSubtype("_pickle.PicklingError", pickleError, object.Subclassable)
	unpicklingError = object.DeclareSubtype("_pickle.UnpicklingError", pickleError, object.Subclassable)
)

const (
	highestProtocol = 5
	loadOptions     = "*, fix_imports=True, encoding='ASCII', errors='strict', buffers=None)"
	dumpOptions     = "protocol=None, *, fix_imports=True, buffer_callback=None)"
)

// The names that are looked up for every instance.
var (
	reduceExName, nameName          = object.SharedStr("__reduce_ex__"), object.SharedStr("__name__")
	newName, setStateName, dictName = object.SharedStr("__new__"), object.SharedStr("__setstate__"), object.SharedStr("__dict__")
)

func members() []def.Member {
	return []def.Member{
		def.Class(pickleError), def.Class(picklingError), def.Class(unpicklingError),
		def.Class(picklerType), def.Class(unpicklerType), def.Class(bufferType),
		def.Func5("dump(obj, file, "+dumpOptions, dump),
		def.Func4("dumps(obj, "+dumpOptions, func(t *thread, obj, protocol value, fixImports bool, onBuffer value) (value, error) {
			p := object.New[pickler](t, picklerType)
			if err := p.configure(t, protocol, fixImports, onBuffer); err != nil {
				return object.Nothing, err
			}
			return p.pickle(t, obj, object.Nothing, object.Nothing, object.Nothing)
		}),
		def.Func5("load(file, "+loadOptions, func(t *thread, file value, fixImports bool, encoding, errors string, buffers value) (value, error) {
			u := object.New[unpickler](t, unpicklerType)
			defer t.Release(t.Hold(u.Value()))
			if _, err := initUnpickler(t, u, file, fixImports, encoding, errors, buffers); err != nil {
				return object.Nothing, err
			}
			return u.load(t)
		}),
		def.Func5("loads(data, /, "+loadOptions, func(t *thread, data value, fixImports bool, encoding, errors string, buffers value) (value, error) {
			u := object.New[unpickler](t, unpicklerType)
			defer t.Release(t.Hold(u.Value()))
			data, err := exactBytes(t, data)
			if err == nil {
				u.input.fill(data)
				err = u.configure(t, fixImports, encoding, errors, buffers)
			}
			if err != nil {
				return object.Nothing, err
			}
			return u.load(t)
		}),
	}
}

func dump(t *thread, obj, file, protocol value, fixImports bool, onBuffer value) (value, error) {
	p := object.New[pickler](t, picklerType)
	if _, err := initPickler(t, p, file, protocol, fixImports, onBuffer); err != nil {
		return object.Nothing, err
	}
	return p.pickle(t, obj, p.write, object.Nothing, object.Nothing)
}

// exactBytes returns a bytes-like object as bytes, which no callback can change.
func exactBytes(t *thread, data value) (value, error) {
	if data.Kind() == object.KindBytes {
		return data, nil
	}
	if _, ok := data.AsBytes(); !ok {
		return object.Nothing, t.TypeError("a bytes-like object is required, not '%s'", data.TypeName())
	}
	s, err := transcode.Snapshot(t, data)
	return t.Bytes(s), err
}

func lookup(t *thread, v value, name string) (value, error) {
	return ops.LookupAttr(t, v, t.Intern(name))
}

// typeName is the full name of v's class.
func typeName(t *thread, v value) string { return ops.QualifiedName(t, v.Type()) }

// The opcodes.
const (
	opMark           = '('
	opStop           = '.'
	opPop            = '0'
	opPopMark        = '1'
	opDup            = '2'
	opFloat          = 'F'
	opInt            = 'I'
	opBinInt         = 'J'
	opBinInt1        = 'K'
	opLong           = 'L'
	opBinInt2        = 'M'
	opNone           = 'N'
	opPersID         = 'P'
	opBinPersID      = 'Q'
	opReduce         = 'R'
	opString         = 'S'
	opBinString      = 'T'
	opShortBinString = 'U'
	opUnicode        = 'V'
	opBinUnicode     = 'X'
	opAppend         = 'a'
	opBuild          = 'b'
	opGlobal         = 'c'
	opDict           = 'd'
	opEmptyDict      = '}'
	opAppends        = 'e'
	opGet            = 'g'
	opBinGet         = 'h'
	opInst           = 'i'
	opLongBinGet     = 'j'
	opList           = 'l'
	opEmptyList      = ']'
	opObj            = 'o'
	opPut            = 'p'
	opBinPut         = 'q'
	opLongBinPut     = 'r'
	opSetItem        = 's'
	opTuple          = 't'
	opEmptyTuple     = ')'
	opSetItems       = 'u'
	opBinFloat       = 'G'
	opBinBytes       = 'B'
	opShortBinBytes  = 'C'
)

// The opcodes that protocols 2, 4 and 5 added.
const (
	opProto = 0x80 + iota
	opNewObj
	opExt1
	opExt2
	opExt4
	opTuple1
	opTuple2
	opTuple3
	opNewTrue
	opNewFalse
	opLong1
	opLong4
	opShortBinUnicode
	opBinUnicode8
	opBinBytes8
	opEmptySet
	opAddItems
	opFrozenSet
	opNewObjEx
	opStackGlobal
	opMemoize
	opFrame
	opByteArray8
	opNextBuffer
	opReadOnlyBuffer
)
