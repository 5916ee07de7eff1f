package host

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/coil/coil/internal/journal"
)

// A Recorder stands between a Host and the world. Live, it adds each answer to a journal. Replaying an
// entry, it gives the recorded answers instead, and goes live when they run out.
//
// Invariants:
//
//  1. An interpreter that is given the same answers asks the same questions. So a question of another kind
//     than the next event means that the replay differs, and stops the run.
//  2. What is pending is committed before any effect: output, or a host call.
//  3. Once the run is stopped nothing is added or taken, since clean-up after a stop is not replayed.
type Recorder struct {
	// Store appends a record durably.
	Store func(number uint64, record []byte) error
	// Stop ends the run, and Stopped returns why it is ending.
	Stop    func(error) error
	Stopped func() error
	// Limit bounds the bytes of an entry, which is stopped with TooLarge if it needs more.
	Limit    int
	TooLarge func() error

	// Held counts the asynchronous calls that began in the replay, and so are not really running. Launch
	// starts them all. Deliver completes the one whose Result is the next event.
	Held    int
	Launch  func()
	Deliver func() error

	// Records is the number of the next record.
	Records uint64
	// Failed is why the journal and the interpreter no longer agree.
	Failed error
	// Observing is set during work that is not recorded, and so may have no effect.
	Observing bool

	host    *Host
	pending journal.Data
	size    int            // of the entry
	events  journal.Reader // still to be replayed
	paused  bool           // and all output up to the next question was written before
	behind  bool           // the clock has not been caught up with the replay
	arrived bool           // stands for events.arrived, which a replay does not set
	key     [32]byte       // of the entry's randomness

	endsInPause bool
	recordedClock
}

// commitSize is how much may be pending without an effect that needs it.
const commitSize = 1 << 20

// Attach makes h, which must be idle, as new but for its input, and has r record it.
func (r *Recorder) Attach(h *Host) {
	h.Recorder, r.host = r, h
	h.entropy, h.inodes, h.events.idle = entropy{}, 0, 0
	if h.from != nil {
		h.Continue(h.from)
	}
	r.pending, r.events, r.paused, r.Failed, r.Held, r.arrived = nil, journal.Reader{}, false, nil, 0, false
	r.recordedClock, r.behind = recordedClock{zone: h.now().Location()}, true
}

// Setup returns a digest of the settings that a script can see without asking a question.
func (r *Recorder) Setup() string {
	h := r.host
	d := journal.Data(nil).Text(h.Cwd).Text(r.zone.String()).Int(int64(h.Resolution())).Bool(h.Seeded())
	if h.Seeded() {
		d = d.Uint(*h.Seed)
	}
	for _, list := range [...][]string{h.Args, h.Env} {
		d = d.Uint(uint64(len(list)))
		for _, item := range list {
			d = d.Text(item)
		}
	}
	for _, list := range [...][]Mount{h.Mounts, h.ModulePath, h.SitePath} {
		d = d.Uint(uint64(len(list)))
		for _, m := range list {
			d = d.Text(m.Path).Bool(m.InMemory)
		}
	}
	return Digest(d)
}

// Digest returns the first half of the SHA-256 of data.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return string(sum[:len(sum)/2])
}

// UniqueText returns letters and digits that nobody else has.
func UniqueText() string { return rand.Text() }

// Start begins an empty journal with a Header.
func (r *Recorder) Start(header journal.Data) {
	r.pending = journal.Data(nil).Uint(0).Event(journal.Header, header)
}

// Begin starts a live entry, whose Begin event ends with those fields.
func (r *Recorder) Begin(fields journal.Data) {
	r.Live()
	_, _ = rand.Read(r.key[:]) // never fails
	now := r.host.now()
	r.size = 0
	r.enter(now.Unix(), uint64(now.Nanosecond()))
	r.Add(journal.Begin, append(journal.Data(nil).Text(string(r.key[:])).Int(now.Unix()).Uint(uint64(now.Nanosecond())), fields...))
}

// Replay starts to replay an entry, and returns the fields that Begin was given.
func (r *Recorder) Replay(e *journal.Entry) journal.Reader {
	fields := journal.Reader{Rest: e.Begin}
	r.events, r.paused, r.size = journal.Reader{Rest: e.Events}, e.Paused, len(e.Begin)+len(e.Events)
	r.endsInPause = e.Paused
	copy(r.key[:], fields.Bytes())
	r.enter(fields.Int(), fields.Uint())
	return fields
}

