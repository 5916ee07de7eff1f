// Package report formats an uncaught exception as CPython prints it.
//
// It calls the script's own __str__ and __dir__ methods. Whatever fails there, a limit included, is
// shown as a placeholder: a report is always made, and its length is bounded.
package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/exception"
)

// Short names for what every signature here uses.
type (
	Value     = object.Value
	Thread    = object.Thread
	Exception = object.Exception
)

const (
	maxGroupWidth = 15
	maxGroupDepth = 10
	maxRepeats    = 3    // of one entry, before the rest are counted
	maxEntries    = 1000 // of one traceback; the innermost are kept
	maxReport     = 16 << 20
	maxWork       = 1 << 26 // entries visited, and bytes of source searched over 16
)

// Format returns the report of e, which ends with a line end.
func Format(t *Thread, e *Exception) string {
	p := printer{t: t, seen: map[*Exception]bool{}, entries: map[object.Place]string{}}
	p.chain(e)
	if p.full() {
		p.out.WriteString("... (the rest of this report is too long to show)\n")
	}
	return p.out.String()
}

// Stack returns the traceback of running functions, which are given innermost first.
func Stack(t *Thread, stack []object.Place) string {
	p := printer{t: t, entries: map[object.Place]string{}}
	stack = slices.Clone(stack)
	slices.Reverse(stack)
	p.places("", "", stack)
	return p.out.String()
}

// IsHidden reports whether tracebacks leave a place out, as they do the workings of asyncio.
func IsHidden(place object.Place) bool {
	return strings.HasPrefix(place.Code.File.Name, object.LibraryRoot+"/asyncio/")
}

type printer struct {
	t       *Thread
	out     strings.Builder
	seen    map[*Exception]bool
	entries map[object.Place]string
	depth   int // of the box that is being drawn around a group's member; 0 outside any
	work    int
	closed  bool // the last line written ends a box
}

func (p *printer) full() bool { return p.out.Len() > maxReport || p.work > maxWork }

// write adds lines, behind the margin of the current box.
func (p *printer) write(text string) { p.writeBehind("| ", text) }

func (p *printer) writeBehind(margin, text string) {
	for line := range strings.Lines(text) {
		if p.full() {
			return
		}
		if p.depth > 0 {
			p.out.WriteString(strings.Repeat("  ", p.depth) + margin)
		}
		p.out.WriteString(line)
	}
	p.closed = false
}

// chain writes e after the exceptions that led to it.
func (p *printer) chain(e *Exception) {
	type link struct {
		e     *Exception
		after string
	}
	var links []link
	for after := ""; e != nil; {
		p.seen[e], links = true, append(links, link{e, after})
		switch {
		case e.Cause != nil && !p.seen[e.Cause]:
			e, after = e.Cause, "\nThe above exception was the direct cause of the following exception:\n\n"
		case e.Context != nil && !e.SuppressContext && !p.seen[e.Context]:
			e, after = e.Context, "\nDuring handling of the above exception, another exception occurred:\n\n"
		default:
			e = nil
		}
	}
	p.work += len(links)
	for _, l := range slices.Backward(links) {
		if p.full() {
			return
		}
		if members := exception.Members(p.t, l.e); members != nil {
			p.group(l.e, members)
		} else {
			p.traceback("| ", "", l.e.Traceback)
			p.write(Summary(p.t, l.e))
		}
		if l.after != "" {
			p.write(l.after)
		}
	}
}

func (p *printer) group(e *Exception, members []Value) {
	if p.depth > maxGroupDepth {
		p.write(fmt.Sprintf("... (max_group_depth is %d)\n", maxGroupDepth))
		return
	}
	outer, margin := p.depth, "| "
	if outer == 0 {
		p.depth, margin = 1, "+ "
	}
	p.traceback(margin, "Exception Group ", e.Traceback)
	p.write(Summary(p.t, e))
	for i, member := range members[:min(len(members), maxGroupWidth+1)] {
		corner, title := "  ", strconv.Itoa(i+1)
		switch i {
		case 0:
			corner = "+-"
		case maxGroupWidth:
			title = "..."
		}
		p.writeBehind(corner, "+---------------- "+title+" ----------------\n")
		if p.depth++; i < maxGroupWidth {
			p.chain(member.Exception())
		} else {
			p.write("and " + counted(len(members)-i, "more exception") + "\n")
		}
		p.depth--
	}
	if !p.closed {
		p.writeBehind("  ", "+------------------------------------\n")
	}
	p.depth, p.closed = outer, true
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func (p *printer) traceback(margin, kind string, tb *object.Traceback) {
	var places []object.Place
	for ; tb != nil; tb = tb.Next {
		places = append(places, tb.Place)
	}
	p.places(margin, kind, places)
}

func (p *printer) places(margin, kind string, places []object.Place) {
	p.work += len(places)
	places = slices.DeleteFunc(places, IsHidden)
	if places = places[max(0, len(places)-p.limit()):]; len(places) == 0 {
		return
	}
	p.writeBehind(margin, kind+"Traceback (most recent call last):\n")
	for len(places) > 0 && !p.full() {
		first, run := places[0], 1
		for run < len(places) && sameLine(first, places[run]) {
			run++
		}
		for _, place := range places[:min(run, maxRepeats)] {
			if p.entries[place] == "" {
				if p.work += len(place.Code.File.Text) / 16; p.full() {
					return
				}
				p.entries[place] = entry(p.t, place)
			}
			p.write(p.entries[place])
		}
		if run > maxRepeats {
			p.write("  [Previous line repeated " + counted(run-maxRepeats, "more time") + "]\n")
		}
		places = places[run:]
	}
}

// limit returns how many entries of a traceback to show.
func (p *printer) limit() int {
	if sys := p.t.Modules.GetName(p.t, "sys"); !sys.IsNothing() {
		if n, ok := object.LoadOwn(sys, p.t.Intern("tracebacklimit")).AsInt(); ok {
			return int(max(0, min(n, 1<<30)))
		}
	}
	return maxEntries
}

func sameLine(a, b object.Place) bool {
	return a.Origin.Line == b.Origin.Line && a.Name() == b.Name() && a.Code.File.Name == b.Code.File.Name
}
