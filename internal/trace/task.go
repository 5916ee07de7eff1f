package trace

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/vm"
)

// A task is an asyncio task that has not finished, with the outermost of its coroutines that the script wrote. The event
// loop holds them where no arrow would reach, so they are drawn beside the frames.
type task struct {
	id        string
	coroutine *object.Generator
}

const maxTasks = 16

// taskOf returns the task that runs a frame of a stack, or nothing.
func taskOf(stack vm.Stack, f vm.Frame) object.Value { return runner(stack, "Task._run", f.Depth) }

// followTasks brings r.tasks up to date, given the task that runs the frames, or nothing.
func (r *Recorder) followTasks(running object.Value, frames []vm.Frame) {
	r.tasks = slices.DeleteFunc(r.tasks, func(t task) bool { return t.coroutine.Status == object.Finished })
	if running.IsNothing() {
		return
	}
	follow := func(owner, coroutine object.Value) {
		if len(r.tasks) < maxTasks && r.names.runsScript(coroutine) && coroutine.Kind() == object.KindCoroutine && coroutine.Generator().Status != object.Finished {
			if id := r.names.show(owner); !slices.ContainsFunc(r.tasks, func(t task) bool { return t.id == id }) {
				r.tasks = append(r.tasks, task{id, coroutine.Generator()})
			}
		}
	}
	if all, ok := object.As[object.Dict](attribute(attribute(running, "_loop").OrNone(), "_tasks")); ok {
		seen := 0
		for other := range all.All() {
			if follow(other, attribute(other, "_coro")); seen == 4*maxTasks {
				break
			}
			seen++
		}
	}
	for _, f := range slices.Backward(frames) { // the task's own coroutine may be the library's, as with wait_for
		if f.Generator != nil {
			follow(running, f.Generator.Value())
		}
	}
}

// gathering writes the future of asyncio.gather as that call. For anything else it returns "".
func (n *names) gathering(v object.Value) string {
	if v.Type().Name != "_GatheringFuture" || n.libraryClass(v.Type()) != "asyncio.Future" {
		return ""
	}
	children, ok := object.As[object.List](attribute(v, "_children"))
	if !ok {
		return ""
	}
	const most = 3
	var ids []string
	for _, child := range children.Items[:min(len(children.Items), most)] {
		ids = append(ids, n.show(child))
	}
	if len(children.Items) > most {
		ids = append(ids, "…")
	}
	return "gather(" + strings.Join(ids, ", ") + ")"
}
