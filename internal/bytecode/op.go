package bytecode

// Instr is one instruction. The table gives the meaning of each operand.
type Instr struct {
	Op         Op
	X          uint8
	A, B, C, D int32
}

// K makes the operand for constant i, where an operand is of the kind In.
func K(i int) int32 { return ^int32(i) }

// IsConst reports whether an operand of the kind In is a constant; its index is then ^operand.
func IsConst(operand int32) bool { return operand < 0 }

// Op is an opcode.
type Op uint8

// In these comments a letter is a register, or a constant if its kind is In. "A..+n" is n registers.
const (
	Move          Op = iota // A = B
	Clear                   // A = nothing
	CheckBound              // UnboundLocalError for name B if A holds nothing; X=1: the NameError of a free variable
	JumpIfUnbound           // go to D if A holds nothing

	MakeCell     // A = a new cell; X=1: holding what A held, else empty
	MakeHostCell // as MakeCell, in one allocation with the function of Closures[B], which is made at most once from it
	LoadCell     // A = contents of cell B; UnboundLocalError for name C if empty; X=1: the NameError of a free variable
	StoreCell    // contents of cell A = B
	DeleteCell   // empty cell A; error for name B if it is empty; X as LoadCell
	LoadCapture  // A = capture B as it is: the value, or the cell
	LoadShared   // A = contents of the cell in capture B
	StoreShared  // contents of the cell in capture A = B

	LoadGlobal   // A = global or builtin name B; X=1: a global statement names it
	StoreGlobal  // global name A = B
	DeleteGlobal // del global name A
	LoadName     // A = name B from mapping C, else as LoadGlobal
	StoreName    // mapping C[name A] = B
	DeleteName   // del mapping C[name A]
	JumpIfNamed  // if mapping C has name B: A = its value and go to D

	LoadAttr   // A = B.name C
	StoreAttr  // A.name C = B
	DeleteAttr // del A.name C
	LoadMethod // A..+2 = B.name C, as the pair that CallMethod takes
	// LoadSpecial is LoadMethod for the context-manager method X of B's type, with its TypeError.
	LoadSpecial
	LoadItem   // A = B[C]
	StoreItem  // A[B] = C
	DeleteItem // del A[B]
	LoadSlice  // A = B[C:D]

	Binary  // A = B op C, for the Operator X
	InPlace // A = B op= C
	Unary   // A = op B, for the UnaryOperator X
	Compare // A = B op C, for the Comparison X

	Jump          // go to D
	Loop          // go back to D
	JumpIfTrue    // go to D if A is true
	JumpIfFalse   // go to D if A is false
	JumpIfCompare // go to D if A op B is true, for the Comparison X
	JumpUnless    // go to D if A op B is false

	// GetIter makes A a cursor over B: an iterator that may be unboxed. Only Move, ForNext
	// and the call that starts a generator expression may read a cursor.
	GetIter
	ForNext    // advance cursor A; with an item, B = item and go back to D; at the end fall through
	Unpack     // A..+C = the items of B, first item first
	UnpackStar // A..+C = the items of B, with a list for the starred target at position D

	BuildTuple // A = tuple of B..+C
	BuildList  // A = list of B..+C
	BuildSet   // A = set of B..+C
	BuildDict  // A = dict of B..+C: key, value, key, value
	BuildSlice // A = slice(B, C, D)
	ListAppend // list A gains B
	SetAdd     // set A gains B
	DictSet    // dict A[B] = C
	Format     // A = format(B, C), C being None for no spec, after the conversion X: 0, 's', 'r' or 'a'
	Concat     // A = the strs B..+C joined

	MakeFunction // A = the function of Closures[B], on the heap
	// LendFunction is MakeFunction from a pool. The function is recycled when this frame ends or
	// suspends, or when this Closure is made again in the frame, unless something promoted it.
	LendFunction
	SetFuncAttr // FuncAttr X of the new function A = B
	// Lend stands just before a call with base B (X=1: a CallMethod), once for each argument that may
	// be a lent function. If A is one and the callee does not promise only to call its positional
	// argument C (from 0, not counting the method pair; or, if C < 0, keyword name D), it is promoted.
	// Promotion keeps every function lent so far, and all that their makers go on to lend.
	Lend
	Promote // promote unconditionally, as if A had been handed to a callee that keeps it

	// The calls. D is an index in Keywords, naming the last of the C arguments, or None. X is CallFlags.
	Call       // A = B(B+1..+C)
	CallMethod // A = the pair B..+2 called with B+2..+C
	CallSpread // A = B(*B+1, **B+2): B+1 is any iterable, B+2 a dict built for this call, None, or a SoleMapping
	// CallForward is Call with this frame's *args after the C positional arguments (X has ForwardArgs)
	// and its **kwargs after those (ForwardKeywords). It has no keywords of its own.
	CallForward
	CallSuper // A = super(C, D) if B is the builtin super, else B()
	Return    // return A

	Start // the first instruction of a resumable Code: return a generator that holds Suspensions[0]
	Yield // yield B in state C; A = the value sent
	// YieldFrom turns the temporary B into a delegate, as the Delegation X says, and yields all that
	// it yields in state C; A = its result.
	YieldFrom

	Raise         // raise A; X=1: from B
	RaiseHandled  // a bare raise
	Reraise       // let the caught exception A go on, with no new traceback entry
	JumpUnlessExc // go to D unless exception A matches the class or tuple B
	ExcInfo       // A..+3 = type, value and traceback of exception B

	// JumpUnlessBuiltin guards a fused generator expression: go to D unless A is the Consumer X.
	// For ConsumeJoin, A is the first register of a method pair.
	JumpUnlessBuiltin
	SumBegin // A..+2 = the accumulator of sum(), starting from B
	SumStep  // add B to the accumulator A..+2
	SumEnd   // A = the total of the accumulator B..+2

	Intrinsic // A = the IntrinsicID X applied to B..+C; it destroys no register

	NumOps
)

