package bytecode

// Operator is the X of Binary and InPlace.
type Operator uint8

// The binary operators.
const (
	Add Operator = iota
	Sub
	Mul
	MatMul
	TrueDiv
	FloorDiv
	Mod
	Pow
	LShift
	RShift
	And
	Or
	Xor
	DivMod // never in an instruction; it dispatches as the others do
	NumOperators
)

func (o Operator) String() string {
	return [...]string{"+", "-", "*", "@", "/", "//", "%", "**", "<<", ">>", "&", "|", "^", "divmod()"}[o]
}

// UnaryOperator is the X of Unary.
type UnaryOperator uint8

// The unary operators.
const (
	Neg UnaryOperator = iota
	Pos
	Invert
	Not
)

func (o UnaryOperator) String() string { return [...]string{"-", "+", "~", "not"}[o] }

// Comparison is the X of Compare, JumpIfCompare and JumpUnless.
type Comparison uint8

// The comparisons; the rich ones come first.
const (
	Lt Comparison = iota
	Le
	Eq
	Ne
	Gt
	Ge
	Is
	IsNot
	Within // in
	NotWithin
)

func (c Comparison) String() string {
	return [...]string{"<", "<=", "==", "!=", ">", ">=", "is", "is not", "in", "not in"}[c]
}

// Swapped returns the rich comparison that holds with the operands exchanged.
func (c Comparison) Swapped() Comparison { return [...]Comparison{Gt, Ge, Eq, Ne, Lt, Le}[c] }

// Outcomes has bit 0, 1 or 2 set if a rich comparison is true of a value that is less, equal or greater.
func (c Comparison) Outcomes() uint8 { return [...]uint8{Lt: 1, Le: 3, Eq: 2, Ne: 5, Gt: 4, Ge: 6}[c] }

// Holds reports whether a rich comparison is true of two values whose order is sign: -1, 0 or 1.
func (c Comparison) Holds(sign int) bool { return c.Outcomes()>>(sign+1)&1 != 0 }

// CallFlags are the X of a call.
const (
	// FeedsLoop: the result goes straight to the GetIter of a loop, so a range need not be made.
	FeedsLoop uint8 = 1 << iota
	// FeedsDelegate: it goes straight to a YieldFrom, so a generator need not be.
	FeedsDelegate
	ForwardArgs
	ForwardKeywords
	// SoleMapping: the keywords of a CallSpread are the script's own value after **, not yet checked.
	SoleMapping
)

// The X of LoadSpecial.
const (
	Enter uint8 = iota
	Exit
	AsyncEnter
	AsyncExit
)

// The Delegation, X of YieldFrom. The kinds of await differ in their error messages.
const (
	DelegateIterable uint8 = iota
	DelegateAwait
	DelegateAsyncEnter
	DelegateAsyncExit
	DelegateAsyncNext // B is the async iterator; its __anext__() is called and awaited
)

// The FuncAttr, X of SetFuncAttr.
const (
	FuncDefaults   uint8 = iota // a tuple
	FuncKwDefaults              // a dict
	FuncAnnotate                // a function
	FuncTypeParams              // a tuple
)

// Consumer is the X of JumpUnlessBuiltin.
type Consumer uint8

// The builtins that a generator expression can be fused into.
const (
	ConsumeSum Consumer = iota
	ConsumeAny
	ConsumeAll
	ConsumeMin
	ConsumeMax
	ConsumeList
	ConsumeTuple
	ConsumeSet
	ConsumeDict
	ConsumeSorted
	ConsumeJoin
	NumConsumers
)

func (c Consumer) String() string {
	return [...]string{"sum", "any", "all", "min", "max", "list", "tuple", "set", "dict", "sorted", "join"}[c]
}

// IntrinsicID is the X of Intrinsic: an operation too rare for an opcode.
type IntrinsicID uint8

// Each comment gives the arguments and the result. With no result stated it is None.
const (
	ListExtend          IntrinsicID = iota // list, iterable
	ListToTuple                            // list: a tuple
	SetUpdate                              // set, iterable
	DictUpdate                             // dict, mapping: {**mapping}
	DictAddPair                            // dict, item, its index: one step of dict(iterable)
	MergeKeywords                          // dict, mapping, callee: f(**mapping), refusing duplicates
	Import                                 // name, fromlist tuple or None, level: as __import__
	ImportFrom                             // module, name: the attribute or submodule
	ImportStar                             // module, namespace mapping
	BuildClass                             // : the builtin __build_class__, called with the body function, name, bases
	AssertionError                         // : the class
	Display                                // value: echo it as the REPL does
	SetupAnnotations                       // namespace mapping: give it an __annotations__ dict if it has none
	NotImplementedError                    // : the class
	AsyncIter                              // value: its __aiter__()
	StopAsyncIteration                     // : the class
	StopToRuntimeError                     // caught exception: itself, or the RuntimeError that replaces a StopIteration
	Length                                 // value: len(value)
	IsSequence                             // subject: whether a sequence pattern applies
	IsMapping                              // subject: whether a mapping pattern applies
	MatchKeys                              // subject, tuple of keys: a tuple of their values, or None
	MatchRest                              // subject, tuple of keys: a dict of the other items
	MatchClass                             // subject, class, count of positionals, tuple of names: a tuple of attributes, or None
	SplitGroup                             // exception or None, class: the tuple (match or None, rest or None), for except*
	MergeGroup                             // original exception, list of what the clauses raised and the rest: an exception or None
	BuildTemplate                          // parts, each a str or (value, expression, conversion or None, spec): a Template
	MakeTypeVar                            // name, and for bound, constraints and default a function or None
	MakeParamSpec                          // name, default function or None
	MakeTypeVarTuple                       // name, default function or None
	MakeTypeAlias                          // name, tuple of type parameters, value function
	GenericBase                            // tuple of type parameters: Generic[...]
	NumIntrinsics
)

func (id IntrinsicID) String() string {
	return [...]string{
		"list_extend", "list_to_tuple", "set_update", "dict_update", "dict_add_pair", "merge_keywords",
		"import", "import_from", "import_star", "build_class", "assertion_error", "display",
		"setup_annotations", "not_implemented_error", "async_iter", "stop_async_iteration",
		"stop_to_runtime_error", "length", "is_sequence", "is_mapping", "match_keys", "match_rest",
		"match_class", "split_group", "merge_group", "build_template", "make_type_var",
		"make_param_spec", "make_type_var_tuple", "make_type_alias", "generic_base",
	}[id]
}
