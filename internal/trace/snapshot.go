package trace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/live"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/vm"
)

const globalsID = "globals"

// A variable is a Row before its value is described.
type variable struct {
	name  string
	value object.Value
	mark  string
	note  *Note // of the cell that value is
}

// A drawing is the boxes of one step while they are gathered, nearest the frames first.
type drawing struct {
	*Recorder
	step    *Step
	boxes   map[*object.Header]*Box
	pending []variable // reached, in the order of step.Objects
	running map[*object.Generator]vm.Frame
}

// frameID is the same for as long as the frame runs.
func (r *Recorder) frameID(f vm.Frame) string {
	if f.Code() == r.code {
		return globalsID
	}
	if f.Generator != nil {
		return fmt.Sprintf("%s:frame", r.names.show(f.Generator.Value()))
	}
	return fmt.Sprintf("frame:%d:%d", f.Depth, f.Code().FirstLine)
}

func (r *Recorder) snapshot(step *Step, top vm.Frame, leaving *variable) {
	d := &drawing{Recorder: r, step: step, boxes: map[*object.Header]*Box{}, running: map[*object.Generator]vm.Frame{}}
	var stack []vm.Frame
	for f := range r.vm.Frames() {
		if d.running[f.Generator] = f; f.Code().File == r.code.File {
			stack = append(stack, f)
		}
	}
	if len(stack) > 1 {
		step.Caller = lineOf(stack[1])
	}
	step.Depth = len(stack)
	slices.Reverse(stack)

	globals := &Box{ID: globalsID, Kind: "globals", Title: "globals"}
	step.Frames = []*Box{globals}
	d.addEntries(globals, top.Function.Proto.Globals)
	for i, f := range stack {
		box, hidden := globals, len(stack)-maxFrames
		if i > outerFrames && i <= outerFrames+hidden {
			if i == outerFrames+1 {
				step.Frames = append(step.Frames, &Box{ID: "frames", Kind: "frame", Title: "… " + count(hidden, "more frame")})
			}
			continue
		}
		if f.Code() != r.code {
			box = &Box{ID: r.frameID(f), Kind: "frame", Title: clip(f.Code().Name), State: fmt.Sprint("line ", lineOf(f))}
			if step.Frames = append(step.Frames, box); i == len(stack)-1 {
				box.State = fmt.Sprint("line ", step.Line)
			}
		}
		d.fillFrame(box, f, i == len(stack)-1 && step.Event == "line")
	}
	if leaving != nil {
		box := step.Frames[len(step.Frames)-1]
		box.Rows = append(box.Rows, d.row(*leaving))
	}
	r.followCoroutines(top.Generator)
	for _, g := range r.coroutines {
		d.row(variable{value: g.Value()})
	}
	for i := 0; i < len(d.pending); i++ {
		d.fillObject(step.Objects[i], d.pending[i])
	}
}

func lineOf(f vm.Frame) int { return int(f.Code().Origins[f.PC].Line) }

func (r *Recorder) followCoroutines(g *object.Generator) {
	r.coroutines = slices.DeleteFunc(r.coroutines, func(g *object.Generator) bool { return g.Status == object.Finished })
	if g != nil && g.Parent == nil && g.Value().Kind() == object.KindCoroutine && len(r.coroutines) < maxFrames && !slices.Contains(r.coroutines, g) {
		r.coroutines = append(r.coroutines, g)
	}
}

// fillFrame adds f's variables. With before, f has not begun its instruction.
func (d *drawing) fillFrame(box *Box, f vm.Frame, before bool) {
	code := f.Code()
	if f.Generator != nil {
		d.add(box, variable{name: "(runs)", value: f.Generator.Value()})
	}
	if code.Flags&bytecode.ClassBody != 0 {
		if names, ok := object.As[object.Dict](*f.Register(0)); ok {
			d.addEntries(box, names)
		}
	}
	for local := range f.Locals() {
		if v := f.Register(local.Reg); v != nil && !v.IsNothing() && !isImplicit(local.Name) {
			d.add(box, variable{name: local.Name, value: *v, note: d.notes.local(code, local.Name, lineOf(f))})
		}
	}
	if !d.Dynamic {
		d.addCaptures(box, f.Function, "free")
	}
	if d.live[code] == nil {
		d.live[code] = bytecode.Liveness(code)
	}
	for reg := range d.live[code].In(f.PC).All() {
		isNamespace := reg == 0 && code.Flags&(bytecode.TopLevel|bytecode.ClassBody) != 0
		if code.LocalAt(reg, f.PC) != nil || isNamespace || !before && !d.live[code].Across(f.PC).Has(reg) {
			continue
		}
		if v := f.Register(reg); v != nil && d.names.hasBox(*v) && v.Kind() != object.KindCell && v.Kind() != object.KindBoundMethod {
			d.add(box, variable{name: live.Describe(code, f.PC, reg), value: *v})
		}
	}
}

// addEntries adds the names in a namespace.
func (d *drawing) addEntries(box *Box, names *object.Dict) {
	seen := 0
	for key, v := range names.All() {
		if box.More > 0 {
			box.More += names.Len() - seen
			return
		}
		name, _ := key.AsString()
		// Libraries keep their records of a class under names such as __dataclass_fields__ and _member_map_.
		isRecord := box.Kind == "data" && strings.HasPrefix(name, "_") && strings.HasSuffix(name, "_") && !d.runsScript(v)
		if !isImplicit(name) && !isRecord {
			d.add(box, variable{name: name, value: v})
		}
		seen++
	}
}

func (d *drawing) addCaptures(box *Box, f *object.Function, mark string) {
	code := f.Proto.Code
	for i, c := range code.Captures {
		v := variable{name: c.Name, value: f.Captures()[i], mark: mark, note: d.notes.capture(code, i)}
		if mark == "" && v.note != nil && v.note.Tag == copied {
			v.mark = copied
		}
		if !isImplicit(c.Name) {
			d.add(box, v)
		}
	}
}

// add gives box a row if it has room, and otherwise counts it.
func (d *drawing) add(box *Box, v variable) {
	if len(box.Rows) >= maxVariables || len(box.Rows) >= maxRows && box.Kind == "data" {
		box.More++
		return
	}
	box.Rows = append(box.Rows, d.row(v))
}

// row describes a variable, and sees to it that its value has a Box if it needs one.
func (d *drawing) row(v variable) Row {
	row := Row{Name: clip(v.name), Value: d.names.show(v.value), Mark: v.mark}
	if v.name == "(iterator)" && !v.value.IsNothing() && (v.value.Kind() == object.KindList || v.value.Kind() == object.KindTuple) {
		row.Mark = fmt.Sprint("at ", *v.value.Word()) // a loop keeps its position beside the sequence
	}
	if !d.names.hasBox(v.value) {
		row.Value = beside(row.Name, row.Value)
		return row
	}
	key := v.value.Pointer()
	if d.boxes[key] == nil {
		if len(d.pending) == maxObjects {
			d.step.Partial = true
			return row
		}
		d.boxes[key] = &Box{ID: row.Value, Kind: "data"}
		d.step.Objects, d.pending = append(d.step.Objects, d.boxes[key]), append(d.pending, v)
	}
	row.Ref = true
	return row
}