// Kind is how an instruction uses one operand.
type Kind uint8

// The kinds of operand.
const (
	Unused   Kind = iota
	In            // a register that is read, or a constant
	Read          // a register that is read
	Write         // a register that is written
	Update        // a register that is read and written
	OnJump        // a register that is written only when the jump is taken
	ReadRun       // the first of C registers that are read
	WriteRun      // the first of C registers that are written
	Write2        // the first of two registers that are written
	Write3        // the first of three
	Read2         // the first of two registers that are read
	Update2       // the first of two registers that are read and written
	Base          // a call's base: Info.Head+C registers are read, and all from it up destroyed
	Number        // a count or position
	NameIndex
	CaptureIndex
	ClosureIndex // reads the registers that the Closure's sources name
	KeywordsIndex
	StateIndex
	Target
)

// IsRegister reports whether an operand of this kind names a register, unless it is a constant.
func (k Kind) IsRegister() bool { return k >= In && k <= Base }

// Info describes one opcode.
type Info struct {
	Name       string
	A, B, C, D Kind
	Head       int32 // for a Base: the registers before the C arguments
	Ends       bool  // control never falls through
}

// Info returns the opcode's row of the table.
func (op Op) Info() *Info { return &table[op] }

// IsCall reports whether op calls a base register.
func (op Op) IsCall() bool { return table[op].B == Base }

func (op Op) String() string { return table[op].Name }

