package syntax

type tokenKind uint8

const (
	tEOF   tokenKind = iota
	tError           // the lexer's err says why; nothing follows
	tNewline
	tIndent
	tDedent

	// These can only start an operand, so none may follow one.
	tName
	tNumber
	tString
	tFormatStart // the prefix and quote of an f-string or t-string
	tTrue
	tFalse
	tNone
	tEllipsis
	tLambda
	tAwait
	tTilde
	tLBrace
	tNot // but for "not in"

	// These start an operand or continue one.
	tLParen
	tLBracket
	tPlus
	tMinus

	tStar
	tAt
	tSlash
	tPercent
	tPower
	tLShift
	tRShift
	tPipe
	tCaret
	tAmpersand
	tFloorDiv

	tEq
	tNotEq
	tLt
	tLtE
	tGt
	tGtE
	tIs
	tIn
	tAnd
	tOr

	tFormatText
	tFormatEnd
	tRParen
	tRBracket
	tRBrace
	tComma
	tColon
	tSemicolon
	tDot
	tAssign
	tAugAssign
	tWalrus
	tArrow
	tBang
	tUnknown // $, ? or `

	tAs
	tAssert
	tAsync
	tBreak
	tClass
	tContinue
	tDef
	tDel
	tElif
	tElse
	tExcept
	tFinally
	tFor
	tFrom
	tGlobal
	tIf
	tImport
	tNonlocal
	tPass
	tRaise
	tReturn
	tTry
	tWhile
	tWith
	tYield
)

type token struct {
	Span
	start, end int32 // byte offsets
	kind       tokenKind
	op         Operator // of tPlus to tFloorDiv, and of tAugAssign
	nonASCII   bool     // of tName
	level      uint8    // how many brackets are open after it
}

func (k tokenKind) startsExpression() bool     { return tName <= k && k <= tMinus }
func (k tokenKind) startsStarExpression() bool { return tName <= k && k <= tStar }
func (k tokenKind) onlyStartsOperand() bool    { return tName <= k && k <= tNot }

func wordKind(word string) tokenKind {
	switch word {
	case "False":
		return tFalse
	case "None":
		return tNone
	case "True":
		return tTrue
	case "and":
		return tAnd
	case "as":
		return tAs
	case "assert":
		return tAssert
	case "async":
		return tAsync
	case "await":
		return tAwait
	case "break":
		return tBreak
	case "class":
		return tClass
	case "continue":
		return tContinue
	case "def":
		return tDef
	case "del":
		return tDel
	case "elif":
		return tElif
	case "else":
		return tElse
	case "except":
		return tExcept
	case "finally":
		return tFinally
	case "for":
		return tFor
	case "from":
		return tFrom
	case "global":
		return tGlobal
	case "if":
		return tIf
	case "import":
		return tImport
	case "in":
		return tIn
	case "is":
		return tIs
	case "lambda":
		return tLambda
	case "nonlocal":
		return tNonlocal
	case "not":
		return tNot
	case "or":
		return tOr
	case "pass":
		return tPass
	case "raise":
		return tRaise
	case "return":
		return tReturn
	case "try":
		return tTry
	case "while":
		return tWhile
	case "with":
		return tWith
	case "yield":
		return tYield
	}
	return tName
}

// A precedence orders the forms of expression from loosest to tightest.
type precedence uint8

const (
	precTuple precedence = iota
	precYield
	precTest // lambda and if-else
	precOr
	precAnd
	precNot
	precCompare
	precBitOr
	precBitXor
	precBitAnd
	precShift
	precSum
	precTerm
	precUnary
	precPower
	precAwait
	precAtom
)

// infixPrecedence is zero for a token that is no infix operator.
var infixPrecedence = [256]precedence{
	tOr: precOr, tAnd: precAnd,
	tEq: precCompare, tNotEq: precCompare, tLt: precCompare, tLtE: precCompare, tGt: precCompare,
	tGtE: precCompare, tIs: precCompare, tIn: precCompare, tNot: precCompare,
	tPipe: precBitOr, tCaret: precBitXor, tAmpersand: precBitAnd, tLShift: precShift, tRShift: precShift,
	tPlus: precSum, tMinus: precSum,
	tStar: precTerm, tAt: precTerm, tSlash: precTerm, tPercent: precTerm, tFloorDiv: precTerm,
	tPower: precPower,
}

var operatorToken = [...]tokenKind{
	Add: tPlus, Sub: tMinus, Mult: tStar, MatMult: tAt, Div: tSlash, Mod: tPercent, Pow: tPower,
	LShift: tLShift, RShift: tRShift, BitOr: tPipe, BitXor: tCaret, BitAnd: tAmpersand, FloorDiv: tFloorDiv,
}
