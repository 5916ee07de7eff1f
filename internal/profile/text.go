package profile

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"
)

// maxRows bounds each table of the text.
const maxRows = 20

// A tally counts the samples in which something was running, and those in which it was anywhere on the stack.
type tally struct{ self, total uint64 }

// tallies counts by the id that key gives each location. Recursion counts once.
func (p *Profile) tallies(key func(location uint64) uint64) map[uint64]tally {
	tallies := map[uint64]tally{}
	for i, stack := range p.stacks.values {
		seen := map[uint64]bool{}
		for rest := []byte(stack); len(rest) > 0 && p.counts[i] > 0; {
			location, size := binary.Uvarint(rest)
			rest = rest[size:]
			id := key(location)
			t := tallies[id]
			if len(seen) == 0 {
				t.self += p.counts[i]
			}
			if !seen[id] {
				t.total += p.counts[i]
			}
			tallies[id], seen[id] = t, true
		}
	}
	return tallies
}

// WriteText writes the samples so far as tables: the functions and the lines that took the most time.
func (p *Profile) WriteText(w io.Writer) error {
	p.settle()
	var samples uint64
	for _, n := range p.counts {
		samples += n
	}
	if samples == 0 {
		_, err := fmt.Fprintf(w, "No samples: the script ran for less than %v.\n", period)
		return err
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%v of processor time. Self leaves out the Python functions that were called; total counts them.\n", time.Duration(samples)*period)
	table := func(heading string, tallies map[uint64]tally, first func(tally) uint64, describe func(id uint64) string) {
		ids := slices.SortedFunc(maps.Keys(tallies), func(a, b uint64) int {
			return cmp.Or(cmp.Compare(first(tallies[b]), first(tallies[a])), cmp.Compare(a, b))
		})
		fmt.Fprintf(&out, "\n%9s %6s %9s %6s  %s\n", "self ms", "", "total ms", "", heading)
		share := func(n uint64) string {
			return fmt.Sprintf("%9d %5.1f%%", (time.Duration(n) * period).Milliseconds(), 100*float64(n)/float64(samples))
		}
		for _, id := range ids[:min(len(ids), maxRows)] {
			if t := tallies[id]; first(t) > 0 {
				fmt.Fprintf(&out, "%s %s  %s\n", share(t.self), share(t.total), describe(id))
			}
		}
	}
	self, total := func(t tally) uint64 { return t.self }, func(t tally) uint64 { return t.total }
	functions := p.tallies(func(location uint64) uint64 { return p.locations.values[location-1].function })
	table("Functions, by self", functions, self, p.describeFunction)
	table("Functions, by total", functions, total, p.describeFunction)
	table("Lines, by self", p.tallies(func(location uint64) uint64 { return location }), self, p.describeLine)
	_, err := io.WriteString(w, out.String())
	return err
}

func (p *Profile) describeFunction(id uint64) string {
	f := p.functions.values[id-1]
	if f.firstLine == 0 {
		return fmt.Sprintf("%s  (%s, inlined)", f.name, f.file)
	}
	return fmt.Sprintf("%s  (%s:%d)", f.name, f.file, f.firstLine)
}

func (p *Profile) describeLine(id uint64) string {
	l := p.locations.values[id-1]
	file, source := p.functions.values[l.function-1].file, ""
	if lines := strings.Split(p.sources[file], "\n"); 0 < l.line && int(l.line) <= len(lines) {
		source = strings.TrimSpace(lines[l.line-1])
	}
	return strings.TrimSpace(fmt.Sprintf("%s:%d  %.80s", file, l.line, source))
}
