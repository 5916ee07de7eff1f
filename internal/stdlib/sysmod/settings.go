package sysmod

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// SettingsModule is _settings, by which a module written in Python has its state put back after a
// run that was stopped: see object.Settings.
var SettingsModule = &def.Module{Name: "_settings", Members: func() []object.Member {
	return []object.Member{
		def.Proc2("keep_items(namespace, /, *names)", func(t *Thread, namespace *object.Dict, names *object.Tuple) error {
			return keepAll(t, namespace.Value(), names, false)
		}),
		def.Proc2("keep_slots(owner, /, *names)", func(t *Thread, owner Value, names *object.Tuple) error {
			if owner.Kind() != object.KindInstance {
				return t.TypeError("keep_slots() needs an instance of a Python class, not %s", owner.TypeName())
			}
			return keepAll(t, owner, names, true)
		}),
		def.Proc3("per_thread(owner, name, initial, /)", perThread),
		// in_progress returns the set in which code marks what it has entered, until a finally clause takes the mark out.
		def.Func0("in_progress()", func(t *Thread) (*object.Set, error) {
			s := object.State[settings](t)
			if s.inProgress == nil {
				s.inProgress = t.NewSet()
			}
			return s.inProgress, nil
		}),
	}
}}

type settings struct {
	sys        *object.Dict // once it is imported
	kept       []setting
	inProgress *object.Set
}

// A setting is an item of a dict, or a slot of an instance. If its value is a list, the items are kept too.
type setting struct {
	owner Value
	name  *object.Str
	slot  bool
	saved Value // nothing if it was absent
	items []Value
}

const (
	settingSize = 96
	// maxSettings bounds the work of a checkpoint, which no limit covers.
	maxSettings = 1024
)

func keepAll(t *Thread, owner Value, names *object.Tuple, slot bool) error {
	for _, v := range names.Items {
		if v.Kind() != object.KindStr {
			return t.TypeError("a setting's name must be str, not %s", v.TypeName())
		}
		if len(object.State[settings](t).kept) >= maxSettings {
			return t.ValueError("too many settings")
		}
		keep(t, setting{owner: owner, name: v.Str(), slot: slot})
	}
	return nil
}

func keep(t *Thread, kept setting) {
	s := object.State[settings](t)
	kept.save(t)
	t.Charge(settingSize)
	s.kept = append(s.kept, kept)
}

func (s *setting) save(t *Thread) {
	if s.slot {
		s.saved = object.LoadSlot(s.owner, s.name)
	} else {
		s.saved = s.owner.Dict().GetStr(s.name)
	}
	clear(s.items)
	if s.items = s.items[:0]; s.isList() {
		before := cap(s.items)
		s.items = append(s.items, s.saved.List().Items...)
		t.Charge((cap(s.items) - before) * object.ValueSize)
	}
}

func (s *setting) isList() bool { return !s.saved.IsNothing() && s.saved.Kind() == object.KindList }

func (s *setting) restore(t *Thread) {
	switch {
	case s.slot:
		object.StoreSlot(t, s.owner, s.name, s.saved)
	case s.saved.IsNothing():
		s.owner.Dict().DeleteStr(t, s.name)
	default:
		s.owner.Dict().SetStr(t, s.name, s.saved)
	}
	if s.isList() {
		clear(s.saved.List().Items)
		s.saved.List().Items, s.items = s.items, nil
	}
}

// Checkpoint implements object.Settings.
func (s *settings) Checkpoint(t *Thread) {
	for i := range s.kept {
		s.kept[i].save(t)
	}
}

// Rollback implements object.Settings.
func (s *settings) Rollback(t *Thread) {
	for i := range s.kept {
		s.kept[i].restore(t)
	}
	if s.inProgress != nil {
		s.inProgress.Clear()
	}
}

func (s *settings) Trace(w *object.Walker) {
	w.Add(s.sys.Value(), s.inProgress.Value())
	for _, kept := range s.kept {
		w.Bytes(settingSize)
		w.Add(kept.owner, kept.name.Value(), kept.saved)
		w.Slice(kept.items)
	}
}
