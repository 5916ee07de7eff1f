// Package syntaxtree converts between the parser's trees and the objects of Python's ast module.
//
// One table, the grammar, gives the classes of that module and says which Go field holds each of their
// fields. Both directions follow it by reflection.
package syntaxtree

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/syntax"
)

// Short names for what every signature here uses.
type (
	Value  = object.Value
	Thread = object.Thread
)

// A rule is "base Class: type field, ...". A type ends in * for a list, and in ? if None is allowed. A field
// is kept in the Go field that has its name, or the one after "=", or none if that is "-". Where several
// classes share a Go type, the fields that are set in the example tell them apart.
type rule struct {
	example any
	text    string
}

const (
	function = ": identifier name, arguments args, stmt* body, expr* decorator_list=Decorators, expr? returns, string? type_comment=-, type_param* type_params"
	loop     = ": expr target, expr iter, stmt* body, stmt* orelse=Else, string? type_comment=-"
	with     = ": withitem* items, stmt* body, string? type_comment=-"
	try      = ": stmt* body, excepthandler* handlers, stmt* orelse=Else, stmt* finalbody=Finally"
	produced = ": expr elt, comprehension* generators"
)

func rules() []rule {
	return []rule{
		{nil, "mod Module: stmt* body, type_ignore* type_ignores"},
		{nil, "mod Interactive: stmt* body"},
		{nil, "mod Expression: expr body"},
		{nil, "mod FunctionType: expr* argtypes, expr returns"},
		{nil, "type_ignore TypeIgnore: int lineno, string tag"},

		{syntax.FunctionDef{}, "stmt FunctionDef" + function},
		{syntax.FunctionDef{Async: true}, "stmt AsyncFunctionDef" + function},
		{syntax.ClassDef{}, "stmt ClassDef: identifier name, expr* bases, keyword* keywords, stmt* body, expr* decorator_list=Decorators, type_param* type_params"},
		{syntax.Return{}, "stmt Return: expr? value"},
		{syntax.Delete{}, "stmt Delete: expr* targets"},
		{syntax.Assign{}, "stmt Assign: expr* targets, expr value, string? type_comment=-"},
		{syntax.TypeAlias{}, "stmt TypeAlias: expr name, type_param* type_params, expr value"},
		{syntax.AugAssign{}, "stmt AugAssign: expr target, operator op, expr value"},
		{syntax.AnnAssign{}, "stmt AnnAssign: expr target, expr annotation, expr? value, int simple"},
		{syntax.For{}, "stmt For" + loop},
		{syntax.For{Async: true}, "stmt AsyncFor" + loop},
		{syntax.While{}, "stmt While: expr test, stmt* body, stmt* orelse=Else"},
		{syntax.If{}, "stmt If: expr test, stmt* body, stmt* orelse=Else"},
		{syntax.With{}, "stmt With" + with},
		{syntax.With{Async: true}, "stmt AsyncWith" + with},
		{syntax.Match{}, "stmt Match: expr subject, match_case* cases"},
		{syntax.Raise{}, "stmt Raise: expr? exc, expr? cause"},
		{syntax.Try{}, "stmt Try" + try},
		{syntax.Try{Star: true}, "stmt TryStar" + try},
		{syntax.Assert{}, "stmt Assert: expr test, expr? msg"},
		{syntax.Import{}, "stmt Import: alias* names"},
		{syntax.ImportFrom{}, "stmt ImportFrom: identifier? module, alias* names, int? level"},
		{syntax.Global{}, "stmt Global: identifier* names"},
		{syntax.Nonlocal{}, "stmt Nonlocal: identifier* names"},
		{syntax.ExprStmt{}, "stmt Expr: expr value"},
		{syntax.Pass{}, "stmt Pass"},
		{syntax.Break{}, "stmt Break"},
		{syntax.Continue{}, "stmt Continue"},

		{syntax.BoolOp{}, "expr BoolOp: boolop op, expr* values"},
		{syntax.NamedExpr{}, "expr NamedExpr: expr target, expr value"},
		{syntax.BinOp{}, "expr BinOp: expr left, operator op, expr right"},
		{syntax.UnaryOp{}, "expr UnaryOp: unaryop op, expr operand"},
		{syntax.Lambda{}, "expr Lambda: arguments args, expr body"},
		{syntax.IfExp{}, "expr IfExp: expr test, expr body, expr orelse=Else"},
		{syntax.Dict{}, "expr Dict: expr?* keys, expr* values"},
		{syntax.Set{}, "expr Set: expr* elts"},
		{syntax.ListComp{}, "expr ListComp" + produced},
		{syntax.SetComp{}, "expr SetComp" + produced},
		{syntax.DictComp{}, "expr DictComp: expr key, expr value, comprehension* generators"},
		{syntax.GeneratorExp{}, "expr GeneratorExp" + produced},
		{syntax.Await{}, "expr Await: expr value"},
		{syntax.Yield{}, "expr Yield: expr? value"},
		{syntax.YieldFrom{}, "expr YieldFrom: expr value"},
		{syntax.Compare{}, "expr Compare: expr left, cmpop* ops, expr* comparators"},
		{syntax.Call{}, "expr Call: expr func, expr* args, keyword* keywords"},
		{syntax.FormattedValue{}, "expr FormattedValue: expr value, int conversion, expr? format_spec"},
		{syntax.Interpolation{}, "expr Interpolation: expr value, constant str=Text, int conversion, expr? format_spec"},
		{syntax.JoinedStr{}, "expr JoinedStr: expr* values"},
		{syntax.TemplateStr{}, "expr TemplateStr: expr* values"},
		{syntax.Constant{}, "expr Constant: constant value, string? kind=-"},
		{syntax.Attribute{}, "expr Attribute: expr value, identifier attr, expr_context ctx"},
		{syntax.Subscript{}, "expr Subscript: expr value, expr slice, expr_context ctx"},
		{syntax.Starred{}, "expr Starred: expr value, expr_context ctx"},
		{syntax.Name{}, "expr Name: identifier id, expr_context ctx"},
		{syntax.List{}, "expr List: expr* elts, expr_context ctx"},
		{syntax.Tuple{}, "expr Tuple: expr* elts, expr_context ctx"},
		{syntax.Slice{}, "expr Slice: expr? lower, expr? upper, expr? step"},

		{syntax.MatchValue{}, "pattern MatchValue: expr value"},
		{syntax.MatchSingleton{}, "pattern MatchSingleton: constant value"},
		{syntax.MatchSequence{}, "pattern MatchSequence: pattern* patterns"},
		{syntax.MatchMapping{}, "pattern MatchMapping: expr* keys, pattern* patterns, identifier? rest"},
		{syntax.MatchClass{}, "pattern MatchClass: expr cls, pattern* patterns, identifier* kwd_attrs, pattern* kwd_patterns"},
		{syntax.MatchStar{}, "pattern MatchStar: identifier? name"},
		{syntax.MatchAs{}, "pattern MatchAs: pattern? pattern, identifier? name"},
		{syntax.MatchOr{}, "pattern MatchOr: pattern* patterns"},

		{syntax.TypeParam{}, "type_param TypeVar: identifier name, expr? bound, expr? default_value=Default"},
		{syntax.TypeParam{Kind: syntax.ParamSpec}, "type_param ParamSpec: identifier name, expr? default_value=Default"},
		{syntax.TypeParam{Kind: syntax.TypeVarTuple}, "type_param TypeVarTuple: identifier name, expr? default_value=Default"},
		{syntax.ExceptHandler{}, "excepthandler ExceptHandler: expr? type, identifier? name, stmt* body"},

		{syntax.Comprehension{}, "AST comprehension: expr target, expr iter, expr* ifs, int is_async=Async"},
		{syntax.Arguments{}, "AST arguments: arg* posonlyargs=PosOnly, arg* args, arg? vararg, arg* kwonlyargs=KwOnly, expr?* kw_defaults, arg? kwarg, expr* defaults"},
		{syntax.Arg{}, "AST arg: identifier arg=Name, expr? annotation, string? type_comment=-"},
		{syntax.Keyword{}, "AST keyword: identifier? arg=Name, expr value"},
		{syntax.Alias{}, "AST alias: identifier name, identifier? asname"},
		{syntax.WithItem{}, "AST withitem: expr context_expr=Context, expr? optional_vars=Target"},
		{syntax.MatchCase{}, "AST match_case: pattern pattern, expr? guard, stmt* body"},
	}
}

