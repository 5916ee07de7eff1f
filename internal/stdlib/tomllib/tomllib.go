// Package tomllib turns the tree of package toml into Python values.
package tomllib

import (
	"github.com/coil/coil/internal/algo/toml"
	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Module is _tomllib, which the shipped module tomllib wraps.
var Module = &def.Module{Name: "_tomllib", Members: func() []def.Member {
	return []def.Member{def.Func3("parse(doc, parse_float, make_moment, /)", parse)}
}}

type converter struct {
	t                      *def.Thread
	parseFloat, makeMoment def.Value
}

func parse(t *def.Thread, doc *object.Str, parseFloat, makeMoment def.Value) (def.Value, error) {
	table, err := toml.Parse(t, doc.String())
	if fault, ok := err.(*toml.Error); ok {
		index := ustr.Count(doc.String()[:fault.Offset])
		return object.Nothing, ops.RaiseImported(t, "tomllib", "TOMLDecodeError", t.Str(fault.Msg), doc.Value(), object.Int(index))
	}
	if err == toml.ErrTooDeep {
		err = t.Raise(object.RecursionError, "%s", err.Error())
	}
	if err != nil {
		return object.Nothing, err
	}
	return converter{t, parseFloat, makeMoment}.value(table)
}

func (c converter) value(node toml.Value) (def.Value, error) {
	if err := c.t.Enter(); err != nil {
		return object.Nothing, err
	}
	defer c.t.Leave()
	switch node := node.(type) {
	case string:
		return c.t.Substr(node), nil
	case bool:
		return object.Bool(node), nil
	case toml.Integer:
		return c.t.Call(object.IntType.Value(), c.t.Substr(string(node)), object.Int(0))
	case toml.Float:
		v, err := c.t.Call(c.parseFloat, c.t.Substr(string(node)))
		if err == nil && (v.IsA(object.DictType) || v.IsA(object.ListType)) {
			err = c.t.ValueError("parse_float must not return dicts or lists")
		}
		return v, err
	case toml.Moment:
		return c.moment(node)
	case *toml.Array:
		return c.array(node)
	}
	return c.table(node.(*toml.Table))
}

func (c converter) moment(m toml.Moment) (def.Value, error) {
	day, clock, offset := object.None, object.None, object.None
	if m.HasDate {
		day = c.t.Tuple(object.Int(m.Year), object.Int(m.Month), object.Int(m.Day))
	}
	if m.HasTime {
		clock = c.t.Tuple(object.Int(m.Hour), object.Int(m.Minute), object.Int(m.Second), object.Int(m.Microsecond))
	}
	if m.HasOffset {
		offset = object.Int(m.OffsetMinutes)
	}
	return c.t.Call(c.makeMoment, day, clock, offset)
}

func (c converter) array(array *toml.Array) (_ def.Value, err error) {
	list := c.t.NewList(len(array.Items))
	defer c.t.Release(c.t.Hold(list.Value()))
	for i, item := range array.Items {
		if list.Items[i], err = c.value(item); err != nil {
			return object.Nothing, err
		}
	}
	return list.Value(), nil
}

func (c converter) table(table *toml.Table) (def.Value, error) {
	dict := c.t.NewDictSized(len(table.Keys))
	defer c.t.Release(c.t.Hold(dict.Value()))
	for _, key := range table.Keys {
		v, err := c.value(table.Values[key])
		if err != nil {
			return object.Nothing, err
		}
		dict.SetStr(c.t, c.t.Substr(key).Str(), v)
	}
	return dict.Value(), nil
}
