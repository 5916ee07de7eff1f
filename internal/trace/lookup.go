package trace

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/vm"
)

// noteLookups notes where the instruction that f is about to execute finds each name that it reads.
func (r *Recorder) noteLookups(f vm.Frame, in bytecode.Instr) {
	if len(r.lookups) >= maxLookups {
		return
	}
	code := f.Code()
	switch name := f.DynamicName(); {
	case name != "" && in.Op != bytecode.StoreShared && in.Op != bytecode.DeleteCell:
		if owner, v := r.vm.FindInCallers(name, false); v != nil {
			r.found(name, *v, "the frame of "+clip(owner.Code().Name)+", by dynamic scope", r.current.frameID(r.names, owner))
		} else {
			r.noteGlobal(f, name)
		}
	case in.Op == bytecode.LoadShared:
		cell := f.Function.Captures()[in.B]
		r.found(code.Captures[in.B].Name, *cell.Cell().Ref, r.names.show(cell)+", through the closure", r.names.show(cell))
	case in.Op == bytecode.LoadCell:
		cell := *f.Register(in.B)
		r.found(code.Names[in.C], *cell.Cell().Ref, r.names.show(cell)+", a local of "+clip(code.Name), r.names.show(cell))
	case in.Op == bytecode.LoadGlobal:
		r.noteGlobal(f, code.Names[in.B])
	case in.Op == bytecode.LoadName || in.Op == bytecode.JumpIfNamed:
		names, ok := object.As[object.Dict](*f.Register(in.C))
		if !ok {
			return // only the script's own __getitem__ could tell
		}
		if v := entry(names, code.Names[in.B]); !v.IsNothing() && code != r.code {
			r.found(code.Names[in.B], v, "the class body", r.current.frameID(r.names, f))
		} else if in.Op == bytecode.LoadName {
			r.noteGlobal(f, code.Names[in.B])
		}
	default:
		// A local is an operand, so no instruction is spent on finding it.
		info := in.Op.Info()
		for i, kind := range []bytecode.Kind{info.A, info.B, info.C, info.D} {
			reg := []int32{in.A, in.B, in.C, in.D}[i]
			if kind != bytecode.In && kind != bytecode.Read && (kind != bytecode.ReadRun || in.C == 0) || in.Op == bytecode.SetFuncAttr && i == 0 {
				continue
			}
			if local := code.LocalAt(reg, f.PC); local != nil && !local.Cell && in.Op != bytecode.MakeCell {
				r.found(local.Name, *f.Register(reg), "the frame of "+clip(code.Name), r.current.frameID(r.names, f))
			}
		}
	}
}

func (r *Recorder) noteGlobal(f vm.Frame, name string) {
	if v := entry(f.Function.Proto.Globals, name); !v.IsNothing() {
		r.found(name, v, "the globals", globalsID)
	} else if v := entry(r.vm.Builtins, name); !v.IsNothing() {
		r.found(name, v, "the builtins", "")
	} else {
		r.found(name, v, "the globals or the builtins", "")
	}
}

func entry(d *object.Dict, name string) object.Value { return d.GetStr(object.SharedStr(name)) }

func (r *Recorder) found(name string, v object.Value, where, box string) {
	l := Lookup{Name: clip(name), Where: where, Box: box}
	if !v.IsNothing() {
		l.Value = beside(l.Name, r.names.show(v))
	}
	if !isImplicit(name) && !slices.Contains(r.lookups, l) {
		r.lookups = append(r.lookups, l)
	}
}

// isImplicit reports whether the compiler or the interpreter supplies a variable or attribute of that name.
func isImplicit(name string) bool {
	switch name {
	case "__name__", "__doc__", "__package__", "__file__", "__builtins__", "__spec__", "__loader__", "__module__",
		"__qualname__", "__firstlineno__", "__static_attributes__", "__classcell__", "__classdictcell__", "__classdict__",
		"__annotate__", "__annotate_func__", "__conditional_annotations__", "__dict__", "__weakref__":
		return true
	}
	return strings.HasPrefix(name, ".")
}
