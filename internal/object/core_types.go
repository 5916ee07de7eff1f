package object

// TypeType and ObjectType are type and object.
var TypeType, ObjectType = bootstrap()

// The types whose storage the VM or ops must know. Packages under types/ Define their members.
var (
	NoneType           = DeclareSubtype("NoneType", ObjectType, 0)
	EllipsisType       = DeclareSubtype("ellipsis", ObjectType, 0)
	NotImplementedType = DeclareSubtype("NotImplementedType", ObjectType, 0)

	IntType     = unboxed(core[BigInt]("int", KindBigInt, Subclassable|MatchSelf))
	BoolType    = DeclareSubtype("bool", IntType, 0)
	FloatType   = unboxed(core[boxedFloat]("float", KindOther, Subclassable|MatchSelf))
	ComplexType = core[Complex]("complex", KindOther, Subclassable)

	StrType       = core[Str]("str", KindStr, Subclassable|MatchSelf)
	BytesType     = core[Bytes]("bytes", KindBytes, Subclassable|MatchSelf)
	ByteArrayType = core[ByteArray]("bytearray", KindOther, Subclassable|MatchSelf)
	TupleType     = core[Tuple]("tuple", KindTuple, Subclassable|MatchSelf|MatchSequence)
	ListType      = core[List]("list", KindList, Subclassable|MatchSelf|MatchSequence)
	DictType      = core[Dict]("dict", KindDict, Subclassable|MatchSelf|MatchMapping)
	SetType       = core[Set]("set", KindSet, Subclassable|MatchSelf)
	FrozenSetType = core[Set]("frozenset", KindFrozenSet, Subclassable|MatchSelf)
	RangeType     = core[Range]("range", KindRange, MatchSequence)
	SliceType     = core[Slice]("slice", KindSlice, 0)

	FunctionType       = core[Function]("function", KindFunction, HasDict)
	CodeType           = core[Code]("code", KindOther, 0)
	CellType           = core[Cell]("cell", KindCell, 0)
	GeneratorType      = core[Generator]("generator", KindGenerator, 0)
	CoroutineType      = core[Generator]("coroutine", KindCoroutine, 0)
	AsyncGeneratorType = core[Generator]("async_generator", KindAsyncGenerator, 0)
	TracebackType      = core[Traceback]("traceback", KindOther, 0)
	FrameType          = core[Frame]("frame", KindOther, 0)
	ModuleType         = core[Module]("module", KindModule, Subclassable|HasDict)

	BuiltinType      = core[Builtin]("builtin_function_or_method", KindBuiltin, 0)
	NativeMethodType = core[Builtin]("method_descriptor", KindNativeMethod, 0)
	// BoundMethodType binds a Python callable, and BoundBuiltinType a native method.
	BoundMethodType  = core[BoundMethod]("method", KindBoundMethod, 0)
	BoundBuiltinType = passingFor(BuiltinType, core[BoundMethod]("builtin_function_or_method", KindBoundMethod, 0))
	GetSetType       = core[GetSet]("getset_descriptor", KindOther, 0)
	SlotType         = core[Slot]("member_descriptor", KindOther, 0)
	PropertyType     = core[Property]("property", KindOther, Subclassable)
	ClassMethodType  = core[ClassMethod]("classmethod", KindOther, Subclassable|HasDict)
	StaticMethodType = core[StaticMethod]("staticmethod", KindOther, Subclassable|HasDict)
	SuperType        = core[Super]("super", KindOther, Subclassable)
)

func bootstrap() (meta, root *Type) {
	meta = &Type{Name: "type", Qualname: "type", Module: "builtins", Flags: Subclassable, instanceKind: KindType}
	root = &Type{Name: "object", Qualname: "object", Module: "builtins", Flags: Subclassable}
	meta.Header = Header{typ: meta, kind: KindType, flags: flagShared}
	root.Header = meta.Header
	meta.layOut((*Type)(nil), (*withSideAttrs[Type])(nil))
	root.layOut((*Instance)(nil), (*withSideAttrs[Instance])(nil))
	root.setMRO([]*Type{root})
	meta.setMRO([]*Type{meta, root})
	root.token, meta.Base, meta.Bases = nil, root, root.MRO
	return meta, root
}

func core[T any, P Traced[T]](name string, kind Kind, flags TypeFlags) *Type {
	return declareCore(name, kind, flags, P(nil), (*withSideAttrs[T])(nil))
}

//go:noinline
func declareCore(name string, kind Kind, flags TypeFlags, sample traceable, withAttrs any) *Type {
	c := declare(name, ObjectType, flags, sample, withAttrs)
	c.instanceKind = kind
	return c
}

// unboxed keeps As from taking a tag for the type's boxed form.
func unboxed(c *Type) *Type {
	c.token = nil
	return c
}

// passingFor makes c a subclass of base although their layouts differ, so base's members must accept both.
func passingFor(base, c *Type) *Type {
	c.Bases = []*Type{base}
	c.setMRO(append([]*Type{c}, base.MRO...))
	return c
}
