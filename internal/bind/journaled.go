package bind

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"sync"
	"weak"

	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/journal"
	"github.com/coil/coil/internal/object"
)

// Storage keeps the records of a journal.
type Storage interface {
	Records() iter.Seq2[[]byte, error]
	Append(number uint64, record []byte) error
}

// Journaled is the part of a Session that has a journal.
//
// Invariant: in the state ready, the interpreter is as a replay of the journal would leave it. So all that
// changes it is an entry, which is first put into bytes and then executed from those, live and in a
// replay alike (entries.go). Whatever else may have changed it makes it stale, and it is then built again.
type Journaled struct {
	session  *Session
	storage  Storage
	recorder host.Recorder
	swap     sync.Mutex // held to replace the interpreter, and by Interrupt

	state      journalState
	suspended  bool // the state is unread, but the interpreter shows where the run paused
	id         string
	generation int    // of the interpreter; 0 until the journal has been read
	entry      uint64 // the number of the latest
	inEntry

	recordClasses map[string]*object.Type
	handles       map[uint64]weak.Pointer[handle]
	sweepAt       int
	subject       Ref      // what is being observed
	drafts        *Session // see draft

	bindings   map[string]*binding
	stash      []setting // what Set was given while the state was unread
	declared   []declaration
	unreported error // of a loop that was left
}

// inEntry starts at zero in each outermost entry.
type inEntry struct {
	calls, refs, binds uint64
	replayed           *journal.Entry // nil if it began live
	held               []*asyncCall   // as in host.Recorder
	flying             map[uint64]*asyncCall
}

type journalState uint8

const (
	unread journalState = iota // the journal may hold anything, a run that is to go on included
	stale
	ready
)

var errNeedsResume = errors.New("coil: the journal holds earlier work: call Resume first")

// UseJournal has the Session record everything in storage.
func (s *Session) UseJournal(storage Storage) {
	j := &Journaled{session: s, storage: storage, handles: map[uint64]weak.Pointer[handle]{}, bindings: map[string]*binding{}}
	limit := s.Limits.Memory
	j.recorder = host.Recorder{
		Store: storage.Append, Launch: j.launch, Deliver: j.deliver, Limit: int(min(limit, math.MaxInt)),
		Stop:     func(err error) error { return s.Stop(err) },
		Stopped:  func() error { return s.Stopped() },
		TooLarge: func() error { return &object.LimitError{Resource: "journal", Limit: limit} },
	}
	s.journal = j
}

func (j *Journaled) records(yield func([]byte, error) bool) {
	defer host.Blame("Journal.Records")
	j.storage.Records()(yield)
}

// Interrupt may be called by any goroutine.
func (s *Session) Interrupt() {
	if j := s.journal; j != nil {
		j.swap.Lock()
		defer j.swap.Unlock()
	}
	s.Interpreter.Interrupt()
}

// admitted does work with the gate held, so that several entries can be made as one use of the instance.
func (j *Journaled) admitted(ctx context.Context, held ticket, work func(ctx context.Context, level int64) error) (err error) {
	s := j.session
	if s.Unusable != nil {
		return s.Unusable
	}
	ctx = cmp.Or(ctx, context.Background())
	level, err := s.gate.admit(ctx, held)
	if err != nil {
		return err
	}
	defer s.gate.level.Store(level)
	if level > 0 && j.recorder.Observing { // from an unmarshalling method
		return ErrBusy
	}
	returned := false
	defer func() {
		if !returned && level == 0 {
			j.state = unread
		}
	}()
	fault := host.Catch("", func() { err = work(ctx, level) }) // the host's storage or clock may panic between entries
	if returned = fault == nil; !returned {
		err = fault
	}
	if fault, ok := err.(*Panic); ok {
		err = s.Report(&s.Thread, fault)
	}
	return err
}

// Resume brings the interpreter to where the journal ends, and goes on with any run that is unfinished.
// It returns the outcome of the journal's last run.
func (s *Session) Resume(ctx context.Context) (result Ref, err error) {
	j := s.journal
	if j == nil {
		return result, errors.New("coil: Resume needs an instance with a journal")
	}
	err = j.admitted(ctx, 0, func(ctx context.Context, level int64) error {
		if level > 0 {
			return errors.New("coil: a host function cannot call Resume")
		}
		j.state, j.suspended = unread, false
		last, unfinished, err := j.rebuild(ctx)
		if err != nil {
			return err
		}
		if j.state = ready; unfinished != nil {
			if outcome := j.replay(ctx, unfinished); outcome.isRun || j.state != ready {
				last = outcome
			}
		}
		if result = last.result; result.handle != nil && j.values()[result.handle.id].IsNothing() {
			result.handle = &handle{generation: j.generation} // a later entry released it
		}
		if j.state == ready {
			return cmp.Or(j.applyStash(ctx), last.err)
		}
		return last.err
	})
	return result, err
}

// prepare makes the state ready, for an outermost entry.
func (j *Journaled) prepare(ctx context.Context) error {
	if j.state == unread {
		for _, err := range j.records {
			return cmp.Or(err, errNeedsResume)
		}
	}
	if j.state != ready {
		if _, unfinished, err := j.rebuild(ctx); err != nil {
			return err
		} else if unfinished != nil {
			j.state = unread
			return errNeedsResume
		}
		j.state = ready
	}
	return j.applyStash(ctx)
}