func (r *Recorder) enter(seconds int64, nanoseconds uint64) {
	r.wall = time.Unix(seconds, int64(nanoseconds)).In(r.zone)
	r.began, r.sleptWall, r.mark = r.wall, 0, 0
	if !r.host.Seeded() { // each entry has a key of its own, so that a rollback repeats no secret
		r.host.entropy = entropy{}
	}
}

// Replaying reports whether the script is known to have been here before.
func (r *Recorder) Replaying() bool { return len(r.events.Rest) > 0 || r.paused }

// Live reports whether the replay has no more answers, which then ends it.
func (r *Recorder) Live() bool {
	if len(r.events.Rest) > 0 {
		return false
	}
	if r.paused = false; r.behind {
		r.catchUp()
	}
	return true
}

// Peek returns the next event to replay, whose kind is 0 if there is none.
func (r *Recorder) Peek() (journal.Kind, journal.Reader) {
	events := r.events
	return events.Event()
}

// Take returns the recorded answer to a question, unless that must be asked live. If the run is stopped,
// the answer is empty.
func (r *Recorder) Take(kind journal.Kind) (fields journal.Reader, replayed bool) {
	switch {
	case r.Observing:
		return fields, false
	case r.Stopped() != nil:
		return fields, true
	case r.Live():
		return fields, false
	}
	found, fields := r.events.Event()
	if found != kind {
		r.Differ("it comes to %s where the journal has %s", kind, found)
		return journal.Reader{}, true
	}
	return fields, true
}

// Agree adds an event or, in a replay, reports whether the next one is the same.
func (r *Recorder) Agree(kind journal.Kind, fields journal.Data) bool {
	recorded, replayed := r.Take(kind)
	if !replayed {
		r.Add(kind, fields)
	}
	return !replayed || string(recorded.Rest) == string(fields)
}

// Differ stops a replay that does not match the journal.
func (r *Recorder) Differ(format string, args ...any) {
	r.fail(journal.Unusable("the replay differs: %s", fmt.Sprintf(format, args...)))
}

func (r *Recorder) fail(err error) {
	if r.Stopped() == nil {
		r.Failed = err
		_ = r.Stop(err) // the next step returns it
	}
}

// Add adds an event to those that are pending.
func (r *Recorder) Add(kind journal.Kind, fields journal.Data) {
	if r.Observing || r.Stopped() != nil {
		return
	}
	if !r.Note(kind, fields) {
		_ = r.Stop(r.TooLarge()) // the next step returns it
	} else if len(r.pending) > commitSize {
		_ = r.Commit() // likewise
	}
}

// Note is Add for what is said about an entry from outside. It reports whether the event fits; one with no
// fields always does.
func (r *Recorder) Note(kind journal.Kind, fields journal.Data) bool {
	const framing = 6 // a kind and a length
	if len(fields) > 0 && r.size+framing+len(fields) > min(r.Limit, journal.MaxRecord-2*commitSize) {
		return false
	}
	if len(r.pending) == 0 {
		r.pending = r.pending.Uint(r.Records)
	}
	before := len(r.pending)
	r.endsInPause = false
	r.pending = r.pending.Event(kind, fields)
	r.size += len(r.pending) - before
	return true
}

// Pause notes that the entry was suspended, unless that is still the last thing that the journal says.
func (r *Recorder) Pause() {
	if !r.endsInPause {
		r.Note(journal.Pause, nil)
	}
}

// Commit stores what is pending as one record. A failure also stops the run.
func (r *Recorder) Commit() error {
	if len(r.pending) == 0 || r.Failed != nil {
		return r.Failed
	}
	var err error
	if fault := Catch("Journal.Append", func() { err = r.Store(r.Records, r.pending) }); fault != nil {
		r.Failed = fault
	} else if err != nil {
		r.Failed = fmt.Errorf("coil: cannot append to the journal: %w", err)
	}
	if r.pending, r.Records = nil, r.Records+1; r.Failed != nil {
		_ = r.Stop(r.Failed) // the next step returns it
	}
	return r.Failed
}
