// Package object holds Python's values, their storage, and the Thread that runs and limits them.
//
// A Value is a pointer and a word. Ints, floats, bools and None point at a static tag and keep their
// payload in the word; everything else points at a Go struct that starts with a Header. The zero
// Value is "nothing": an unbound variable, a missing argument, the end of an iterator. It must never
// reach a script. Two Values are the same object if they are ==.
//
// Kind is the quick test, and means the exact builtin type. As also accepts subclasses:
//
//	if v.Kind() == object.KindList { fast(v.List()) }
//	if l, ok := object.As[object.List](v); ok { ... }
//
// A native type is a struct, a declaration, and its members, which package def builds:
//
//	type Deque struct {
//		object.Header
//		items []object.Value
//	}
//	var DequeType = object.Declare[Deque]("collections.deque", object.ObjectType, object.Subclassable)
//	func (d *Deque) Trace(w *object.Walker) { w.Slice(d.items) }
//	func (*Deque) Members() []object.Member { return []object.Member{def.Func2("append(self, x, /)", push)} }
//
// Instances come from New. Special methods are ordinary members. Native types and their members are
// shared by all instances and never change; what a module must remember goes in State. A Template copies
// both by their fields: copy_plan.go has the tags for those that are not plain data.
//
// An error is an *Exception, which a script can catch, or anything else, which ends the run: pass
// errors on unchanged, and test them with Raised.
//
// What native code owes to the limits:
//
//   - Reserve before an allocation whose size the script chooses. Constructors charge for the rest.
//     What Go alone keeps, and is reserved in parts, needs a Builder or a Workspace.
//   - Spend in every loop whose length the script chooses. Calls and ops.Next already do.
//   - Enter and Leave around recursion over data. Calls, and ops' Next, Repr, Compare and Hash already do.
//   - Hold a half-built container, or any value kept across a loop, while Python code or more
//     allocation may run, so that it is measured. The arguments of a call are held already.
//   - Any call, hash or comparison may change any container: check indexes again after it.
package object
