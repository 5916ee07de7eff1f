package object

import "reflect"

// CopyFaults returns the fields of t, and of what it leads to, that a Copier would not know what to do with.
func CopyFaults(t reflect.Type) []string {
	p := planner{begun: map[reflect.Type]*copyPlan{}}
	p.plan(t)
	return p.faults
}
