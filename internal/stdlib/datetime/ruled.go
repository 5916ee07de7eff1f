package datetime

import (
	"time"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/stdlib/zoneinfo"
)

// A ruledZone follows the rules of a zone of the IANA database. It is the base of zoneinfo.ZoneInfo.
type ruledZone struct {
	tzinfo
	rules  *zoneinfo.Rules
	recent [16]period // a ring of the periods last looked up
	oldest int
}

// A period has what utcoffset, dst and tzname return during it, in that order.
type period struct {
	start, end, shift int64 // in seconds
	answers           [3]value
}

var ruledZoneType = object.Declare[ruledZone]("datetime._RuledZone", tzinfoType, object.Subclassable)

const secondsPerDay = day / second

func (z *ruledZone) Trace(w *object.Walker) {
	w.Add(object.ValueOf(z.rules))
	for i := range z.recent {
		w.Add(z.recent[i].answers[:]...)
	}
}

// Location returns the zone behind a ZoneInfo, or nil if v is something else.
func Location(v value) *time.Location {
	if z, ok := object.As[ruledZone](v); ok {
		return z.rules.Location
	}
	return nil
}

func (*ruledZone) Members() []member {
	list := []member{
		def.Func2("__new__(cls, rules, /)", func(t *thread, cls *object.Type, rules *zoneinfo.Rules) (*ruledZone, error) {
			z := object.New[ruledZone](t, cls)
			z.rules = rules
			return z, nil
		}),
		def.Func2("fromutc(self, dt, /)", ruledFromUTC),
	}
	for _, method := range [...]zoneMethod{utcoffset, dst, tzname} {
		list = append(list, def.Func2(method.String()+"(self, dt, /)", func(t *thread, z *ruledZone, v value) (value, error) {
			d, err := askedAbout(t, method, v)
			if d != nil {
				p, err := z.atWall(t, d)
				return p.answers[method], err
			}
			if p := z.atUTC(t, 0); p.start == -zoneinfo.Forever && p.end == zoneinfo.Forever {
				return p.answers[method], err
			}
			return object.None, err
		}))
	}
	return list
}

func (z *ruledZone) atUTC(t *thread, seconds int64) period {
	for i := range z.recent {
		if p := &z.recent[i]; p.start <= seconds && seconds < p.end {
			return *p
		}
	}
	found := z.rules.Period(seconds)
	p := period{start: found.Start, end: found.End, shift: found.Offset}
	// A TZif file has 32 bits for an offset, which is within the range of a timedelta.
	p.answers[utcoffset], _ = newDelta(t, deltaType, spanOf(0, found.Offset*second))
	p.answers[dst], _ = newDelta(t, deltaType, spanOf(0, found.Saving*second))
	p.answers[tzname] = t.Substr(found.Name)
	z.recent[z.oldest], z.oldest = p, (z.oldest+1)%len(z.recent)
	return p
}

func (z *ruledZone) atWall(t *thread, d *datetime) (period, error) {
	wall, _ := floorDivMod(d.moment(), second)
	p := z.atUTC(t, wall-secondsPerDay)
	for p.end <= wall+secondsPerDay {
		if err := t.Spend(16); err != nil {
			return p, err
		}
		following := z.atUTC(t, p.end)
		// A repeated or skipped time belongs to the earlier period unless fold is set.
		shift := max(p.shift, following.shift)
		if d.fold {
			shift = min(p.shift, following.shift)
		}
		if wall < p.end+shift {
			break
		}
		p = following
	}
	return p, nil
}

func ruledFromUTC(t *thread, z *ruledZone, v value) (value, error) {
	d, err := z.own(t, v)
	if err != nil {
		return nothing, err
	}
	at, _ := floorDivMod(d.moment(), second)
	p := z.atUTC(t, at)
	r, err := readingAt(t, d.moment()+p.shift*second, span{}, d.zone)
	elapsed := at - p.start
	r.fold = elapsed < secondsPerDay && elapsed < z.atUTC(t, p.start-1).shift-p.shift
	return makeDatetime(t, d.Type(), r, err)
}