var table = [NumOps]Info{
	Move:          {Name: "move", A: Write, B: In},
	Clear:         {Name: "clear", A: Write},
	CheckBound:    {Name: "check_bound", A: Read, B: NameIndex},
	JumpIfUnbound: {Name: "jump_if_unbound", A: Read, D: Target},

	MakeCell:     {Name: "make_cell", A: Update}, // A is read only if X=1
	MakeHostCell: {Name: "make_host_cell", A: Update, B: Number},
	LoadCell:     {Name: "load_cell", A: Write, B: Read, C: NameIndex},
	StoreCell:    {Name: "store_cell", A: Read, B: In},
	DeleteCell:   {Name: "delete_cell", A: Read, B: NameIndex},
	LoadCapture:  {Name: "load_capture", A: Write, B: CaptureIndex},
	LoadShared:   {Name: "load_shared", A: Write, B: CaptureIndex},
	StoreShared:  {Name: "store_shared", A: CaptureIndex, B: In},

	LoadGlobal:   {Name: "load_global", A: Write, B: NameIndex},
	StoreGlobal:  {Name: "store_global", A: NameIndex, B: In},
	DeleteGlobal: {Name: "delete_global", A: NameIndex},
	LoadName:     {Name: "load_name", A: Write, B: NameIndex, C: Read},
	StoreName:    {Name: "store_name", A: NameIndex, B: In, C: Read},
	DeleteName:   {Name: "delete_name", A: NameIndex, C: Read},
	JumpIfNamed:  {Name: "jump_if_named", A: OnJump, B: NameIndex, C: Read, D: Target},

	LoadAttr:    {Name: "load_attr", A: Write, B: In, C: NameIndex},
	StoreAttr:   {Name: "store_attr", A: In, B: In, C: NameIndex},
	DeleteAttr:  {Name: "delete_attr", A: In, C: NameIndex},
	LoadMethod:  {Name: "load_method", A: Write2, B: In, C: NameIndex},
	LoadSpecial: {Name: "load_special", A: Write2, B: In},
	LoadItem:    {Name: "load_item", A: Write, B: In, C: In},
	StoreItem:   {Name: "store_item", A: In, B: In, C: In},
	DeleteItem:  {Name: "delete_item", A: In, B: In},
	LoadSlice:   {Name: "load_slice", A: Write, B: In, C: In, D: In},

	Binary:  {Name: "binary", A: Write, B: In, C: In},
	InPlace: {Name: "in_place", A: Write, B: In, C: In},
	Unary:   {Name: "unary", A: Write, B: In},
	Compare: {Name: "compare", A: Write, B: In, C: In},

	Jump:          {Name: "jump", D: Target, Ends: true},
	Loop:          {Name: "loop", D: Target, Ends: true},
	JumpIfTrue:    {Name: "jump_if_true", A: In, D: Target},
	JumpIfFalse:   {Name: "jump_if_false", A: In, D: Target},
	JumpIfCompare: {Name: "jump_if", A: In, B: In, D: Target},
	JumpUnless:    {Name: "jump_unless", A: In, B: In, D: Target},

	GetIter:    {Name: "get_iter", A: Write, B: In},
	ForNext:    {Name: "for_next", A: Update, B: OnJump, D: Target},
	Unpack:     {Name: "unpack", A: WriteRun, B: In, C: Number},
	UnpackStar: {Name: "unpack_star", A: WriteRun, B: In, C: Number, D: Number},

	BuildTuple: {Name: "build_tuple", A: Write, B: ReadRun, C: Number},
	BuildList:  {Name: "build_list", A: Write, B: ReadRun, C: Number},
	BuildSet:   {Name: "build_set", A: Write, B: ReadRun, C: Number},
	BuildDict:  {Name: "build_dict", A: Write, B: ReadRun, C: Number},
	BuildSlice: {Name: "build_slice", A: Write, B: In, C: In, D: In},
	ListAppend: {Name: "list_append", A: Read, B: In},
	SetAdd:     {Name: "set_add", A: Read, B: In},
	DictSet:    {Name: "dict_set", A: Read, B: In, C: In},
	Format:     {Name: "format", A: Write, B: In, C: In},
	Concat:     {Name: "concat", A: Write, B: ReadRun, C: Number},

	MakeFunction: {Name: "make_function", A: Write, B: ClosureIndex},
	LendFunction: {Name: "lend_function", A: Write, B: ClosureIndex},
	SetFuncAttr:  {Name: "set_func_attr", A: Read, B: In},
	Lend:         {Name: "lend", A: Read, B: Read, C: Number, D: Number},
	Promote:      {Name: "promote", A: Read},

	Call:        {Name: "call", A: Write, B: Base, C: Number, D: KeywordsIndex, Head: 1},
	CallMethod:  {Name: "call_method", A: Write, B: Base, C: Number, D: KeywordsIndex, Head: 2},
	CallSpread:  {Name: "call_spread", A: Write, B: Base, Head: 3},
	CallForward: {Name: "call_forward", A: Write, B: Base, C: Number, Head: 1},
	CallSuper:   {Name: "call_super", A: Write, B: Read, C: Read, D: Read},
	Return:      {Name: "return", A: In, Ends: true},

	Start:     {Name: "start"},
	Yield:     {Name: "yield", A: Write, B: In, C: StateIndex},
	YieldFrom: {Name: "yield_from", A: Write, B: Update, C: StateIndex},

	Raise:         {Name: "raise", A: In, B: In, Ends: true}, // B repeats A if X=0
	RaiseHandled:  {Name: "raise_handled", Ends: true},
	Reraise:       {Name: "reraise", A: Read, Ends: true},
	JumpUnlessExc: {Name: "jump_unless_exc", A: Read, B: In, D: Target},
	ExcInfo:       {Name: "exc_info", A: Write3, B: Read},

	JumpUnlessBuiltin: {Name: "jump_unless_builtin", A: Read, D: Target},
	SumBegin:          {Name: "sum_begin", A: Write2, B: In},
	SumStep:           {Name: "sum_step", A: Update2, B: In},
	SumEnd:            {Name: "sum_end", A: Write, B: Read2},

	Intrinsic: {Name: "intrinsic", A: Write, B: ReadRun, C: Number},
}
