package trace

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/coil/coil/internal/explain"
)

// Text is the View that prints each step as it is taken.
type Text struct {
	out    io.Writer
	source explain.Source
	steps  int
	noted  map[Note]bool // a verdict is spelled out once
}

// NewText makes a Text for the script whose source is text.
func NewText(out io.Writer, text string) *Text {
	return &Text{out: out, source: explain.NewSource(text), noted: map[Note]bool{}}
}

// Add implements View.
func (t *Text) Add(step *Step) error {
	var b bytes.Buffer
	t.steps++
	if fmt.Fprintf(&b, "step %d: ", t.steps); step.Within != "" {
		b.WriteString("in " + step.Within + ", ")
	}
	b.WriteString(step.Says + "\n")
	fmt.Fprintf(&b, "%6d | %s\n", step.Line, printable(prefix(strings.TrimSpace(t.source.Line(step.Line)))))
	for _, l := range step.Lookups {
		if l.Value == "" {
			fmt.Fprintf(&b, "  missed   %s in %s\n", l.Name, l.Where)
		} else {
			fmt.Fprintf(&b, "  found    %s = %s in %s\n", l.Name, l.Value, l.Where)
		}
	}
	writeOutput(&b, step.Output)
	for _, box := range slices.Concat(step.Frames, step.Waiting, step.Objects) {
		t.writeBox(&b, box)
	}
	if step.Partial {
		fmt.Fprintf(&b, "  … only the nearest %d objects are shown\n", maxObjects)
	}
	b.WriteByte('\n')
	_, err := t.out.Write(b.Bytes())
	return err
}

func writeOutput(b *bytes.Buffer, output string) {
	for line := range strings.Lines(output) {
		fmt.Fprintf(b, "  printed  %s\n", printable(strings.TrimSuffix(line, "\n")))
	}
}

func (t *Text) writeBox(b *bytes.Buffer, box *Box) {
	head := strings.TrimSpace(box.ID + " " + box.Title)
	switch box.Kind {
	case "globals":
		head = box.Title
	case "frame":
		if head = "frame " + box.Title; box.Owner != "" {
			head += ", waiting in " + box.Owner
		}
	case "generator":
		if box.Owner != "" {
			head += ", in " + box.Owner
		}
	}
	if box.State != "" {
		head += " (" + star(box.StateChanged) + box.State + ")"
	}
	fmt.Fprintf(b, " %1s%s", star(box.New), head)
	separator, after := ": ", box.More
	for _, row := range box.Rows {
		if after -= row.Skipped; row.Skipped > 0 {
			fmt.Fprintf(b, "%s… %d more", separator, row.Skipped)
			separator = ", "
		}
		b.WriteString(separator + star(row.Changed))
		if separator = ", "; row.Ref {
			b.WriteString(strings.TrimSpace(row.Name + " -> " + row.Value))
		} else {
			b.WriteString(strings.TrimPrefix(row.Name+" = "+row.Value, " = "))
		}
		if row.Mark != "" {
			b.WriteString(" (" + row.Mark + ")")
		}
	}
	if after > 0 {
		fmt.Fprintf(b, ", … %d more", after)
	}
	if note := box.Note; note != nil {
		if b.WriteString("  [" + note.Tag + "]"); !t.noted[*note] {
			t.noted[*note] = true
			b.WriteString("\n      optimised, " + note.Verdict)
			if note.Reason != "" {
				b.WriteString("; because " + printable(note.Reason))
			}
		}
	}
	b.WriteByte('\n')
}

func star(changed bool) string {
	if changed {
		return "*"
	}
	return ""
}

// End implements View. It leaves out the report of a failure, which has gone to standard error.
func (t *Text) End(ending Ending) error {
	var b bytes.Buffer
	writeOutput(&b, ending.Output)
	summary, _, _ := strings.Cut(ending.Says, "\n")
	b.WriteString(summary + "\n")
	_, err := t.out.Write(b.Bytes())
	return err
}
