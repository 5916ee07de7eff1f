package trace

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/live"
	"github.com/coil/coil/internal/object"
)

// fillObject describes the value of the variable by which an object was first reached.
func (d *drawing) fillObject(box *Box, reached variable) {
	switch v := reached.value; v.Kind() {
	case object.KindCell:
		box.Kind, box.Note = "cell", reached.note
		d.add(box, variable{name: reached.name, value: *v.Cell().Ref})
	case object.KindFunction:
		d.fillFunction(box, v.Function())
	case object.KindGenerator, object.KindCoroutine, object.KindAsyncGenerator:
		d.fillGenerator(box, v.Generator())
	case object.KindBoundMethod:
		d.add(box, variable{name: "function", value: v.BoundMethod().Func})
		d.add(box, variable{name: "self", value: v.BoundMethod().Self})
	case object.KindType:
		box.Title = clip(v.Class().Name)
		d.addEntries(box, v.Class().Dict())
	default:
		d.addContents(box, v)
		d.addAttributes(box, v)
	}
}

func (d *drawing) fillFunction(box *Box, f *object.Function) {
	code := f.Proto.Code
	box.Kind, box.Title, box.Note = "function", clip(code.Name), d.notes.functions[code].closure()
	if box.State = fmt.Sprint("line ", code.FirstLine); code.File != d.code.File {
		box.State = "from another module"
	}
	if !d.Dynamic || code.File != d.code.File {
		d.addCaptures(box, f, "")
	}
	defaults := f.Defaults()
	for i, v := range defaults {
		if param := code.Positional - len(defaults) + i; param >= 0 {
			d.add(box, variable{name: code.Params[param], value: v, mark: "default"})
		}
	}
	if x := f.PeekExtra(); x != nil && x.KwDefaults != nil {
		first := len(box.Rows)
		d.addEntries(box, x.KwDefaults)
		for i := first; i < len(box.Rows); i++ {
			box.Rows[i].Mark = "default"
		}
	}
	d.addAttributes(box, f.Value())
}

func (d *drawing) fillGenerator(box *Box, g *object.Generator) {
	if box.Kind, box.State = "generator", "finished"; g.Func == nil { // a finished link that the VM will reuse
		return
	}
	code := g.Code()
	box.Title = clip(code.Name)
	if _, ok := d.running[g]; ok {
		box.State, box.Note = "running", d.notes.functions[code].generator()
		return
	}
	if g.Status == object.Finished {
		return
	}
	f := d.vm.Suspended(g)
	box.State, box.Note = fmt.Sprintf("state %d, paused at line %d", g.State, lineOf(f)), d.notes.functions[code].generator()
	if code.File != d.code.File {
		box.State = "paused in another module"
	}
	if g.State == 0 {
		box.State = "state 0, not started"
	}
	for _, reg := range code.Suspensions[g.State].Live {
		v := variable{name: live.Describe(code, f.PC, reg), value: *f.Register(reg)}
		if local := code.LocalAt(reg, f.PC); local != nil && d.notes.functions[code].releases(g.State, code.Origins[f.PC], local.Name) {
			v.mark = "released"
		}
		if v.note = d.notes.local(code, v.name, lineOf(f)); !v.value.IsNothing() {
			d.add(box, v)
		}
	}
	if !d.Dynamic {
		d.addCaptures(box, g.Func, "free")
	}
}

// addContents adds what the native part of v holds.
func (d *drawing) addContents(box *Box, v object.Value) {
	list, isList := object.As[object.List](v)
	tuple, isTuple := object.As[object.Tuple](v)
	dict, isDict := object.As[object.Dict](v)
	set, isSet := object.As[object.Set](v)
	size := 0
	switch {
	case isList:
		size = d.addItems(box, list.Items)
	case isTuple:
		size = d.addItems(box, tuple.Items)
	case isDict:
		size = dict.Len()
		for key, item := range dict.All() {
			if d.add(box, variable{name: d.names.show(key), value: item}); box.More > 0 {
				break
			}
		}
	case isSet:
		size = set.Len()
		for item := range set.All() {
			if d.add(box, variable{value: item}); box.More > 0 {
				break
			}
		}
	case scalar(v) != "":
		box.Rows = []Row{{Value: clip(scalar(v))}}
		return
	case v.Kind() != object.KindInstance:
		d.addReferents(box, v)
		return
	default:
		return
	}
	if box.More = size - len(box.Rows); size == 0 {
		box.State = "empty"
	}
}

func (d *drawing) addItems(box *Box, items []object.Value) int {
	for i, item := range items[:min(len(items), maxRows)] {
		d.add(box, variable{name: strconv.Itoa(i), value: item})
	}
	return len(items)
}

// addReferents adds the objects that a native object such as a map or a deque keeps alive.
func (d *drawing) addReferents(box *Box, v object.Value) {
	const maxSearched = 1024
	searched := 0
	object.EachReferent(v, func(held object.Value) bool {
		if box.More == 0 && d.names.hasBox(held) {
			d.add(box, variable{name: "(holds)", value: held})
		}
		searched++
		return searched < maxSearched
	})
}

// addAttributes adds v's own attributes. Of a library's private ones, it shows only those that lead
// straight back to the script.
func (d *drawing) addAttributes(box *Box, v object.Value) {
	isOwn := isScriptClass(v.Type())
	object.EachOwn(v, true, func(key, attr object.Value) {
		name, _ := key.AsString()
		if !isImplicit(name) && (isOwn || !strings.HasPrefix(name, "_") || d.runsScript(attr)) {
			d.add(box, variable{name: name, value: attr})
		}
	})
}

func (d *drawing) runsScript(v object.Value) bool {
	var code *bytecode.Code
	if g, ok := object.As[object.Generator](v); ok && g.Func != nil {
		code = g.Code()
	} else if v.Kind() == object.KindFunction {
		code = v.Function().Proto.Code
	}
	return code != nil && code.File == d.code.File
}
