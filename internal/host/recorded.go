package host

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coil/coil/internal/journal"
)

// This file has the recorded form of each question about the clock, waits and streams.

// recordedClock is the time as the script has seen it.
type recordedClock struct {
	zone        *time.Location
	began, wall time.Time     // the start of the entry, and the latest reading
	steady      time.Duration // the latest reading of Elapsed
	mark        time.Duration // the same, but 0 at the start of an entry, since the one before may be rolled back
	offset      time.Duration // from the Host's own stopwatch to the script's

	sleptWall, sleptSteady time.Duration // in a replay, since those readings
}

// catchUp lets the script's clocks go on from where the replay left them. The monotonic one does not
// count the time for which the script was paused.
func (r *Recorder) catchUp() {
	h := r.host
	if r.behind = false; !r.wall.IsZero() {
		h.Advance(r.wall.Add(r.sleptWall).Sub(h.now()))
	}
	r.offset = r.steady + r.sleptSteady - h.elapsed()
}

func (r *Recorder) now() time.Time {
	fields, replayed := r.Take(journal.Wall)
	if !replayed {
		now := r.host.now()
		if r.Observing {
			return now
		}
		fields.Rest = fields.Rest.Int(now.Unix() - r.wall.Unix()).Uint(uint64(now.Nanosecond()))
		r.Add(journal.Wall, fields.Rest)
	}
	r.wall, r.sleptWall = time.Unix(r.wall.Unix()+fields.Int(), int64(fields.Uint())).In(r.zone), 0
	return r.wall
}

func (r *Recorder) elapsed() time.Duration {
	if r.Observing || r.Stopped() != nil {
		return r.steady
	}
	fields, replayed := r.Take(journal.Steady)
	if !replayed {
		fields.Rest = fields.Rest.Int(int64(max(r.steady, r.host.elapsed()+r.offset) - r.mark))
		r.Add(journal.Steady, fields.Rest)
	}
	r.mark += time.Duration(fields.Int())
	r.steady, r.sleptSteady = r.mark, 0
	return r.steady
}

// timer needs no event: a sleep is over if the journal has anything after it.
func (r *Recorder) timer(d time.Duration) <-chan time.Time {
	if !r.Replaying() && r.Live() {
		return r.host.timer(d)
	}
	r.sleptWall, r.sleptSteady = r.sleptWall+d, r.sleptSteady+d
	over := make(chan time.Time)
	close(over)
	return over
}

// wait records how a wait ended: whether a completion came, whether its time passed, and what was left.
func (r *Recorder) wait(live func() (arrived, passed bool, left time.Duration)) (passed bool, left time.Duration) {
	fields, replayed := r.Take(journal.Wait)
	if !replayed {
		r.Launch()
		arrived, passed, left := live()
		fields.Rest = fields.Rest.Bool(arrived).Bool(passed).Int(int64(left))
		r.Add(journal.Wait, fields.Rest)
	}
	r.arrived = fields.Bool() || r.arrived
	return fields.Bool(), time.Duration(fields.Int())
}

func (r *Recorder) next(ctx context.Context, timeout time.Duration) (complete func() error, left time.Duration) {
	h := r.host
	if !r.arrived {
		_, left = r.wait(func() (bool, bool, time.Duration) {
			complete, left = h.next(ctx, timeout)
			return complete != nil, false, left
		})
	}
	if !r.arrived || r.Stopped() != nil {
		return nil, left
	}
	if r.arrived = false; !r.Live() {
		return r.Deliver, 0
	}
	// If the journal ends between a completion's coming and its Result, any completion will do.
	for r.Launch(); complete == nil && ctx.Err() == nil && h.events.pending > 0; {
		complete, _ = h.next(ctx, -1)
	}
	return complete, 0
}

// output does something to a stream, unless that was done before. A script could not be told of a failure
// again in a replay, so that stops the run.
func (r *Recorder) output(commit bool, do func() error) error {
	if r.Observing || r.Replaying() {
		return nil
	}
	if commit {
		if err := r.Commit(); err != nil {
			return err
		}
	}
	if err := do(); err != nil {
		return r.Stop(fmt.Errorf("coil: cannot write the script's output: %w", err))
	}
	return nil
}

func (r *Recorder) read(ctx context.Context, p []byte) (int, error) {
	if r.Observing {
		return 0, errors.ErrUnsupported
	}
	fields, replayed := r.Take(journal.Input)
	if !replayed {
		n, err := r.host.read(ctx, p)
		if err == ErrWoken {
			return 0, err
		}
		fields.Rest = appendError(nil, err).Text(string(p[:n]))
		r.Add(journal.Input, fields.Rest)
	}
	err, data := readError(&fields), fields.Bytes()
	if len(data) > len(p) {
		r.Differ("it reads less input than the journal has")
	}
	return copy(p, data), err
}

// Witness is told the source of each module that is not coil's own. A replay must meet the same.
func (h *Host) Witness(path, source string) {
	if r := h.Recorder; r != nil && !r.Agree(journal.Source, journal.Data(nil).Text(path).Text(Digest([]byte(source)))) {
		r.Differ("the module %s is not what was imported before", path)
	}
}