// rebuild replays every finished entry in a new interpreter.
func (j *Journaled) rebuild(ctx context.Context) (last outcome, unfinished *journal.Entry, err error) {
	s, r, before := j.session, &j.recorder, j.state
	if r.Failed == nil {
		if err := r.Commit(); err != nil {
			j.state = unread
			return last, nil, err
		}
	}
	j.swap.Lock()
	s.Restart()
	j.swap.Unlock()
	j.generation, j.recordClasses, j.sweepAt = j.generation+1, map[string]*object.Type{}, 0
	r.Attach(s.Host)
	defer func(track bool) { s.TrackPeak = track }(s.TrackPeak)
	s.TrackPeak = false // the host has had the Stats of these runs
	contents, err := journal.Read(j.records, r.Limit, j.checkHeader, func(e *journal.Entry) error {
		if e.RolledBack {
			last = outcome{}
			return ctx.Err()
		}
		j.state = ready
		outcome := j.replay(ctx, e)
		if j.state != ready {
			return outcome.err
		} else if outcome.isRun {
			last = outcome
		}
		return nil
	})
	if j.state, j.entry, r.Records = before, contents.Entries, contents.Records; err == nil && r.Records == 0 {
		j.id = host.UniqueText()
		r.Start(journal.Data(nil).Uint(journal.Version).Text(j.id).Text(j.setup()))
	}
	return last, contents.Unfinished, err
}

// setup returns a digest of what the interpreter starts from.
func (j *Journaled) setup() string {
	if from := j.session.From; from != nil {
		return host.Digest(journal.Data(nil).Text(j.recorder.Setup()).Uint(from.lineage))
	}
	return j.recorder.Setup()
}

func (j *Journaled) checkHeader(fields journal.Reader) error {
	if j.id = fields.Text(); fields.Text() != j.setup() {
		return journal.Unusable("it was written with other arguments, environment, folders, seed, or kind or zone of clock, or from another template")
	}
	return nil
}

// An outcome is how an entry ended.
type outcome struct {
	result Ref
	err    error
	isRun  bool
}

// record makes a live entry at any level.
func (j *Journaled) record(ctx context.Context, level int64, q request) outcome {
	r := &j.recorder
	if level > 0 {
		if !r.Agree(journal.CallBack, q.data) {
			r.Differ("a host function makes another call-back than the journal has")
		}
		return j.execute(ctx, level, q)
	}
	if err := j.prepare(ctx); err != nil {
		return outcome{err: err}
	}
	return j.begin(ctx, q)
}

// begin makes an outermost live entry, in the state ready.
func (j *Journaled) begin(ctx context.Context, q request) outcome {
	s, r := j.session, &j.recorder
	j.entry, j.inEntry = j.entry+1, inEntry{}
	if r.Begin(append(j.releaseDropped(), q.data...)); s.Stopped() == nil && !q.isBrief() {
		_ = r.Commit() // a failure stops the interpreter
	}
	if stopped := s.Stopped(); stopped != nil { // the entry is in no journal, or it is not known whether it is
		if j.state = stale; r.Failed != nil {
			j.state = unread
		}
		return outcome{err: s.Report(&s.Thread, stopped)}
	}
	return j.end(j.execute(ctx, 0, q))
}

func (j *Journaled) replay(ctx context.Context, e *journal.Entry) outcome {
	j.entry, j.inEntry = e.Number, inEntry{replayed: e}
	fields := j.recorder.Replay(e)
	for range fields.Count() {
		delete(j.values(), fields.Uint())
	}
	return j.end(j.execute(ctx, 0, request{data: fields.Rest}))
}

// end records how an outermost entry ended, and sets the state.
func (j *Journaled) end(o outcome) outcome {
	s, r := j.session, &j.recorder
	defer func() { j.inEntry, r.Held = inEntry{}, 0 }()
	if s.Stopped() == nil {
		if !r.Agree(journal.End, journal.Data(nil).Bool(o.err != nil)) {
			r.Differ("only one of the run and its replay failed (%v)", o.err)
		}
		if s.Stopped() == nil && (o.isRun || r.Records > 0) { // so a journal with any record has a run
			_ = r.Commit() // a failure stops the interpreter
		}
		if s.Stopped() == nil {
			return o
		}
		o.err = s.Report(&s.Thread, s.Stopped())
	}
	o.result, o.err, j.state = Ref{}, cmp.Or(o.err, s.Stopped()), unread
	_, suspended := s.Stopped().(*suspension)
	switch {
	case r.Failed != nil, r.Replaying():
		return o
	case suspended:
		j.saveFinished()
		r.Pause()
	default:
		r.Note(journal.Rollback, nil)
	}
	if err := r.Commit(); err != nil {
		o.err = err // not ErrSuspend, on which the host would count
	} else if j.suspended = suspended; !suspended {
		j.state = stale
	}
	return o
}

// observe does work that is not recorded. If that may have changed the interpreter, which it must say
// beforehand through mayChange, the interpreter is built again when it is next needed.
func (j *Journaled) observe(ctx context.Context, level int64, work func(*Thread) error) error {
	s, r := j.session, &j.recorder
	if level == 0 && !j.suspended {
		if err := j.prepare(ctx); err != nil {
			return err
		}
	}
	r.Observing = true
	defer func() {
		if r.Observing, j.subject = false, (Ref{}); level == 0 && s.Stopped() != nil {
			j.state = min(j.state, stale)
		}
	}()
	return s.within(ctx, level, true, work)
}

func (j *Journaled) mayChange(v Value) error {
	if j.session.IsCallBack() {
		return refuse(object.TypeError, "with a journal, a call-back can only convert plain data, and not %s", v.TypeName())
	}
	j.state = min(j.state, stale)
	return nil
}
