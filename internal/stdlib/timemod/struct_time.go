package timemod

import (
	"math"
	"time"

	"github.com/coil/coil/internal/algo/timefmt"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// structTime is a tuple of nine fields, with two more that are reached only by name.
type structTime struct {
	object.Tuple
	named [2]def.Value
}

var structTimeType = object.Declare[structTime]("time.struct_time", object.TupleType, 0)

const tupleFields = 9

func fieldNames() []string {
	return []string{"tm_year", "tm_mon", "tm_mday", "tm_hour", "tm_min", "tm_sec", "tm_wday", "tm_yday", "tm_isdst", "tm_zone", "tm_gmtoff"}
}

func (s *structTime) Trace(w *object.Walker) {
	s.Tuple.Trace(w)
	w.Add(s.named[:]...)
}

func (s *structTime) field(i int) def.Value {
	if i < tupleFields {
		return s.Items[i]
	}
	return s.named[i-tupleFields].OrNone()
}

func (*structTime) Members() []def.Member {
	list := []def.Member{
		def.Func3("__new__(cls, sequence, dict=None)", construct),
		def.Func1("__repr__(self, /)", repr),
		def.Func1("__reduce__(self, /)", func(t *def.Thread, s *structTime) (def.Value, error) {
			named := t.NewDict()
			for i, name := range fieldNames()[tupleFields:] {
				named.SetName(t, name, s.field(tupleFields+i))
			}
			return t.Tuple(s.Type().Value(), t.Tuple(t.Tuple(s.Items...), named.Value())), nil
		}),
		def.Const("n_sequence_fields", object.Int(tupleFields)),
		def.Const("n_fields", object.Int(len(fieldNames()))),
		def.Const("n_unnamed_fields", object.Int(0)),
	}
	for i, name := range fieldNames() {
		list = append(list, def.Getter(name, func(_ *def.Thread, s *structTime) (def.Value, error) { return s.field(i), nil }))
	}
	return list
}

func construct(t *def.Thread, cls *object.Type, sequence def.Value, named *object.Dict) (*structTime, error) {
	if !ops.IsIterable(sequence) {
		return nil, t.TypeError("constructor requires a sequence")
	}
	given, err := ops.ToTuple(t, sequence)
	if err != nil {
		return nil, err
	}
	if n := len(given.Items); n < tupleFields {
		return nil, t.TypeError("time.struct_time() takes an at least 9-sequence (%d-sequence given)", n)
	} else if n > len(fieldNames()) {
		return nil, t.TypeError("time.struct_time() takes an at most 11-sequence (%d-sequence given)", n)
	}
	s := object.New[structTime](t, cls)
	s.Items = given.Items[:tupleFields:tupleFields]
	copy(s.named[:], given.Items[tupleFields:])
	for i := len(given.Items); named != nil && i < len(fieldNames()); i++ {
		s.named[i-tupleFields] = named.GetName(t, fieldNames()[i])
	}
	return s, nil
}

func repr(t *def.Thread, s *structTime) (def.Value, error) {
	b := t.Builder()
	before := "time.struct_time("
	for i, item := range s.Items {
		b.Add(before + fieldNames()[i] + "=")
		if err := ops.AddRepr(t, &b, item); err != nil {
			b.Discard()
			return def.Value{}, err
		}
		before = ", "
	}
	b.AddByte(')')
	return b.Str()
}

// StructTime makes a struct_time. dst is its tm_isdst.
func StructTime(t *def.Thread, f *timefmt.Fields, dst int) def.Value {
	return newStructTime(t, f, dst).Value()
}

func newStructTime(t *def.Thread, f *timefmt.Fields, dst int) *structTime {
	s := object.New[structTime](t, structTimeType)
	s.Items = t.NewTuple(tupleFields).Items
	for i, n := range [tupleFields]int{f.Year, f.Month, f.Day, f.Hour, f.Minute, f.Second, f.Weekday, f.YearDay, dst} {
		s.Items[i] = object.Int(n)
	}
	if f.Zone != "" {
		s.named[0] = t.Substr(f.Zone)
	}
	if f.HasOffset {
		s.named[1] = object.Int64(int64(f.Offset / time.Second))
	}
	return s
}

// unpack reads the time tuple given to function, without checking the ranges of its fields.
func unpack(t *def.Thread, function string, v def.Value) (f timefmt.Fields, dst int, err error) {
	tuple, ok := object.As[object.Tuple](v)
	if !ok {
		return f, 0, t.TypeError("Tuple or struct_time argument required")
	}
	if len(tuple.Items) != tupleFields {
		return f, 0, t.TypeError("%s(): illegal time tuple argument", function)
	}
	for i, field := range [tupleFields]*int{&f.Year, &f.Month, &f.Day, &f.Hour, &f.Minute, &f.Second, &f.Weekday, &f.YearDay, &dst} {
		if *field, err = ops.Int(t, tuple.Items[i]); err != nil {
			return f, 0, err
		}
		if *field < math.MinInt32 || *field > math.MaxInt32 {
			return f, 0, t.Raise(object.OverflowError, "signed integer is out of range")
		}
	}
	if s, ok := object.As[structTime](v); ok {
		f.Zone, _ = s.field(tupleFields).AsString()
		offset, known := s.field(tupleFields + 1).AsInt()
		f.Offset, f.HasOffset = time.Duration(int32(offset))*time.Second, known
	}
	return f, dst, nil
}

// normalize checks that fields can be printed. Zero stands for the first month or day.
func normalize(t *def.Thread, f *timefmt.Fields) error {
	for _, c := range []struct {
		name        string
		field       *int
		least, most int
	}{
		{"month", &f.Month, 1, 12}, {"day of month", &f.Day, 1, 31}, {"hour", &f.Hour, 0, 23}, {"minute", &f.Minute, 0, 59},
		{"seconds", &f.Second, 0, 61}, {"day of year", &f.YearDay, 1, 366},
	} {
		if *c.field < 0 || *c.field > c.most {
			return t.ValueError("%s out of range", c.name)
		}
		*c.field = max(*c.field, c.least)
	}
	if f.Weekday < -1 {
		return t.ValueError("day of week out of range")
	}
	f.Weekday = (f.Weekday + 7) % 7
	return nil
}
