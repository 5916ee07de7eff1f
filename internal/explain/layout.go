package explain

import (
	"fmt"
	"reflect"
	"strings"
	"text/tabwriter"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/object"
)

// A drawing is a C struct whose comments line up.
type drawing struct{ rows []string }

func (d *drawing) row(code, format string, args ...any) {
	d.rows = append(d.rows, code+"\t// "+fmt.Sprintf(format, args...)+"\n")
}

func (d *drawing) field(code string, size int, meaning string) {
	d.row("    "+code+";", "%3d  %s", size, meaning)
}

func (d *drawing) String() string {
	var out strings.Builder
	columns := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	_, _ = columns.Write([]byte(strings.Join(d.rows, "") + "};\n")) // a Builder cannot fail
	_ = columns.Flush()
	return out.String()
}

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

func (f *Function) identifier() string { return strings.Trim(f.name(), "<>") }

func (f *Function) closureLayout() string {
	if f.Bytes == 0 {
		return "// no struct: it is never made\n"
	}
	var d drawing
	where := "on the heap"
	if f.plan.Placement != plan.Heap {
		where = "reused from call to call"
	}
	d.row("struct "+f.identifier()+"_closure {", "%3d  bytes, %s", f.Bytes, where)
	if v := f.plan.Hosts; v != nil {
		d.field("Cell "+v.Name+"_cell", object.CellSize, "the variable "+v.Name+" itself")
	}
	header, code := sizeOf[object.Header](), sizeOf[*object.Proto]()
	d.field("Header header", header, "its type and identity")
	d.field("Code *code", code, "the same for every closure of this definition")
	d.field("Extra *extra", object.FunctionSize-header-code, "defaults and attributes, if it has its own")
	for _, c := range f.Captures {
		switch c.Storage {
		case "":
			d.field("Value "+c.Name, object.ValueSize, "a copy")
		case "register":
			d.field("Ref "+c.Name, object.ValueSize, "leads to the variable in its owner's frame")
		default:
			d.field("Ref "+c.Name, object.ValueSize, "leads to the variable's cell")
		}
	}
	return d.String()
}

func (f *Function) generatorLayout() string {
	var d drawing
	g := f.Generator
	d.row("struct "+f.identifier()+"_"+strings.ReplaceAll(g.Kind, " ", "_")+" {", "%3d  bytes; sharing slots saves %d", g.Bytes, g.Saved)
	header, function, state := sizeOf[object.Header](), sizeOf[*object.Function](), sizeOf[int32]()
	d.field("Header header", header, "its type and identity")
	d.field("Closure *function", function, "its code and captures")
	d.field("int32 state", state, "which member of the union is in use")
	d.field("Links links", object.GeneratorSize-header-function-state, "whether it runs, and its place in a chain of delegates")
	d.row("    union {", "%3d  %s", g.Slots*object.ValueSize, count(g.Slots, "slot"))
	for i, s := range g.Keeps {
		name := fmt.Sprint("state", i)
		if i == 0 {
			name = "start"
		}
		d.field("    struct {"+members(s.Values)+"} "+name, len(s.Values)*object.ValueSize, fmt.Sprint("line ", s.Line))
	}
	d.field("    struct {} finished", 0, "everything is released")
	d.rows = append(d.rows, "    };\n")
	return d.String()
}

// members declares a state's values. Those with no name, such as "(iterator)", get one with their slot's number.
func members(values []string) string {
	if len(values) == 0 {
		return ""
	}
	names := make([]string, len(values))
	for slot, name := range values {
		if what, unnamed := strings.CutPrefix(name, "("); unnamed {
			name = fmt.Sprint("_", strings.ReplaceAll(strings.TrimSuffix(what, ")"), " ", "_"), slot)
		}
		names[slot] = name
	}
	return " Value " + strings.Join(names, ", ") + "; "
}