// enumerations lists the classes that have no fields, after their base, in the order of the Go constants.
var enumerations = [...]string{
	"expr_context Load Store Del",
	"boolop And Or",
	"operator Add Sub Mult MatMult Div Mod Pow LShift RShift BitOr BitXor BitAnd FloorDiv",
	"unaryop Invert Not UAdd USub",
	"cmpop Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn",
}

// Located lists the kinds of node that have a position.
const Located = "stmt expr pattern type_param excepthandler arg keyword alias"

var positionNames = [...]*object.Str{
	object.SharedStr("lineno"), object.SharedStr("col_offset"), object.SharedStr("end_lineno"), object.SharedStr("end_col_offset"),
}

// A form is one class of node.
type form struct {
	name    string
	kind    string        // its base, or its own name if that is AST
	index   int           // in the grammar's forms
	example reflect.Value `copy:"share"`
	fields  []field       `copy:"share"`
	located bool
	ordinal int // in its enumeration
}

type field struct {
	name           *object.Str
	kind           string
	list, optional bool
	index          int // of the Go field, or -1
}

type formTable struct {
	forms  []*form
	named  map[string]*form
	byType map[reflect.Type][]*form // the plain form comes first
	first  map[string]int           // the index of each enumeration's first form
	text   string
}

var grammar = sync.OnceValue(func() *formTable {
	g := &formTable{named: map[string]*form{}, byType: map[reflect.Type][]*form{}, first: map[string]int{}}
	for _, r := range rules() {
		g.add(r)
	}
	for _, line := range enumerations {
		names := strings.Fields(line)
		g.first[names[0]] = len(g.forms)
		for i, name := range names[1:] {
			g.add(rule{text: names[0] + " " + name}).ordinal = i
		}
	}
	return g
})

