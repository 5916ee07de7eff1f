package lower

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// Lowering changes frames, code objects, line numbers and the set of globals. A program that looks
// at those is refused, unless a helper can stand in for the function that it looks with.

// revealing are the attributes and module members that show what lowering has changed.
var revealing = []string{
	"__closure__", "__code__", "__globals__", "__kwdefaults__", "__classcell__", "__classdict__", "__prepare__",
	"__firstlineno__", "__static_attributes__", "cell_contents", "tb_frame", "tb_lineno", "tb_lasti", "tb_next",
	"_getframe", "_getframemodulename", "gi_code", "gi_frame", "gi_running", "gi_suspended", "gi_yieldfrom",
	"cr_await", "cr_code", "cr_frame", "cr_origin", "cr_running", "cr_suspended", "ag_await", "ag_code", "ag_frame",
	"ag_running", "ag_suspended", "get_stack", "print_stack", "print_call_graph", "settrace", "setprofile",
	"unraisablehook", "getrefcount", "by_value", "IsolatedAsyncioTestCase", "create_autospec",
}

// revealingModules are used for that, but for their harmlessMembers and tracebackPrinters.
var revealingModules = []string{
	"traceback", "dis", "pdb", "bdb", "trace", "cProfile", "profile", "tracemalloc", "linecache", "doctest",
	"__main__",
}

var harmlessMembers = []string{"traceback.format_exception_only", "traceback.clear_frames", "linecache.checkcache", "linecache.clearcache"}

// tracebackPrinters write to standard error, unless they are given a file. Each has the position of that argument.
var tracebackPrinters = map[string]int{
	"traceback.print_exc": 1, "traceback.print_last": 1, "traceback.print_tb": 2, "traceback.print_exception": 4,
}

// harmlessInspection is what the module inspect has that lowering leaves true.
var harmlessInspection = []string{
	"Parameter", "Signature", "BoundArguments", "cleandoc", "get_annotations", "getdoc", "getmro", "getattr_static",
	"isabstract", "isawaitable", "isbuiltin", "isclass", "isfunction", "ismethod", "ismodule", "isroutine",
	"markcoroutinefunction", "unwrap",
}

var kindTests = []string{"isgeneratorfunction", "iscoroutinefunction", "isasyncgenfunction"}

// standInFor names the helper that replaces a library function, or returns "".
func (l *lowerer) standInFor(dotted string) string {
	switch dotted {
	case "inspect.signature", "inspect.isgeneratorfunction", "inspect.iscoroutinefunction", "asyncio.iscoroutinefunction",
		"inspect.isasyncgenfunction", "inspect.isgenerator", "inspect.iscoroutine", "inspect.isasyncgen":
		_, member, _ := strings.Cut(dotted, ".")
		return member
	case "sys.setrecursionlimit", "sys.getrecursionlimit":
		if l.resumables {
			return dotted[len("sys."):len("sys.set")] + "_recursion_limit"
		}
	}
	return ""
}

// typesHelper names the helper that gives a builtin type together with its lowered counterpart, or returns "".
func typesHelper(dotted string) string {
	switch dotted {
	case "types.GeneratorType":
		return "generator_types"
	case "types.CoroutineType":
		return "coroutine_types"
	case "types.AsyncGeneratorType":
		return "async_generator_types"
	}
	return ""
}

func (f *frame) standIn(e expr) expr {
	if helper := f.standIns[e]; helper != "" {
		if strings.HasSuffix(helper, "_types") {
			return call(f.helper(helper))
		}
		return f.helper(helper)
	}
	return nil
}

// inspect checks n, whose ancestors are path, innermost last.
func (l *lowerer) inspect(n syntax.Node, path []syntax.Node, in *scope.Scope) {
	switch n := n.(type) {
	case *syntax.Name:
		if strings.HasPrefix(n.ID, "__") {
			l.checkWord(n, n.ID)
		}
		l.checkBuiltin(n, path, in)
		l.checkModuleUse(n, path, in)
		l.checkImported(n, path, in)
	case *syntax.Attribute:
		l.checkAttribute(n)
		l.checkImported(n, path, in)
	case *syntax.FunctionDef:
		l.checkWord(n, n.Name)
	case *syntax.Constant:
		if text, ok := n.Value.(string); ok {
			l.checkString(n, text)
		}
	case *syntax.Import:
		for _, a := range n.Names {
			l.checkImport(a, a.Name, in)
		}
	case *syntax.ImportFrom:
		if n.Level == 0 {
			l.checkImport(n, n.Module, in)
		}
		for _, a := range n.Names {
			if l.checkWord(a, a.Name); a.Name == "*" && slices.Contains(append([]string{"inspect", "sys", "types"}, revealingModules...), n.Module) {
				l.refuse(a, "import * from %s", n.Module)
			}
		}
	}
	own, outside := in, []*expr(nil)
	switch n.(type) {
	case *syntax.FunctionDef, *syntax.ClassDef, *syntax.Lambda, *syntax.ListComp, *syntax.SetComp, *syntax.DictComp, *syntax.GeneratorExp:
		if s := l.Scopes.Of(n); s != nil { // an annotation that is never evaluated has none
			own, outside = s, operands(n)
		}
	}
	path = append(path, n)
	var visit func(child syntax.Node)
	visit = func(child syntax.Node) {
		if is[*syntax.Comprehension](child) {
			syntax.Children(child, visit)
		} else if slices.ContainsFunc(outside, func(place *expr) bool { return *place == child }) {
			l.inspect(child, path, in)
		} else {
			l.inspect(child, path, own)
		}
	}
	syntax.Children(n, visit)
}

