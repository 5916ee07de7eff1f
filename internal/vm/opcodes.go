package vm

// opcode is the form of an instr. The order of opcodes means nothing: all that relates them is in the table.
type opcode uint8

// Unless a comment says otherwise, an opcode has the operands of the bytecode that it is named after.
// The suffixes K and KR mean that the right or the left operand is k. The comments name instr's fields.
const (
	opGeneric   opcode = iota // no quick form: see generic
	opFirstRun                // generic, and then its cold form: code that runs once is not worth a cache
	opHooked                  // runs its site's hooks, and then its site's form
	opMonitored               // generic, after telling the Monitor
	opExit                    // ends the innermost run
	opResume                  // stands in for any instr of a frame that is waiting in machine code
	opReload                  // what a hook gives once the current frame may have changed
	opSendOn                  // hands what a generator was sent to its delegate
	opRelay                   // goes on with a suspension that machine code began

	opMove
	opConst
	opMove2
	opMoveConst
	opMoveCall
	opMove2Call
	opClear
	opCheckBound
	opMakeCell
	opLoadCell
	opStoreCell
	opLoadCapture // b is the capture's offset in the function
	opLoadCaptureMove
	opLoadShared
	opStoreShared
	opLoadName   // from a namespace that is not cached
	opFindGlobal // cold
	opLoadGlobal // from value
	opLoadGlobalMove
	opSetGlobal   // cold
	opStoreGlobal // to value

	opAdd
	opAddK
	opAddKR
	opAddInt    // c is the int k, negated for a subtraction
	opBump      // opAddInt with a the same as b, so that only its word changes
	opAddTo     // likewise for opAdd
	opAddShared // LoadShared, an addition to it and StoreShared; c is the distance to what follows
	opSubShared
	opBumpShared // likewise, of the int k
	opSub
	opSubK
	opSubKR
	opMul
	opMulK
	opMulKR
	opDiv
	opDivK
	opDivKR
	opFloorDiv
	opFloorDivK
	opMod
	opModK
	opAnd
	opAndK
	opOr
	opXor
	opShiftLeft
	opShiftRight
	opPow
	opBinary // any other operator
	opNegate // or invert
	opNot
	opIs      // jumpIf is the result for the same object
	opCompare // variant has bit 0, 1 or 2 set if it holds of ints that are less, equal or greater
	opWithin  // b is in c, or is not

	opJump
	opLoop
	opJumpTruth
	opJumpUnbound
	opJumpIs
	opJumpIsK
	opJumpLt // a < b; the operands of > are exchanged
	opJumpLtK
	opJumpLtKR
	opJumpLe
	opJumpLeK
	opJumpLeKR
	opJumpEq
	opJumpEqK
	opJumpWithin  // a is in b
	opJumpBuiltin // k is the builtin that passed the guard last

	opGetIter
	opGetIterJump
	opForNext
	opUnpack2
	opUnpack
	opLoadItem
	opLoadItemK
	opLoadAnyItem // with its operands where the bytecode has them
	opStoreItem
	opStoreAnyItem // likewise
	opListAppend
	opSetAdd
	opDictSet
	opBuildTuple
	opBuildTupleReturn
	opBuildKey // a tuple that what follows may only look up; k is the method that it is for, if any
	opBuildList
	opLoadSlice
	opBuildSlice // and the subscript after it
	opFormat     // by the site's field
	opConcat     // of the site's parts
	opSumStep
	opSumEnd

	opLoadAttr       // cold, as are opLoadMethod, opLoadSpecial and opStoreAttr: it goes by the site's cases
	opLoadSlot       // slot c, for shape or the site's altShape
	opLoadEntry      // entry c of the real __dict__, for shape
	opLoadCached     // value, for the class or module k
	opLoadClassValue // value, for shape
	opLoadProperty   // the property at value, for shape
	opLoadField      // item c, for a named tuple of class k
	opLoadMethod
	opLoadSpecial
	opLoadShapeMethod  // k, for shape or the site's altShape
	opLoadCachedMethod // as opLoadCached
	opLoadTypeMethod   // value, for an object of class k that has no attributes of its own
	opLoadConstMethod  // value, of the constant
	opStoreAttr
	opStoreSlot  // slot c, for shape or the site's altShape
	opStoreEntry // as opLoadEntry
	opAddSlot    // slot c, which takes shape to the site's altShape

	opMakeFunction // c is the register of its host cell, or noHostCell
	opLendFunction
	opLend // k is a builtin that is known to keep nothing
	opCall // without keywords
	opCallMethod
	opCallKeywords
	opCallException // of the native exception class k, which only keeps its arguments
	opCallSpread
	opCallForward
	opCallNative // of the Builtin k, as are the calls down to opCallSend
	opCallLen
	opCallAbs
	opCallSqrt
	opCallIsInstance
	opCallGetAttr
	opCallHasAttr
	opCallMin
	opCallMax
	opCallAppend
	opCallGet
	opCallNext
	opCallSend
	opCallRange   // that feeds a loop
	opCallNew     // of the native type k, which has nothing to initialise; value is its __new__
	opCallConvert // int, float, bool or type, of one argument
	opCallClass   // of the class k; value is its __init__
	opSuperMethod // CallSuper and LoadMethod, by the site's cases
	opReturn
	opReturnK
	opReturnShared // LoadShared and Return
	opStart
	opYield // c is its state
	opYieldFrom

	numOpcodes
)

