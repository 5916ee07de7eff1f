// Package trace records what the VM does with a script, step by step, and shows it as text or as a page.
//
// Invariant: recording reads the VM's own frames and objects, and neither changes them nor runs Python
// code. So a traced script behaves as it does under --no-opt, and its __repr__ is never called.
//
// A step is taken after the work that it names, so its changes are those of its own line.
//
// record.go, suspension.go and thread.go decide when to take a step. snapshot.go sketches its frames, and object.go,
// native.go and library.go its objects; survey.go finds what has changed, and drawing.go chooses what to show.
package trace

// The bounds of one step.
const (
	maxFrames    = 16
	outerFrames  = 4 // of a deeper stack, the outermost that are kept
	maxWaiting   = 8 // frames of other threads
	maxObjects   = 80
	maxVariables = 60 // of a frame or the globals
	maxRows      = 16 // of an object
	maxLookups   = 16
	maxText      = 60   // characters of a value or a name
	maxOutput    = 4096 // bytes
)

// A Step is one event and the environment just after it.
type Step struct {
	Event   string   `json:"event"` // call, line, return, yield, await, pause, resume, raise, close or end
	Line    int      `json:"line"`
	Next    int      `json:"next,omitempty"`   // the line that this frame runs next, if that is known
	Caller  int      `json:"caller,omitempty"` // the line at which the frame below waits
	Depth   int      `json:"depth"`            // of the stack
	Says    string   `json:"says"`
	Lookups []Lookup `json:"lookups,omitempty"` // since the step before
	Output  string   `json:"output,omitempty"`  // likewise
	// Within is the ID of the task or thread that runs the step, or "" for the main thread outside any task.
	Within string `json:"within,omitempty"`
	// Paused and Resumed have the IDs of the generators that do so in this step, innermost first.
	Paused  []string `json:"paused,omitempty"`
	Resumed []string `json:"resumed,omitempty"`

	Frames  []*Box `json:"-"` // the globals, then the stack, outermost first
	Waiting []*Box `json:"-"` // frames of the other threads
	Objects []*Box `json:"-"`
	// Partial says that more objects are reachable than Objects has.
	Partial bool `json:"partial,omitempty"`
}

// A Lookup is one use of a name.
type Lookup struct {
	Name  string `json:"name"`
	Value string `json:"value,omitempty"` // "" if it was not found
	Where string `json:"where"`
	Box   string `json:"box,omitempty"` // the ID of the Box that has the variable
}

// A Box is the globals, a frame or an object.
type Box struct {
	// ID is the same in every step. That of an object, such as "cell 2", is also what it is called.
	ID    string `json:"id"`
	Kind  string `json:"kind"` // globals, frame, function, cell, generator or data
	Title string `json:"title,omitempty"`
	State string `json:"state,omitempty"`
	Rows  []Row  `json:"rows,omitempty"`
	More  int    `json:"more,omitempty"`  // rows left out, in all
	Owner string `json:"owner,omitempty"` // the thread of a waiting frame, or the task of a coroutine
	New   bool   `json:"new,omitempty"`
	// StateChanged, like New and Row.Changed, compares with the step before.
	StateChanged bool  `json:"stateChanged,omitempty"`
	Note         *Note `json:"note,omitempty"`
}

// A Row is a variable, an item or an attribute.
type Row struct {
	Name    string `json:"name"`
	Value   string `json:"value"` // the value itself, or with Ref the ID of its Box
	Ref     bool   `json:"ref,omitempty"`
	Mark    string `json:"mark,omitempty"` // free, default, "at N", or what the optimiser does: copied or released
	Changed bool   `json:"changed,omitempty"`
	Skipped int    `json:"skipped,omitempty"` // rows left out just before this one
}

// A Note says what the optimiser makes of a function, a generator or a cell.
type Note struct {
	Tag     string `json:"tag"` // a word or two
	Verdict string `json:"verdict"`
	Reason  string `json:"reason,omitempty"`
}

// An Ending says why there are no more steps.
type Ending struct {
	Kind   string `json:"kind"` // finished, failed or cut
	Says   string `json:"says"`
	Output string `json:"output,omitempty"` // since the last step
}

// A View receives a trace as it is made. An error from Add cuts the trace, and says why.
type View interface {
	Add(step *Step) error
	End(ending Ending) error
}