func (g *formTable) add(r rule) *form {
	head, fields, _ := strings.Cut(r.text, ": ")
	f := &form{index: len(g.forms), example: reflect.ValueOf(r.example)}
	if f.kind, f.name, _ = strings.Cut(head, " "); f.kind == "AST" {
		f.kind = f.name
	}
	f.located = slices.Contains(strings.Fields(Located), f.kind)
	g.forms, g.named[f.name], g.text = append(g.forms, f), f, g.text+r.text+"\n"
	if r.example == nil {
		return f
	}
	g.byType[f.example.Type()] = append(g.byType[f.example.Type()], f)
	for declaration := range strings.SplitSeq(fields, ", ") {
		kind, name, ok := strings.Cut(declaration, " ")
		if !ok {
			break
		}
		name, goName, renamed := strings.Cut(name, "=")
		if !renamed {
			goName = strings.ReplaceAll(name, "_", "")
		}
		index := -1
		if found, ok := f.example.Type().FieldByNameFunc(func(s string) bool { return strings.EqualFold(s, goName) }); ok {
			index = found.Index[0]
		}
		f.fields = append(f.fields, field{object.SharedStr(name), strings.TrimRight(kind, "?*"), strings.Contains(kind, "*"), strings.Contains(kind, "?"), index})
	}
	return f
}

// Grammar returns the rules, one to a line, from which the module _ast makes its classes.
func Grammar() string { return grammar().text }

// classes are one interpreter's classes of node, as _ast had them when they were first needed.
type classes struct {
	all    []Value // for each form
	shared []Value // the one instance of each that has no fields, once it is made
	forms  map[*object.Type]*form
}

func (c *classes) Trace(w *object.Walker) {
	w.Slice(c.all)
	w.Slice(c.shared)
}

func loadClasses(t *Thread) (*classes, error) {
	c := object.State[classes](t)
	if c.all != nil {
		return c, nil
	}
	forms := grammar().forms
	loaded := classes{make([]Value, len(forms)), make([]Value, len(forms)), map[*object.Type]*form{}}
	for i, f := range forms {
		v, err := ops.ImportAttr(t, "_ast", f.name)
		if err != nil {
			return nil, err
		}
		cls, ok := object.As[object.Type](v)
		if !ok || cls.Layout != object.ObjectType || cls.Flags&object.Heap == 0 {
			return nil, t.TypeError("_ast.%s is not a class of node", f.name)
		}
		loaded.all[i], loaded.forms[cls] = v, f
	}
	*c = loaded
	return c, nil
}

// formOf returns the form of a node, or nil.
func (c *classes) formOf(v Value) *form {
	for _, cls := range v.Type().MRO {
		if f := c.forms[cls]; f != nil {
			return f
		}
	}
	return nil
}

// rootNames has the class of a whole tree for each mode.
var rootNames = [...]string{syntax.Exec: "Module", syntax.Eval: "Expression", syntax.Single: "Interactive"}