// operandSet has a bit for each of the operands A, B and C that is a constant.
type operandSet uint8

const (
	constA operandSet = 1 << iota
	constB
	constC
	// anyConstant is for a form that reads its operands from the bytecode, and so can have several.
	anyConstant
)

// opcodeInfo is what the linker knows of an opcode. An opcode that is absent is opGeneric.
type opcodeInfo struct {
	name        string
	takes       operandSet // the operands of which one may be a constant
	right, left opcode     // the forms for a constant as the last operand that is read, and as the one before
	inPlace     opcode     // the form for a result that replaces the left operand
	// A superinstruction does the work of the form first and of what follows it. With second set, the
	// linker makes it of any such pair; the others have their conditions in fuse.
	first, second opcode
}

func (op opcode) String() string { return opcodes[op].name }

var opcodes = [numOpcodes]opcodeInfo{
	opGeneric:   {name: "generic", takes: anyConstant},
	opFirstRun:  {name: "first_run"},
	opHooked:    {name: "hooked"},
	opMonitored: {name: "monitored"},
	opExit:      {name: "exit"},
	opResume:    {name: "resume"},
	opReload:    {name: "reload"},
	opSendOn:    {name: "send_on"},
	opRelay:     {name: "relay"},

	opMove:            {name: "move", right: opConst},
	opConst:           {name: "const"},
	opMove2:           {name: "move2", first: opMove, second: opMove},
	opMoveConst:       {name: "move_const", first: opMove, second: opConst},
	opMoveCall:        {name: "move_call", first: opMove, second: opCall},
	opMove2Call:       {name: "move2_call", first: opMove},
	opClear:           {name: "clear"},
	opCheckBound:      {name: "check_bound"},
	opMakeCell:        {name: "make_cell"},
	opLoadCell:        {name: "load_cell"},
	opStoreCell:       {name: "store_cell", takes: constB},
	opLoadCapture:     {name: "load_capture"},
	opLoadCaptureMove: {name: "load_capture_move", first: opLoadCapture, second: opMove},
	opLoadShared:      {name: "load_shared"},
	opStoreShared:     {name: "store_shared", takes: constB},
	opLoadName:        {name: "load_name"},
	opFindGlobal:      {name: "find_global"},
	opLoadGlobal:      {name: "load_global"},
	opLoadGlobalMove:  {name: "load_global_move", first: opLoadGlobal},
	opSetGlobal:       {name: "set_global", takes: constB},
	opStoreGlobal:     {name: "store_global"},

	opAdd:        {name: "add", right: opAddK, left: opAddKR, inPlace: opAddTo},
	opAddK:       {name: "add_k"},
	opAddKR:      {name: "add_kr"},
	opAddInt:     {name: "add_int", inPlace: opBump},
	opBump:       {name: "bump"},
	opAddTo:      {name: "add_to"},
	opAddShared:  {name: "add_shared", first: opLoadShared},
	opSubShared:  {name: "sub_shared", first: opLoadShared},
	opBumpShared: {name: "bump_shared", first: opLoadShared},
	opSub:        {name: "sub", right: opSubK, left: opSubKR},
	opSubK:       {name: "sub_k"},
	opSubKR:      {name: "sub_kr"},
	opMul:        {name: "mul", right: opMulK, left: opMulKR},
	opMulK:       {name: "mul_k"},
	opMulKR:      {name: "mul_kr"},
	opDiv:        {name: "div", right: opDivK, left: opDivKR},
	opDivK:       {name: "div_k"},
	opDivKR:      {name: "div_kr"},
	opFloorDiv:   {name: "floor_div", right: opFloorDivK},
	opFloorDivK:  {name: "floor_div_k"},
	opMod:        {name: "mod", right: opModK},
	opModK:       {name: "mod_k"},
	opAnd:        {name: "and", right: opAndK},
	opAndK:       {name: "and_k"},
	opOr:         {name: "or", takes: constB | constC},
	opXor:        {name: "xor", takes: constB | constC},
	opShiftLeft:  {name: "shift_left", takes: constB | constC},
	opShiftRight: {name: "shift_right", takes: constB | constC},
	opPow:        {name: "pow", takes: constB | constC},
	opBinary:     {name: "binary", takes: constB | constC},
	opNegate:     {name: "negate"},
	opNot:        {name: "not"},
	opIs:         {name: "is", takes: constC},
	opCompare:    {name: "compare", takes: constB | constC},
	opWithin:     {name: "within", takes: constB | constC},

	opJump:        {name: "jump"},
	opLoop:        {name: "loop"},
	opJumpTruth:   {name: "jump_truth"},
	opJumpUnbound: {name: "jump_unbound"},
	opJumpIs:      {name: "jump_is", right: opJumpIsK},
	opJumpIsK:     {name: "jump_is_k"},
	opJumpLt:      {name: "jump_lt", right: opJumpLtK, left: opJumpLtKR},
	opJumpLtK:     {name: "jump_lt_k"},
	opJumpLtKR:    {name: "jump_lt_kr"},
	opJumpLe:      {name: "jump_le", right: opJumpLeK, left: opJumpLeKR},
	opJumpLeK:     {name: "jump_le_k"},
	opJumpLeKR:    {name: "jump_le_kr"},
	opJumpEq:      {name: "jump_eq", right: opJumpEqK},
	opJumpEqK:     {name: "jump_eq_k"},
	opJumpWithin:  {name: "jump_within", takes: constA | constB},
	opJumpBuiltin: {name: "jump_builtin"},

	opGetIter:          {name: "get_iter", takes: constB},
	opGetIterJump:      {name: "get_iter_jump", first: opGetIter, second: opJump},
	opForNext:          {name: "for_next"},
	opUnpack2:          {name: "unpack2"},
	opUnpack:           {name: "unpack"},
	opLoadItem:         {name: "load_item", right: opLoadItemK},
	opLoadItemK:        {name: "load_item_k"},
	opLoadAnyItem:      {name: "load_any_item", takes: anyConstant},
	opStoreItem:        {name: "store_item", takes: constB | constC},
	opStoreAnyItem:     {name: "store_any_item", takes: anyConstant},
	opListAppend:       {name: "list_append", takes: constB},
	opSetAdd:           {name: "set_add", takes: constB},
	opDictSet:          {name: "dict_set", takes: constB | constC},
	opBuildTuple:       {name: "build_tuple"},
	opBuildTupleReturn: {name: "build_tuple_return", first: opBuildTuple},
	opBuildKey:         {name: "build_key", first: opBuildTuple},
	opBuildList:        {name: "build_list"},
	opLoadSlice:        {name: "load_slice", takes: anyConstant},
	opBuildSlice:       {name: "build_slice", takes: anyConstant},
	opFormat:           {name: "format"},
	opConcat:           {name: "concat"},
	opSumStep:          {name: "sum_step"},
	opSumEnd:           {name: "sum_end"},

	opLoadAttr:         {name: "load_attr"},
	opLoadSlot:         {name: "load_slot"},
	opLoadEntry:        {name: "load_entry"},
	opLoadCached:       {name: "load_cached"},
	opLoadClassValue:   {name: "load_class_value"},
	opLoadProperty:     {name: "load_property"},
	opLoadField:        {name: "load_field"},
	opLoadMethod:       {name: "load_method", takes: constB},
	opLoadSpecial:      {name: "load_special"},
	opLoadShapeMethod:  {name: "load_shape_method"},
	opLoadCachedMethod: {name: "load_cached_method"},
	opLoadTypeMethod:   {name: "load_type_method"},
	opLoadConstMethod:  {name: "load_const_method"},
	opStoreAttr:        {name: "store_attr", takes: constB},
	opStoreSlot:        {name: "store_slot"},
	opStoreEntry:       {name: "store_entry"},
	opAddSlot:          {name: "add_slot"},

	opMakeFunction:   {name: "make_function"},
	opLendFunction:   {name: "lend_function"},
	opLend:           {name: "lend"},
	opCall:           {name: "call"},
	opCallMethod:     {name: "call_method"},
	opCallException:  {name: "call_exception"},
	opCallKeywords:   {name: "call_keywords"},
	opCallSpread:     {name: "call_spread"},
	opCallForward:    {name: "call_forward"},
	opCallNative:     {name: "call_native"},
	opCallLen:        {name: "call_len"},
	opCallAbs:        {name: "call_abs"},
	opCallSqrt:       {name: "call_sqrt"},
	opCallIsInstance: {name: "call_is_instance"},
	opCallGetAttr:    {name: "call_get_attr"},
	opCallHasAttr:    {name: "call_has_attr"},
	opCallMin:        {name: "call_min"},
	opCallMax:        {name: "call_max"},
	opCallAppend:     {name: "call_append"},
	opCallGet:        {name: "call_get"},
	opCallNext:       {name: "call_next"},
	opCallSend:       {name: "call_send"},
	opCallRange:      {name: "call_range"},
	opCallNew:        {name: "call_new"},
	opCallConvert:    {name: "call_convert"},
	opCallClass:      {name: "call_class"},
	opSuperMethod:    {name: "super_method"},
	opReturn:         {name: "return", right: opReturnK},
	opReturnK:        {name: "return_k"},
	opReturnShared:   {name: "return_shared", first: opLoadShared},
	opStart:          {name: "start"},
	opYield:          {name: "yield", takes: constB},
	opYieldFrom:      {name: "yield_from"},
}
