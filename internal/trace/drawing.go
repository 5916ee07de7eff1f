package trace

import (
	"slices"
	"strconv"
)

// A drawing turns the sketches of a survey into the boxes of a step, nearest the frames first. Only what is drawn gets a number.
type drawing struct {
	*survey
	step     *Step
	admitted map[*sketch]bool
	pending  []*sketch // admitted, in order
	reserved int       // places that are kept for wanted objects
}

func newDrawing(s *survey, step *Step) *drawing {
	d := &drawing{survey: s, step: step, admitted: map[*sketch]bool{}, reserved: len(s.wanted)}
	for _, t := range s.tasks { // first, so that they keep their order whichever is running
		d.admit(variable{value: t.coroutine.Value()})
	}
	return d
}

func (d *drawing) drawAll(sketches []*sketch) (boxes []*Box) {
	for _, k := range sketches {
		boxes = append(boxes, d.draw(k))
	}
	return boxes
}

// drawObjects draws the tasks, what they and the frames lead to, and then whatever changed out of reach of those.
func (d *drawing) drawObjects() {
	drawPending := func() {
		for len(d.step.Objects) < len(d.pending) {
			d.step.Objects = append(d.step.Objects, d.draw(d.pending[len(d.step.Objects)]))
		}
	}
	drawPending()
	for _, k := range d.wanted {
		d.admit(variable{value: k.value})
		drawPending()
	}
}

// admit sees to it that the object in a variable is drawn, unless there is no room.
func (d *drawing) admit(v variable) bool {
	k := d.sketches[sketchKey{object: v.value.Pointer()}]
	switch {
	case d.admitted[k]:
		return true
	case k != nil && k.wanted:
		d.reserved--
	case len(d.pending)+d.reserved >= maxObjects:
		d.step.Partial = true
		return false
	}
	k = d.sketchOf(v)
	k.ID, d.admitted[k], d.pending = d.names.show(v.value), true, append(d.pending, k)
	return true
}

func (d *drawing) draw(k *sketch) *Box {
	box, next := k.Box, 0
	for _, i := range k.chooseRows() {
		row := d.row(k, i)
		row.Skipped, next = i-next, i+1
		box.Rows = append(box.Rows, row)
	}
	box.More = k.len() + k.unread - len(box.Rows)
	return &box
}

func (d *drawing) row(k *sketch, i int) Row {
	v := k.entry(i)
	switch {
	case i >= len(k.items) || k.unordered:
	case k.keys != nil:
		v.name = d.names.show(k.keys[i])
	default:
		v.name = strconv.Itoa(i)
	}
	row := Row{Name: clip(v.name), Value: clip(v.text), Mark: v.mark, Changed: k.changed != nil && k.changed[i]}
	if v.text == "" {
		row.Value = beside(row.Name, d.names.show(v.value))
		row.Ref = d.names.hasBox(v.value) && d.admit(v)
	}
	return row
}

// chooseRows returns the entries to draw, in order. Of too many, they are those in focus and their neighbours, the last two,
// and as many of the first as fit.
func (k *sketch) chooseRows() []int {
	limit := maxVariables
	if k.Kind == "data" {
		limit = maxRows
	}
	var rows []int
	choose := func(i, room int) {
		if i >= 0 && i < k.len() && len(rows) < room && !slices.Contains(rows, i) {
			rows = append(rows, i)
		}
	}
	if k.len() > limit {
		if k.unread == 0 {
			choose(k.len()-1, limit)
			choose(k.len()-2, limit)
		}
		// Both ends of the focus come first: a swap or a slice may span the whole list.
		focus := k.focus
		if len(focus) > limit {
			focus = slices.Concat(focus[:limit/2], focus[len(focus)-limit/2:])
		}
		for _, offset := range []int{0, -1, 1} {
			for n := range focus {
				choose(focus[n/2+n%2*(len(focus)-n)]+offset, limit-2)
			}
		}
	}
	for i := 0; i < k.len() && len(rows) < limit; i++ {
		choose(i, limit)
	}
	slices.Sort(rows)
	return rows
}
