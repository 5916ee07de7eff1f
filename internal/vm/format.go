package vm

import (
	"strconv"
	"unsafe"

	"github.com/coil/coil/internal/algo/fmtspec"
	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/algo/numfmt"
	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A field is the constant spec of a Format, parsed once for each type that it suits. Formatting a
// number by it cannot fail and gives short ASCII text, so a Format that feeds a Concat leaves the
// number in its register, and the Concat writes it straight into the result.
type field struct {
	empty                    bool
	forInt, forFloat, forStr *fmtspec.Spec
}

const (
	maxFieldWidth = 64
	// maxFieldDistance is how many instructions before a Concat are searched for its Formats.
	maxFieldDistance = 256
)

func parseField(text string) *field {
	if text == "" {
		return &field{empty: true}
	}
	parse := func(kind fmtspec.Kind, check func(*fmtspec.Spec, string) error) *fmtspec.Spec {
		spec, err := fmtspec.Parse(text, kind, "")
		if err != nil || max(spec.Width, spec.Precision) > maxFieldWidth || len(spec.Fill) > 1 || spec.Type == 'c' || check(&spec, "") != nil {
			return nil
		}
		return &spec
	}
	return &field{
		forInt:   parse(fmtspec.Int, numfmt.CheckInt),
		forFloat: parse(fmtspec.Float, numfmt.CheckFloat),
		forStr: parse(fmtspec.Text, func(spec *fmtspec.Spec, name string) error {
			_, err := spec.AppendText(meter.None{}, nil, "", 0, name)
			return err
		}),
	}
}

func (f *field) suitsNumber(v Value) bool {
	return v.IsInt() && (f.empty || f.forInt != nil) || v.IsFloat() && (f.empty || f.forFloat != nil)
}

// appendNumber appends a number that f suits.
func (f *field) appendNumber(text []byte, v Value) []byte {
	switch { // only a meter could fail these
	case f.empty && v.IsInt():
		text = strconv.AppendInt(text, v.Int(), 10)
	case f.empty:
		text = numfmt.AppendRepr(text, v.Float())
	case v.IsInt():
		text, _ = numfmt.AppendInt(meter.None{}, text, v.Int(), f.forInt)
	default:
		text, _ = numfmt.AppendFloat(meter.None{}, text, v.Float(), f.forFloat)
	}
	return text
}

// textSite is the site of a Format, or of a Concat.
type textSite struct {
	field *field
	parts []*instr // the Format of each part that is joined, or nil
}

// studyConcat finds the Formats that make the parts of a Concat. Each part is finished before the
// next is begun, and works only in higher registers.
func (vm *VM) studyConcat(p *proto, concat *instr) {
	src, end := concat.src, p.index(concat)
	formats := make([]*instr, src.C)
	for i, part := end-1, src.C-1; part >= 0 && i >= max(end-maxFieldDistance, 0); i-- {
		if pc := &p.instrs[i]; pc.src.Op.Info().A == bytecode.Write && pc.src.A == src.B+part {
			if pc.src.Op == bytecode.Format {
				pc.use, formats[part] = joined, pc
			}
			part--
		}
	}
	vm.siteOf(p, concat).text = &textSite{parts: formats}
}

func (vm *VM) formatField(pc *instr, v Value) *instr {
	if pc.site == nil || pc.site.text == nil {
		spec, _ := pc.k.AsString()
		vm.siteOf(vm.frame.proto, pc).text = &textSite{field: parseField(spec)}
	}
	f := pc.site.text.field
	switch isStr := v.Kind() == object.KindStr; {
	case isStr && f.empty:
	case isStr && f.forStr != nil && v.Str().IsASCII() && v.Str().Len() <= maxFieldWidth:
		var buf [maxFieldWidth]byte
		text, _ := f.forStr.AppendText(meter.None{}, buf[:0], v.Str().String(), v.Str().Len(), "")
		v = vm.ASCIIFromBytes(text).Value()
	case !f.suitsNumber(v):
		return vm.generic(pc)
	case pc.use != joined:
		var buf [maxFieldWidth]byte
		v = vm.ASCIIFromBytes(f.appendNumber(buf[:0], v)).Value()
	}
	*at(vm.frame.regs, pc.a) = v
	return pc.next()
}

// concatFields is concat for parts of which some may be numbers that their Formats have left.
func (vm *VM) concatFields(pc *instr, parts []Value) *instr {
	var buf [160]byte
	text, extra := buf[:0], 0 // extra counts the bytes that start no code point
	for i, part := range parts {
		if part.Kind() != object.KindStr {
			text = pc.fieldOf(i).appendNumber(text, part)
			continue
		}
		s := part.Str().String()
		if len(text)+len(s) > len(buf) {
			return vm.concatLong(pc, parts)
		}
		text, extra = append(text, s...), extra+len(s)-part.Str().Len()
	}
	*at(vm.frame.regs, pc.a) = vm.CopyStr(unsafe.String(unsafe.SliceData(text), len(text)), len(text)-extra).Value()
	return pc.next()
}

func (pc *instr) fieldOf(part int) *field { return pc.site.text.parts[part].site.text.field }

func (vm *VM) concatLong(pc *instr, parts []Value) *instr {
	for i, part := range parts {
		if part.Kind() != object.KindStr {
			parts[i] = vm.ASCIIFromBytes(pc.fieldOf(i).appendNumber(nil, part)).Value()
		}
	}
	if parts[0].Str().Len() < 256 {
		return vm.generic(pc)
	}
	// Going by Concat keeps s = f"{s}..." linear.
	vm.frame.pc = pc
	v, err := vm.concat(parts[1:])
	if err == nil {
		v, err = vm.Concat(parts[0].Str(), v.Str())
	}
	return vm.put(pc, v, err)
}

func (vm *VM) format(v, spec Value, conversion uint8) (Value, error) {
	if conversion != 0 {
		convert := ops.Repr
		if conversion == 's' {
			convert = ops.Str
		}
		s, err := convert(&vm.Thread, v)
		if err != nil {
			return nothing, err
		}
		if v = s.Value(); conversion == 'a' && !s.IsASCII() {
			if err := vm.ReserveText(3 * len(s.String())); err != nil {
				return nothing, err
			}
			v = vm.Str(ustr.EscapeNonASCII(s.String()))
		}
	}
	if spec.IsNone() {
		spec = object.EmptyStr.Value()
	}
	s, err := ops.Format(&vm.Thread, v, spec.Str())
	return s.Value(), err
}

func (vm *VM) concat(parts []Value) (Value, error) {
	size, length := 0, 0
	for _, part := range parts {
		size, length = size+len(part.Str().String()), length+part.Str().Len()
	}
	s, text, err := vm.BuildStr(size, length)
	if err != nil {
		return nothing, err
	}
	for _, part := range parts {
		text = text[copy(text, part.Str().String()):]
	}
	return s.Value(), nil
}
