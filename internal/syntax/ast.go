// Package syntax turns Python 3.14 source into a tree, and a tree back into source.
//
// The nodes mirror those of Python's ast module and are used by pointer, so a node's address
// identifies it. The parser bounds the depth of every tree (see MaxDepth): passes may recurse
// freely. Identifiers are in NFKC form and are not mangled. Strings are UTF-8 in which a lone
// surrogate is its 3-byte form.
package syntax

// A Span is a range of source. Lines count from 1; columns are byte offsets from 0; the end is exclusive.
type Span struct {
	Line, Col, EndLine, EndCol int32
}

// Pos returns the span itself, so that every node that embeds one is a Node.
func (s Span) Pos() Span { return s }

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.Line, s.Col, last.EndLine, last.EndCol} }

// Before reports whether s starts before other.
func (s Span) Before(other Span) bool {
	return s.Line < other.Line || s.Line == other.Line && s.Col < other.Col
}

// A Node is any part of a tree.
type Node interface{ Pos() Span }

// A Stmt is a statement.
type Stmt interface {
	Node
	stmt()
}

// An Expr is an expression.
type Expr interface {
	Node
	expr()
}

// A Pattern is a pattern of a match statement.
type Pattern interface {
	Node
	pattern()
}

// A Mode says what a source text holds, as the third argument of compile() does.
type Mode uint8

// The modes.
const (
	Exec   Mode = iota // statements
	Eval               // one expression
	Single             // one interactive statement
)

// A Module is a parsed source text. In Eval mode its body is one *ExprStmt.
type Module struct {
	Span
	Mode     Mode
	Filename string
	Source   string // decoded, with "\n" line ends; spans refer to this text
	Size     int    // of Source or, if the tree was not parsed, of a source that could give it
	Body     []Stmt
	Comments []Comment
	// Excerpts has the defs that can be parsed again by themselves. It is empty if the text of one could mislead:
	// a name is not spelt as it is meant, or is declared global or nonlocal outside any function.
	Excerpts map[*FunctionDef]Excerpt
	// Built is set if a script made the tree. Its spans are then only labels: they need not be in order, nest or
	// differ, so no decision of the compiler may rest on comparing them.
	Built bool
}

// A Comment runs from its "#", which Text includes, to the end of the line.
type Comment struct {
	Span
	Text string
}

// Statements. A field that the source may leave out is nil or "".
type (
	// FunctionDef is a def or an async def. Its span starts at that keyword, after the decorators.
	FunctionDef struct {
		Span
		Name       string
		Async      bool
		TypeParams []*TypeParam
		Args       *Arguments
		Returns    Expr
		Body       []Stmt
		Decorators []Expr
	}
	ClassDef struct {
		Span
		Name       string
		TypeParams []*TypeParam
		Bases      []Expr
		Keywords   []*Keyword
		Body       []Stmt
		Decorators []Expr
	}
	Return struct {
		Span
		Value Expr
	}
	Delete struct {
		Span
		Targets []Expr
	}
	Assign struct {
		Span
		Targets []Expr
		Value   Expr
	}
	TypeAlias struct {
		Span
		Name       *Name
		TypeParams []*TypeParam
		Value      Expr
	}
	AugAssign struct {
		Span
		Target Expr
		Op     Operator
		Value  Expr
	}
	AnnAssign struct {
		Span
		Target     Expr
		Annotation Expr
		Value      Expr
		Simple     bool // the target is a name without parentheses
	}
	For struct {
		Span
		Async  bool
		Target Expr
		Iter   Expr
		Body   []Stmt
		Else   []Stmt
	}
	While struct {
		Span
		Test Expr
		Body []Stmt
		Else []Stmt
	}
	// If holds an elif as an Else of one *If.
	If struct {
		Span
		Test Expr
		Body []Stmt
		Else []Stmt
	}
	With struct {
		Span
		Async bool
		Items []*WithItem
		Body  []Stmt
	}
	Match struct {
		Span
		Subject Expr
		Cases   []*MatchCase
	}
	Raise struct {
		Span
		Exc   Expr
		Cause Expr
	}
	Try struct {
		Span
		Star     bool // the handlers are except*
		Body     []Stmt
		Handlers []*ExceptHandler
		Else     []Stmt
		Finally  []Stmt
	}
	Assert struct {
		Span
		Test Expr
		Msg  Expr
	}
	Import struct {
		Span
		Names []*Alias
	}
	ImportFrom struct {
		Span
		Module string
		Names  []*Alias // one Alias named "*" for a star import
		Level  int
	}
	Global struct {
		Span
		Names []string
	}
	Nonlocal struct {
		Span
		Names []string
	}
	ExprStmt struct {
		Span
		Value Expr
	}
	Pass     struct{ Span }
	Break    struct{ Span }
	Continue struct{ Span }
)