func (l *lowerer) checkWord(at syntax.Node, word string) {
	if slices.Contains(revealing, word) {
		l.refuse(at, "a use of %s, which would show the lowered code", word)
	}
}

func (l *lowerer) checkAttribute(a *syntax.Attribute) {
	switch l.checkWord(a, a.Attr); {
	case a.Attr == "lineno" && (l.recordsWarnings() || l.taken["logging"]), a.Attr == "funcName" && l.taken["logging"]:
		l.refuse(a, "a use of %s, which would show the lowered code", a.Attr)
	case a.Attr == "__qualname__" && a.Ctx != syntax.Load && l.resumables:
		l.refuse(a, "a change to __qualname__, which lowered generators would not follow")
	}
}

// recordsWarnings reports whether the program can get hold of a warning's place.
func (l *lowerer) recordsWarnings() bool {
	return l.taken["warnings"] && slices.ContainsFunc([]string{"catch_warnings", "_showwarnmsg", "warns", "recwarn", "assertWarns", "assertWarnsRegex"},
		func(word string) bool { return l.taken[word] })
}

// checkString looks for what getattr, exec or a log format might be given.
func (l *lowerer) checkString(at syntax.Node, text string) {
	l.checkWord(at, text)
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		if l.taken["exec"] || l.taken["eval"] {
			l.checkWord(at, word)
		}
		if l.taken["logging"] && (word == "lineno" || word == "funcName") {
			l.refuse(at, "a log format with %s, which would show the lowered code", word)
		}
	}
}

// checkImport refuses a revealing module only where checkModuleUse cannot see all that is done with it.
func (l *lowerer) checkImport(at syntax.Node, module string, in *scope.Scope) {
	byName := l.taken["exec"] || l.taken["eval"] || l.taken["globals"] || l.taken["locals"] || l.taken["vars"]
	if slices.Contains(revealingModules, module) && (byName || in.Kind == scope.Class) {
		l.refuse(at, "a use of the module %s, which would show the lowered code", module)
	}
}

// checkModuleUse checks a name that any of its bindings makes a revealing module, or a member of one.
func (l *lowerer) checkModuleUse(id *syntax.Name, path []syntax.Node, in *scope.Scope) {
	if id.Ctx != syntax.Load {
		return
	}
	ref := in.Lookup(id.ID)
	for _, dotted := range l.revealingImports(ref) {
		use, parent := expr(id), path[len(path)-1]
		if member, ok := parent.(*syntax.Attribute); ok && !strings.Contains(dotted, ".") {
			use, parent, dotted = member, path[len(path)-2], dotted+"."+member.Attr
		}
		if !slices.Contains(harmlessMembers, dotted) && !l.printsToStandardError(dotted, use, parent, in) {
			l.refuse(id, "a use of %s, which would show the lowered code", dotted)
		}
	}
}

// revealingImports lists what imports bind a name to, out of the revealing modules.
func (l *lowerer) revealingImports(ref scope.Ref) []string {
	found, known := l.revealed[ref]
	if known {
		return found
	}
	bindings := l.Globals[ref.Name]
	if ref.Var != nil {
		bindings = l.VariableOf[ref.Var].Bindings
	}
	for _, b := range bindings {
		if module, _, _ := strings.Cut(b.Import, "."); slices.Contains(revealingModules, module) && !slices.Contains(found, b.Import) {
			found = append(found, b.Import)
		}
	}
	l.revealed[ref] = found
	return found
}

// printsToStandardError reports whether parent calls use to print a traceback where one that is not caught would go.
func (l *lowerer) printsToStandardError(dotted string, use expr, parent syntax.Node, in *scope.Scope) bool {
	c, called := parent.(*syntax.Call)
	file, prints := tracebackPrinters[dotted]
	return prints && called && c.Func == use && len(c.Args) <= file && !plan.Spreads(c) &&
		!l.taken["redirect_stderr"] && !l.rebound["stderr"] &&
		every(c.Keywords, func(k *syntax.Keyword) bool { return k.Name != "file" || l.Imported(k.Value, in) == "sys.stderr" })
}

