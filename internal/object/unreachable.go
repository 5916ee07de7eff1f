package object

// TakeUnreachable takes out of d, and returns, the keys that only d keeps alive. It is for a table that
// should not hold its keys, and whose values hold nothing.
// It walks all memory, so the caller must make that rare, by counts that repeat from run to run.
func (t *Thread) TakeUnreachable(d *Dict) *List {
	entries := append([]dictEntry(nil), d.entries...) // where a walk cannot see them
	d.Clear(t)
	t.Measure()
	taken := t.NewList(0)
	for _, e := range entries {
		switch {
		case e.key.p == nil:
		case e.key.IsShared() || e.key.p.mark == t.walkNumber:
			d.insert(t, e.key, e.hash, e.value)
		default:
			taken.Items = append(taken.Items, e.key)
		}
	}
	t.Charge(len(taken.Items) * ValueSize)
	return taken
}