// Expressions.
type (
	BoolOp struct {
		Span
		Op     BoolOperator
		Values []Expr
	}
	NamedExpr struct {
		Span
		Target *Name
		Value  Expr
	}
	BinOp struct {
		Span
		Left  Expr
		Op    Operator
		Right Expr
	}
	UnaryOp struct {
		Span
		Op      UnaryOperator
		Operand Expr
	}
	Lambda struct {
		Span
		Args *Arguments
		Body Expr
	}
	IfExp struct {
		Span
		Test, Body, Else Expr
	}
	// Dict has a nil key for each **mapping.
	Dict struct {
		Span
		Keys, Values []Expr
	}
	Set struct {
		Span
		Elts []Expr
	}
	ListComp struct {
		Span
		Elt        Expr
		Generators []*Comprehension
	}
	SetComp struct {
		Span
		Elt        Expr
		Generators []*Comprehension
	}
	DictComp struct {
		Span
		Key, Value Expr
		Generators []*Comprehension
	}
	GeneratorExp struct {
		Span
		Elt        Expr
		Generators []*Comprehension
	}
	Await struct {
		Span
		Value Expr
	}
	Yield struct {
		Span
		Value Expr
	}
	YieldFrom struct {
		Span
		Value Expr
	}
	Compare struct {
		Span
		Left        Expr
		Ops         []CmpOperator
		Comparators []Expr
	}
	// Call keeps each *iterable in Args, as a *Starred, and each **mapping in Keywords.
	Call struct {
		Span
		Func     Expr
		Args     []Expr
		Keywords []*Keyword
	}
	// FormattedValue is a replacement field of an f-string, or of any format spec.
	FormattedValue struct {
		Span
		Value      Expr
		Conversion byte // 0, 's', 'r' or 'a'
		FormatSpec *JoinedStr
	}
	// Interpolation is a replacement field of a t-string.
	Interpolation struct {
		Span
		Value      Expr
		Text       string // the source of Value
		Conversion byte   // 0, 's', 'r' or 'a'
		FormatSpec *JoinedStr
	}
	// JoinedStr holds *FormattedValue and non-empty, non-adjacent string *Constant nodes.
	JoinedStr struct {
		Span
		Values []Expr
	}
	// TemplateStr holds *Interpolation and non-empty, non-adjacent string *Constant nodes.
	TemplateStr struct {
		Span
		Values []Expr
	}
	// Constant holds an int64, *big.Int (only past int64), float64, complex128, string, Bytes,
	// bool, None or Ellipsis. Numbers are never negative: -1 is a UnaryOp. A tree that was not
	// parsed may also have a frozenset, as the bytecode holds one.
	Constant struct {
		Span
		Value any
	}
	Attribute struct {
		Span
		Value Expr
		Attr  string
		Ctx   Context
	}
	Subscript struct {
		Span
		Value Expr
		Slice Expr
		Ctx   Context
	}
	Starred struct {
		Span
		Value Expr
		Ctx   Context
	}
	Name struct {
		Span
		ID  string
		Ctx Context
	}
	List struct {
		Span
		Elts []Expr
		Ctx  Context
	}
	Tuple struct {
		Span
		Elts []Expr
		Ctx  Context
	}
	Slice struct {
		Span
		Lower, Upper, Step Expr
	}
)

// The types of the constants that Go has no type for.
type (
	Bytes    string
	None     struct{}
	Ellipsis struct{}
)

// Patterns.
type (
	MatchValue struct {
		Span
		Value Expr
	}
	MatchSingleton struct {
		Span
		Value any // None or a bool
	}
	MatchSequence struct {
		Span
		Patterns []Pattern
	}
	MatchMapping struct {
		Span
		Keys     []Expr
		Patterns []Pattern
		Rest     string
	}
	MatchClass struct {
		Span
		Cls         Expr
		Patterns    []Pattern
		KwdAttrs    []string
		KwdPatterns []Pattern
	}
	// MatchStar has no name for *_.
	MatchStar struct {
		Span
		Name string
	}
	// MatchAs has no pattern for a capture, and no name either for the wildcard.
	MatchAs struct {
		Span
		Pattern Pattern
		Name    string
	}
	MatchOr struct {
		Span
		Patterns []Pattern
	}
)

