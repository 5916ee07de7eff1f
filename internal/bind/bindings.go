package bind

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/coil/coil/internal/journal"
	"github.com/coil/coil/internal/object"
)

// This file is Set with a journal. Data is recorded. What has a func in it cannot be, so the journal has
// its name, and a replay takes it from the host.

// A binding is what the host has Set a name to in this process, where that is not data.
type binding struct {
	latest any
	at     map[[2]uint64]any // by the entry, and the count of binds within it
}

// A setting is a Set that has not been recorded yet.
type setting struct {
	name string
	request
}

func (j *Journaled) bind(t *Thread, name string, v any) error {
	j.binds++
	b, place := j.bindings[name], [2]uint64{j.entry, j.binds}
	switch {
	case b == nil:
		j.recorder.Differ("it needs %s, so Set that before Resume", name)
		return t.Stopped()
	case v != nil:
		b.at[place] = v
	case b.at[place] != nil:
		v = b.at[place]
	default:
		v = b.latest
	}
	if err := j.session.set(t, name, v); err != nil {
		return err
	}
	return j.checkConstants(t, name)
}

// checkConstants records the data that came with a binding's funcs, or compares it. A replay may have more.
func (j *Journaled) checkConstants(t *Thread, name string) error {
	digests := map[string]string{}
	j.findConstants(name, j.session.Main.Dict.GetName(t, name), 0, digests)
	fields, replayed := j.recorder.Take(journal.Constants)
	if !replayed {
		var d journal.Data
		for _, path := range slices.Sorted(maps.Keys(digests)) {
			d = d.Text(path).Text(digests[path])
		}
		j.recorder.Add(journal.Constants, d)
	}
	for len(fields.Rest) > 0 {
		if path := fields.Text(); digests[path] != fields.Text() {
			j.recorder.Differ("%s is not what it was Set to before", path)
		}
	}
	return t.Stopped()
}

func (j *Journaled) findConstants(path string, v Value, depth int, digests map[string]string) {
	const deepest = 4
	members, _ := object.As[object.Dict](v)
	module, isModule := object.As[object.Module](v)
	if isModule {
		members = module.Dict
	}
	if v.Kind() == object.KindBuiltin || j.session.Spend(1) != nil {
		return
	}
	if members != nil && (isModule || depth < deepest) && depth <= maxModuleDepth && hasOnlyNames(members) {
		for key, member := range members.All() {
			if name, _ := key.AsString(); !isModule || !strings.HasPrefix(name, "__") {
				j.findConstants(path+"."+name, member, depth+1, digests)
			}
		}
		return
	}
	digests[path] = j.session.survey([]Value{v}).digest()
}

func hasOnlyNames(d *object.Dict) bool {
	for key := range d.All() {
		if name, ok := key.AsString(); !ok || strings.Contains(name, ".") {
			return false
		}
	}
	return true
}

func (j *Journaled) set(name string, v any) error {
	return j.admitted(context.Background(), 0, func(ctx context.Context, level int64) error {
		if level == 0 && j.state != unread {
			if err := j.prepare(ctx); err != nil {
				return err
			}
		}
		data, err := j.draft(ctx, func(d *Session) (Value, error) {
			modules := d.NewDict()
			defer d.Release(d.Hold(modules.Value()))
			return d.convert(&d.Thread, name, v, modules)
		})
		q, waits := request{data: append(journal.Data{askSet}.Text(name), data...)}, level == 0 && j.state == unread
		if m, ok := err.(*mismatch); ok && m.cause == errNotData {
			q = request{data: journal.Data{askBind}.Text(name), bound: v}
			if j.bindings[name] == nil || waits {
				j.bindings[name] = &binding{at: map[[2]uint64]any{}}
			}
			j.bindings[name].latest = v
		} else if err != nil {
			return j.session.Report(&j.session.Thread, within(err, "%s", name))
		}
		if declare(&j.declared, j.session.declaration(name, v)); !waits {
			return j.record(ctx, level, q).err
		}
		j.stash = append(slices.DeleteFunc(j.stash, func(old setting) bool { return old.name == name }), setting{name, q})
		return nil
	})
}

// applyStash records the Sets that the replay did not meet.
func (j *Journaled) applyStash(ctx context.Context) error {
	for len(j.stash) > 0 {
		first := j.stash[0]
		j.stash = slices.Delete(j.stash, 0, 1)
		if err := j.begin(ctx, first.request).err; err != nil {
			return err
		}
	}
	return nil
}
