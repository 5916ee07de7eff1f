package syntax

import "github.com/coil/coil/internal/algo/slab"

// An Arena holds the commonest nodes of a tree, and the parser's buffers. Reusing one spares Go's allocator
// and collector nearly all the work of parsing. It holds one tree at a time.
type Arena struct {
	names      slab.Slab[Name]
	constants  slab.Slab[Constant]
	attributes slab.Slab[Attribute]
	calls      slab.Slab[Call]
	subscripts slab.Slab[Subscript]
	binOps     slab.Slab[BinOp]
	boolOps    slab.Slab[BoolOp]
	unaryOps   slab.Slab[UnaryOp]
	compares   slab.Slab[Compare]
	tuples     slab.Slab[Tuple]
	lists      slab.Slab[List]
	keywords   slab.Slab[Keyword]
	clauses    slab.Slab[Comprehension]
	args       slab.Slab[Arg]
	signatures slab.Slab[Arguments]
	aliases    slab.Slab[Alias]

	defs      slab.Slab[FunctionDef]
	assigns   slab.Slab[Assign]
	exprStmts slab.Slab[ExprStmt]
	returns   slab.Slab[Return]
	ifs       slab.Slab[If]
	fors      slab.Slab[For]
	raises    slab.Slab[Raise]

	exprLists    slab.Slab[Expr]
	stmtLists    slab.Slab[Stmt]
	argLists     slab.Slab[*Arg]
	keywordLists slab.Slab[*Keyword]
	aliasLists   slab.Slab[*Alias]
	opLists      slab.Slab[CmpOperator]

	tokens []token
	// The parser's stacks start here.
	exprs    [32]Expr
	stmts    [32]Stmt
	indents  [8]indent
	brackets [8]bracket
}

// Reset ends the life of the tree that was parsed in the Arena. Its strings and constants' values stay valid.
func (a *Arena) Reset() {
	for _, s := range [...]interface{ Reset() }{
		&a.names, &a.constants, &a.attributes, &a.calls, &a.subscripts, &a.binOps, &a.boolOps, &a.unaryOps, &a.compares,
		&a.tuples, &a.lists, &a.keywords, &a.clauses, &a.args, &a.signatures, &a.aliases,
		&a.defs, &a.assigns, &a.exprStmts, &a.returns, &a.ifs, &a.fors, &a.raises,
		&a.exprLists, &a.stmtLists, &a.argLists, &a.keywordLists, &a.aliasLists, &a.opLists,
	} {
		s.Reset()
	}
	clear(a.exprs[:])
	clear(a.stmts[:])
}

// popFrom moves the top of a stack into a slice of its own.
func popFrom[T any](lists *slab.Slab[T], stack *[]T, base int) []T {
	if len(*stack) == base {
		return nil
	}
	list := lists.Make(len(*stack) - base)
	for i := range list { // most lists are too short for a call of the runtime to pay
		list[i] = (*stack)[base+i]
	}
	*stack = (*stack)[:base]
	return list
}