// Parts of statements and expressions.
type (
	// Arguments are the parameters of a def or lambda. It is never nil.
	Arguments struct {
		PosOnly    []*Arg
		Args       []*Arg
		VarArg     *Arg
		KwOnly     []*Arg
		KwArg      *Arg
		Defaults   []Expr // of the last positional parameters
		KwDefaults []Expr // parallel to KwOnly, nil where there is none
	}
	Arg struct {
		Span
		Name       string
		Annotation Expr
	}
	// Keyword has no name for **mapping.
	Keyword struct {
		Span
		Name  string
		Value Expr
	}
	Alias struct {
		Span
		Name, AsName string
	}
	WithItem struct {
		Span
		Context Expr
		Target  Expr
	}
	ExceptHandler struct {
		Span
		Type Expr
		Name string
		Body []Stmt
	}
	MatchCase struct {
		Span
		Pattern Pattern
		Guard   Expr
		Body    []Stmt
	}
	// Comprehension is one for clause with its conditions.
	Comprehension struct {
		Span
		Async  bool
		Target Expr
		Iter   Expr
		Ifs    []Expr
	}
	TypeParam struct {
		Span
		Kind    TypeParamKind
		Name    string
		Bound   Expr // a *Tuple gives constraints
		Default Expr
	}
)

// A TypeParamKind tells T, *Ts and **P apart.
type TypeParamKind uint8

// The kinds of type parameter.
const (
	TypeVar TypeParamKind = iota
	TypeVarTuple
	ParamSpec
)

func (k TypeParamKind) String() string { return [...]string{"TypeVar", "TypeVarTuple", "ParamSpec"}[k] }

// A Context says whether an expression is read, assigned or deleted.
type Context uint8

// The contexts.
const (
	Load Context = iota
	Store
	Del
)

// All lists the parameters in the order of co_varnames: positional, keyword-only, *args, **kwargs.
func (a *Arguments) All() []*Arg {
	all := make([]*Arg, 0, len(a.PosOnly)+len(a.Args)+len(a.KwOnly)+2)
	all = append(append(append(all, a.PosOnly...), a.Args...), a.KwOnly...)
	if a.VarArg != nil {
		all = append(all, a.VarArg)
	}
	if a.KwArg != nil {
		all = append(all, a.KwArg)
	}
	return all
}

// Bound returns the name that the import binds: "a" for "import a.b".
func (a *Alias) Bound() string {
	if a.AsName != "" {
		return a.AsName
	}
	for i := range len(a.Name) {
		if a.Name[i] == '.' {
			return a.Name[:i]
		}
	}
	return a.Name
}

// Docstring returns the string that opens body, as written.
func Docstring(body []Stmt) (doc string, ok bool) {
	if len(body) > 0 {
		if s, isExpr := body[0].(*ExprStmt); isExpr {
			if c, isConst := s.Value.(*Constant); isConst {
				doc, ok = c.Value.(string)
			}
		}
	}
	return doc, ok
}

func (*FunctionDef) stmt() {}
func (*ClassDef) stmt()    {}
func (*Return) stmt()      {}
func (*Delete) stmt()      {}
func (*Assign) stmt()      {}
func (*TypeAlias) stmt()   {}
func (*AugAssign) stmt()   {}
func (*AnnAssign) stmt()   {}
func (*For) stmt()         {}
func (*While) stmt()       {}
func (*If) stmt()          {}
func (*With) stmt()        {}
func (*Match) stmt()       {}
func (*Raise) stmt()       {}
func (*Try) stmt()         {}
func (*Assert) stmt()      {}
func (*Import) stmt()      {}
func (*ImportFrom) stmt()  {}
func (*Global) stmt()      {}
func (*Nonlocal) stmt()    {}
func (*ExprStmt) stmt()    {}
func (*Pass) stmt()        {}
func (*Break) stmt()       {}
func (*Continue) stmt()    {}

func (*BoolOp) expr()         {}
func (*NamedExpr) expr()      {}
func (*BinOp) expr()          {}
func (*UnaryOp) expr()        {}
func (*Lambda) expr()         {}
func (*IfExp) expr()          {}
func (*Dict) expr()           {}
func (*Set) expr()            {}
func (*ListComp) expr()       {}
func (*SetComp) expr()        {}
func (*DictComp) expr()       {}
func (*GeneratorExp) expr()   {}
func (*Await) expr()          {}
func (*Yield) expr()          {}
func (*YieldFrom) expr()      {}
func (*Compare) expr()        {}
func (*Call) expr()           {}
func (*FormattedValue) expr() {}
func (*Interpolation) expr()  {}
func (*JoinedStr) expr()      {}
func (*TemplateStr) expr()    {}
func (*Constant) expr()       {}
func (*Attribute) expr()      {}
func (*Subscript) expr()      {}
func (*Starred) expr()        {}
func (*Name) expr()           {}
func (*List) expr()           {}
func (*Tuple) expr()          {}
func (*Slice) expr()          {}

func (*MatchValue) pattern()     {}
func (*MatchSingleton) pattern() {}
func (*MatchSequence) pattern()  {}
func (*MatchMapping) pattern()   {}
func (*MatchClass) pattern()     {}
func (*MatchStar) pattern()      {}
func (*MatchAs) pattern()        {}
func (*MatchOr) pattern()        {}
