package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// outlivesWith reports an iterator or function that needs what a with statement opened, and is used after it is closed.
func (f file) outlivesWith() {
	for _, with := range f.withs {
		f.refuel()
		for _, name := range f.resourcesOf(with) {
			// A trail ends at its first evidence, so each use in the block has its own.
			for _, read := range f.reads(f.variableOf(name)) {
				if f.spend() && name.Before(read.Span) && f.contains(with, read) && f.isBoundBy(with, read, name) {
					f.checkResource(with, read)
					f.checkWriter(with, read)
				}
			}
			if call, ok := f.managerOf(name).(*syntax.Call); ok && lastName(call.Func) == "open" && f.meaning(call).kind != anInstance {
				f.checkLaterUses(with, name, name.ID)
			}
		}
	}
}

// managerOf returns the expression whose value a with statement binds to a target, or nil.
func (m *module) managerOf(target *syntax.Name) syntax.Expr {
	if item, ok := m.parent(target).(*syntax.WithItem); ok {
		return item.Context
	}
	return nil
}

// checkWriter follows a csv writer that is made of a file.
func (f file) checkWriter(with *syntax.With, read *syntax.Name) {
	if call, ok := f.parent(read).(*syntax.Call); ok && makesWriter.has(f.meaning(call.Func).externalName()) {
		if assign, ok := f.parent(call).(*syntax.Assign); ok && is[*syntax.Name](assign.Targets[0]) {
			f.checkLaterUses(with, assign.Targets[0].(*syntax.Name), read.ID)
		}
	}
}

// checkLaterUses reports the first use, after a with statement, of a variable that can only be the file that it closed, or a writer of that.
func (f file) checkLaterUses(with *syntax.With, target *syntax.Name, closed string) {
	v := f.variableOf(target)
	for _, read := range f.reads(v) {
		if !f.spend() || !with.Before(read.Span) || f.contains(with, read) || f.functionAround(read) != v.owner || !f.needsOpenFile(read) {
			continue
		}
		if bindings, argument := f.reaching(read); argument || len(bindings) != 1 || bindings[0].Node != target || f.isErrorExpected(read) || f.isTried(read) {
			continue
		}
		f.report(read, OutlivesWith, fmt.Sprintf("'%s' is used after the 'with' (line %d) has closed '%s'", read.ID, with.Line, closed), "move this into the block")
		return
	}
}

func (f file) needsOpenFile(read *syntax.Name) bool {
	if method, ok := f.parent(read).(*syntax.Attribute); ok {
		return is[*syntax.Call](f.parent(method)) && (needsOpen.has(method.Attr) || strings.HasPrefix(method.Attr, "write"))
	}
	return f.consumerOf(read).by != nil
}

// isTried reports whether n is in a try that expects the error of a closed file.
func (f file) isTried(n syntax.Node) bool {
	try, ok := f.parent(f.statement(n)).(*syntax.Try)
	return ok && catches(try, "ValueError")
}

// resourcesOf returns the names for what a with statement closes, itself or by an ExitStack.
func (f file) resourcesOf(with *syntax.With) (names []*syntax.Name) {
	add := func(e, manager syntax.Expr) {
		if name, ok := e.(*syntax.Name); ok && f.variableOf(name).owner == f.frameOf(with) && f.closes(manager) {
			names = append(names, name)
		}
	}
	for _, item := range with.Items {
		add(cmp.Or(item.Target, item.Context), item.Context)
		stack, ok := item.Target.(*syntax.Name)
		if !ok || f.meaning(item.Context) != outside("contextlib.ExitStack()") || has(with, isHandingOver) {
			continue
		}
		eachStatement(with.Body, func(s syntax.Stmt) {
			if assign, ok := s.(*syntax.Assign); ok {
				call, ok := assign.Value.(*syntax.Call)
				if ok && lastName(call.Func) == "enter_context" && isName(receiverOf(call.Func), stack.ID) && len(call.Args) == 1 {
					add(assign.Targets[0], call.Args[0])
				}
			}
		})
	}
	return names
}

