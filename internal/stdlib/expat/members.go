package expat

import (
	"math"

	"github.com/coil/coil/internal/algo/xmlscan"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func (*parser) Members() []def.Member {
	members := []def.Member{
		def.Func3("Parse(self, data, isfinal=False, /)", parse),
		def.Func2("ParseFile(self, file, /)", parseFile),
		def.Func3("ExternalEntityParserCreate(self, context, encoding=None, /)", createExternal),
		def.Proc2("SetBase(self, base, /)", func(_ *thread, p *parser, base *object.Str) error {
			p.base = base.Value()
			return nil
		}),
		def.Func1("GetBase(self, /)", func(_ *thread, p *parser) (value, error) { return p.base, nil }),
		def.Func1("GetInputContext(self, /)", func(t *thread, p *parser) (value, error) {
			if !p.busy {
				return object.None, nil
			}
			return t.CopyBytes(p.scanner.Context()), nil
		}),
		def.Func2("SetParamEntityParsing(self, flag, /)", func(_ *thread, p *parser, flag int) (int, error) {
			if p.scanner.Begun() {
				return 0, nil
			}
			p.scanner.ParamEntities = flag
			return 1, nil
		}),
		def.Proc2("UseForeignDTD(self, flag=True, /)", func(t *thread, p *parser, flag bool) error {
			if p.scanner.Begun() {
				return p.raise(t, xmlscan.AlreadyParsing)
			}
			p.scanner.ForeignDTD = flag
			return nil
		}),
		def.Proc2("SetReparseDeferralEnabled(self, flag, /)", func(_ *thread, p *parser, flag bool) error {
			p.scanner.Eager = !flag
			return nil
		}),
		def.Func1("GetReparseDeferralEnabled(self, /)", func(_ *thread, p *parser) (bool, error) { return !p.scanner.Eager, nil }),

		switchOf("buffer_text", func(p *parser) *bool { return &p.buffering }),
		switchOf("ordered_attributes", func(p *parser) *bool { return &p.ordered }),
		switchOf("specified_attributes", func(p *parser) *bool { return &p.specifiedOnly }),
		switchOf("namespace_prefixes", func(p *parser) *bool { return &p.scanner.Triplets }),
		def.Attribute("buffer_size", func(_ *thread, p *parser) (int, error) { return p.bufferSize, nil }, setBufferSize),
		def.Getter("buffer_used", func(_ *thread, p *parser) (int, error) { return len(p.buffer), nil }),
		def.Getter("intern", func(_ *thread, p *parser) (*object.Dict, error) { return p.names, nil }),
		def.Getter("ErrorCode", func(_ *thread, p *parser) (int, error) { return p.errorCode(), nil }),

		// For xml.etree, which writes names as {uri}local, and for minidom.
		def.Proc1("_open_names_with_brace(self, /)", func(_ *thread, p *parser) error {
			p.scanner.Opener = "{"
			return nil
		}),
		def.Getter("_internal_subset", func(_ *thread, p *parser) (string, error) { return p.scanner.InternalSubset(), nil }),
	}
	for _, when := range []string{"Current", "Error"} {
		members = append(members,
			def.Getter(when+"LineNumber", func(_ *thread, p *parser) (int, error) { return p.scanner.Position().Line, nil }),
			def.Getter(when+"ColumnNumber", func(_ *thread, p *parser) (int, error) { return p.scanner.Position().Column, nil }),
			def.Getter(when+"ByteIndex", func(_ *thread, p *parser) (int, error) {
				if !p.scanner.Begun() {
					return -1, nil
				}
				return p.scanner.Position().Byte, nil
			}))
	}
	members = append(members, guardSetters("SetBillionLaughsAttackProtection", func(p *parser) *xmlscan.Guard { return &p.scanner.Expansion })...)
	members = append(members, guardSetters("SetAllocTracker", func(p *parser) *xmlscan.Guard { return &p.scanner.Allocation })...)
	return append(members, handlerAttributes()...)
}

func switchOf(name string, field func(*parser) *bool) def.Member {
	get := func(_ *thread, p *parser) (bool, error) { return *field(p), nil }
	return def.Attribute(name, get, func(t *thread, p *parser, v value) error {
		if v.IsNothing() {
			return t.Raise(object.RuntimeError, "Cannot delete attribute")
		}
		on, err := ops.Truth(t, v)
		if err != nil {
			return err
		}
		if *field(p) = on; !p.buffering {
			return p.flush(t)
		}
		return nil
	})
}

func setBufferSize(t *thread, p *parser, v value) error {
	if v.IsNothing() || !v.IsA(object.IntType) {
		return t.TypeError("buffer_size must be an integer")
	}
	size, err := ops.Int(t, v)
	switch {
	case err != nil, size == p.bufferSize:
		return err
	case size <= 0:
		return t.ValueError("buffer_size must be greater than zero")
	case size > math.MaxInt32:
		return t.ValueError("buffer_size must not be greater than %d", math.MaxInt32)
	}
	p.bufferSize = size
	return p.flush(t)
}

// guardSetters lets a script move a guard. The instance's limits hold whatever it chooses.
func guardSetters(prefix string, guard func(*parser) *xmlscan.Guard) []def.Member {
	refuse := func(t *thread, why string) error { return ops.RaiseImported(t, "pyexpat", "ExpatError", t.Str(why)) }
	return []def.Member{
		def.Proc2(prefix+"ActivationThreshold(self, threshold, /)", func(t *thread, p *parser, threshold int) error {
			if threshold < 0 {
				return t.ValueError("Cannot convert negative int")
			}
			if p.isChild {
				return refuse(t, "parser must be a root parser")
			}
			guard(p).Threshold = uint64(threshold)
			return nil
		}),
		def.Proc2(prefix+"MaximumAmplification(self, max_factor, /)", func(t *thread, p *parser, factor float64) error {
			if factor < 1 || math.IsNaN(factor) {
				return refuse(t, "'max_factor' must be at least 1.0")
			}
			if p.isChild {
				return refuse(t, "parser must be a root parser")
			}
			guard(p).Factor = factor
			return nil
		}),
	}
}