func (l *lowerer) checkImported(e expr, path []syntax.Node, in *scope.Scope) {
	dotted := l.Imported(e, in)
	module, member, _ := strings.Cut(dotted, ".")
	member, _, _ = strings.Cut(member, ".")
	parent := path[len(path)-1]
	switch helper := l.standInFor(dotted); {
	case helper != "":
		l.standIns[e] = helper
	case dotted == "inspect" && !is[*syntax.Attribute](parent),
		module == "inspect" && member != "" && l.standInFor(module+"."+member) == "" && !slices.Contains(harmlessInspection, member),
		dotted == "inspect.Signature.from_callable",
		module == "builtins" && slices.Contains([]string{"locals", "vars", "dir", "globals", "eval", "exec", "super"}, member):
		l.refuse(e, "a use of %s, which would show the lowered code", dotted)
	case typesHelper(dotted) != "" && l.resumables:
		if c, ok := parent.(*syntax.Call); ok && len(c.Args) == 2 && c.Args[1] == e && syntax.Unparse(c.Func) == "isinstance" {
			l.standIns[e] = typesHelper(dotted)
		} else {
			l.refuse(e, "%s other than in isinstance", dotted)
		}
	case dotted == "types.coroutine":
		if l.iterableCoroutines[parent] = true; !is[*syntax.FunctionDef](parent) {
			l.refuse(e, "types.coroutine other than as a decorator")
		}
	}
}

// checkBuiltin allows the builtins that read a frame only where that frame keeps its variables.
func (l *lowerer) checkBuiltin(id *syntax.Name, path []syntax.Node, in *scope.Scope) {
	if id.Ctx != syntax.Load || !slices.Contains([]string{"locals", "vars", "dir", "globals", "eval", "exec", "super"}, id.ID) ||
		in.Lookup(id.ID).Var != nil {
		return
	}
	c, called := path[len(path)-1].(*syntax.Call)
	called = called && c.Func == id
	switch {
	case !called && id.ID == "super" && (is[*syntax.ClassDef](path[len(path)-1]) || is[*syntax.Attribute](path[len(path)-1])):
	case !called || plan.Spreads(c):
		if len(l.Globals[id.ID]) == 0 {
			l.refuse(id, "%s other than in a plain call, since it reads its caller's frame", id.ID)
		}
	case id.ID == "super", (id.ID == "vars" || id.ID == "dir") && len(c.Args) > 0:
	case id.ID == "eval" || id.ID == "exec":
		if hasNamespace := len(c.Args) > 1 && !is[*syntax.Constant](c.Args[1]); !hasNamespace && !l.keepsVariables(in) {
			l.refuse(id, "%s() in a function whose variables move", id.ID)
		}
	case id.ID != "globals" && !l.keepsVariables(in):
		l.refuse(id, "%s() in a function whose variables move", id.ID)
	case (id.ID == "globals" || in.Frame.Kind == scope.Module) && !isKeyedUse(c, path[len(path)-2]):
		l.refuse(id, "this use of %s(), which would show the helpers", id.ID)
	}
}

// keepsVariables reports whether the frame of s has the same variables once it is lowered.
func (l *lowerer) keepsVariables(s *scope.Scope) bool {
	fn := l.FunctionOf[s.Frame]
	if s.Kind == scope.Module {
		return true
	}
	makesClass := slices.ContainsFunc(s.Frame.Children, func(child *scope.Scope) bool {
		return child.Kind == scope.TypeParams || child.Kind == scope.Class && (len(child.Free) > 0 || child.ClassVar != nil)
	})
	return fn != nil && !fn.Resumable() && !l.cleansUp && !makesClass && len(s.Frame.Free) == 0 &&
		(s.Frame.Kind != scope.Class || !insideFunction(s.Frame)) &&
		!slices.ContainsFunc(fn.Variables, func(v *plan.Variable) bool { return l.isCell(v.Var) })
}

// isKeyedUse reports whether user reaches into a namespace by key, and so cannot list the helpers in it.
func isKeyedUse(namespace expr, user syntax.Node) bool {
	switch user := user.(type) {
	case *syntax.Subscript:
		return user.Value == namespace
	case *syntax.Attribute:
		return slices.Contains([]string{"get", "pop", "setdefault", "update"}, user.Attr)
	case *syntax.Compare:
		return len(user.Ops) == 1 && user.Comparators[0] == namespace && (user.Ops[0] == syntax.In || user.Ops[0] == syntax.NotIn)
	case *syntax.Call:
		callee, ok := user.Func.(*syntax.Name)
		return ok && (callee.ID == "eval" || callee.ID == "exec")
	}
	return false
}