func isHandingOver(n syntax.Node) bool {
	method, ok := n.(*syntax.Attribute)
	return ok && method.Attr == "pop_all"
}

// isBoundBy reports whether a read finds nothing but the value that a name was given.
func (f file) isBoundBy(with *syntax.With, read, name *syntax.Name) bool {
	return !slices.ContainsFunc(f.variableOf(name).bindings, func(b plan.Binding) bool {
		return b.Node != name && f.contains(with, b.Node) && b.Node.Pos().Before(read.Span) && !f.contains(f.assigned(b.Node), read)
	})
}

func (f file) checkResource(with *syntax.With, read *syntax.Name) {
	t := f.newTrail(f.frameOf(with), with)
	if t.follow([]*syntax.Name{read}, hold{kind: resource}, fresh); t.kept == nil {
		return
	}
	lazy := t.keptAs.unboxed()
	at, what, advice := lazy.source, "this iterator", "read it inside the block, with list(...), or move the 'with' into a generator function"
	if at == nil || !f.contains(with, at) {
		at = read
	}
	if lazy.kind != iterator {
		what, advice = "this work", "finish it inside the block, or have it open '"+read.ID+"' itself"
	}
	if is[*syntax.GeneratorExp](at) {
		what = title(f.MadeBy(at))
	} else if f.frameOf(at) != t.frame {
		what = title(f.frameOf(at))
	}
	var fixes []QuickFix
	if lazy.kind == iterator && !is[*syntax.Name](at) && !with.Async {
		fixes = f.collectNow(at.(syntax.Expr), "Read it inside the block, with list(...)")
	}
	f.report(at, OutlivesWith, fmt.Sprintf("%s uses '%s' only when it runs: it %s (line %d), and by then the 'with' (line %d) has closed '%s'",
		what, read.ID, t.kept.Text, t.kept.At.Line, with.Line, read.ID), advice, fixes...)
}

// closes reports whether the end of a with statement closes what an expression gives it.
func (f file) closes(manager syntax.Expr) bool {
	m := f.meaning(manager)
	call, isCall := manager.(*syntax.Call)
	if m.kind == anInstance {
		return slices.ContainsFunc([]string{"__exit__", "__aexit__"}, func(name string) bool {
			exit := f.attribute(m, name)
			return exit.kind == aFunction && has(exit.definition.Scope.Node, isClose)
		})
	}
	if isCall {
		if callee := f.meaning(call.Func); callee.kind == aFunction && isContextManager(callee.definition) {
			return f.in(callee.module).closesWhatItYields(callee.definition)
		}
	}
	if maker, ok := strings.CutSuffix(m.externalName(), "()"); ok {
		return opensResource.has(maker) || strings.HasSuffix("."+maker, ".open")
	}
	return isCall && lastName(call.Func) == "open"
}

func isContextManager(function *plan.Function) bool {
	return hasDecorator(function, "contextmanager", "asynccontextmanager")
}

// isClose reports whether a node calls close, or sets a flag such as self.closed.
func isClose(n syntax.Node) bool {
	if assign, ok := n.(*syntax.Assign); ok {
		flag := lastName(assign.Targets[0])
		return is[*syntax.Constant](assign.Value) && (strings.HasSuffix(flag, "closed") || strings.HasSuffix(flag, "open"))
	}
	call, ok := n.(*syntax.Call)
	return ok && (lastName(call.Func) == "close" || lastName(call.Func) == "aclose")
}

func (f file) closesWhatItYields(function *plan.Function) bool {
	return has(function.Scope.Node, func(n syntax.Node) bool {
		yield, ok := n.(*syntax.Yield)
		if !ok || !is[*syntax.Name](yield.Value) || !f.descend() {
			return false
		}
		defer f.ascend()
		v := f.variableOf(yield.Value.(*syntax.Name))
		return slices.ContainsFunc(f.reads(v), func(read *syntax.Name) bool { return isClose(f.parent(f.parent(read))) }) ||
			slices.ContainsFunc(v.bindings, func(b plan.Binding) bool {
				item, ok := f.parent(b.Node).(*syntax.WithItem)
				return ok && f.closes(item.Context)
			})
	})
}
