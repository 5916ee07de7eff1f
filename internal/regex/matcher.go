package regex

import (
	"strings"
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/meter"
)

// Mode says where a match may begin and end.
type Mode uint8

// The modes. NotEmpty may be added to any of the others.
const (
	Search   Mode = 0
	Anchored Mode = 1            // begins at the given position
	Full     Mode = Anchored | 2 // and ends with the subject
	NotEmpty Mode = 4            // is not the empty match at the given position
)

// A Matcher is reusable working space. The zero value is ready for use.
type Matcher struct {
	// Spans holds, after a match, the start and end offset of each group from 0; both are -1 if it took no part.
	// It is overwritten by the next call.
	Spans []int
	// LastGroup is the group that closed last, or 0.
	LastGroup int

	meter     meter.Meter
	registers []int
	stack     []frame
	work      int // steps not yet reported to the meter
}

const (
	pollInterval = 4096    // steps between reports to the meter
	scanWindow   = 1 << 16 // bytes scanned between reports
	keptFrames   = 1024    // the largest stack kept from one call to the next
)

// Find looks for re in subject from the offset pos. What lies before pos is visible to anchors and lookbehind.
func (m *Matcher) Find(limits meter.Meter, re *Regexp, subject string, pos int, mode Mode) (bool, error) {
	if len(subject)-pos < re.minWidth {
		return false, nil
	}
	if cap(m.registers) < re.registers {
		m.registers = make([]int, re.registers)
	}
	m.registers = m.registers[:re.registers]
	m.Spans = m.registers[:2*re.Groups+2]
	for i := range m.Spans {
		m.Spans[i] = -1
	}
	m.meter, m.LastGroup = limits, 0
	m.work += re.Groups
	found, err := m.search(re, subject, pos, mode)
	if cap(m.stack) > keptFrames {
		m.stack = nil
	}
	if found {
		for i := 2; i < len(m.Spans); i += 2 {
			if m.Spans[i+1] < m.Spans[i] || m.Spans[i] < 0 {
				m.Spans[i], m.Spans[i+1] = -1, -1
			}
		}
	}
	return found, err
}

func (m *Matcher) search(re *Regexp, s string, pos int, mode Mode) (bool, error) {
	minEnd := 0
	if mode&NotEmpty != 0 {
		minEnd = pos + 1
	}
	if mode&Full == Full {
		minEnd = max(minEnd, len(s))
	}
	plan := &re.start
	if mode&Anchored != 0 || plan.anchored {
		return m.run(re, s, pos, minEnd)
	}
	for {
		var err error
		if pos, err = m.candidate(plan, s, pos); err != nil || pos < 0 || len(s)-pos < re.minWidth {
			return false, err
		}
		if found, err := m.run(re, s, pos, minEnd); found || err != nil {
			return found, err
		}
		if plan.run != nil {
			if pos, err = m.span(plan.run, s, pos); err != nil {
				return false, err
			}
		}
		if pos++; pos > len(s) {
			return false, nil
		}
		for re.text && pos < len(s) && !utf8.RuneStart(s[pos]) {
			pos++
		}
	}
}

// candidate returns the first position from pos at which a match could begin, or -1.
func (m *Matcher) candidate(plan *startPlan, s string, pos int) (int, error) {
	if plan.first == nil {
		return pos, nil
	}
	for pos < len(s) {
		start, limit := pos, min(len(s), pos+scanWindow)
		if plan.prefix == "" {
			for first := plan.first; pos < limit && !first.has(s[pos]); {
				pos++
			}
		} else if i := strings.Index(s[pos:min(len(s), limit+len(plan.prefix)-1)], plan.prefix); i >= 0 {
			pos += i
		} else {
			pos = limit
		}
		m.work += (pos - start) / 4
		if pos < limit {
			return pos, nil
		}
		if err := m.poll(); err != nil {
			return 0, err
		}
	}
	return -1, nil
}

// span returns the end of the run of members of set at pos.
func (m *Matcher) span(set *charSet, s string, pos int) (int, error) {
	for {
		limit := min(len(s), pos+scanWindow)
		end := set.span(s, pos, limit)
		m.work += (end - pos) / 4
		if end < limit || end == len(s) {
			return end, nil
		}
		if err := m.poll(); err != nil {
			return 0, err
		}
		pos = end
	}
}

// take consumes up to count members of set, and returns where they end and how many are missing.
func (m *Matcher) take(set *charSet, s string, pos, count int, text bool) (end, missing int, err error) {
	for ; count > 0; count-- {
		if pos < len(s) && s[pos] < utf8.RuneSelf && set.table[s[pos]] {
			pos++
		} else if next := set.step(s, pos, text); next >= 0 {
			pos = next
		} else {
			break
		}
		if m.work++; m.work > pollInterval {
			if err := m.poll(); err != nil {
				return 0, 0, err
			}
		}
	}
	return pos, count, nil
}

func (m *Matcher) poll() error {
	work := m.work
	m.work = 0
	return m.meter.Spend(work)
}
