package profile

import (
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"io"
	"time"
)

// message is an encoded protocol buffer. The few fields needed are written here because pprof's own
// package compiles dozens of regular expressions when a process starts.
type message []byte

func (m message) number(field int, n uint64) message {
	return binary.AppendUvarint(append(m, byte(field<<3)), n)
}

func (m message) bytes(field int, b []byte) message {
	return append(binary.AppendUvarint(append(m, byte(field<<3|2)), uint64(len(b))), b...)
}

// numbers returns a message whose fields 1, 2 and so on are values.
func numbers(values ...uint64) (m message) {
	for i, n := range values {
		m = m.number(i+1, n)
	}
	return m
}

// The fields of pprof's message Profile.
const (
	fieldSampleType = 1
	fieldSample     = 2
	fieldMapping    = 3
	fieldLocation   = 4
	fieldFunction   = 5
	fieldString     = 6
	fieldTime       = 9
	fieldDuration   = 10
	fieldPeriodType = 11
	fieldPeriod     = 12
)

// Write writes the samples so far as a compressed pprof profile.
func (p *Profile) Write(w io.Writer) error {
	p.settle()
	var strs table[string]
	text := func(s string) uint64 { return strs.id(s) - 1 }
	text("") // must come first

	cpu := numbers(text("cpu"), text("nanoseconds"))
	m := message{}.bytes(fieldSampleType, numbers(text("samples"), text("count"))).bytes(fieldSampleType, cpu).
		bytes(fieldPeriodType, cpu).number(fieldPeriod, uint64(period)).
		number(fieldTime, uint64(p.start.UnixNano())).number(fieldDuration, uint64(time.Since(p.start)))
	// One mapping, which says that it has its functions, files, lines and inlined frames already.
	m = m.bytes(fieldMapping, numbers(1, 0, 0, 0, text("coil"), 0, 1, 1, 1, 1))
	for i, stack := range p.stacks.values {
		if p.counts[i] == 0 {
			continue
		}
		m = m.bytes(fieldSample, message{}.bytes(1, []byte(stack)).number(2, p.counts[i]).number(2, p.counts[i]*uint64(period)))
	}
	for i, l := range p.locations.values {
		m = m.bytes(fieldLocation, numbers(uint64(i+1), 1).bytes(4, numbers(l.function, uint64(l.line))))
	}
	for i, f := range p.functions.values {
		// With no system name, pprof does not take <module> or <locals> for a C++ template.
		m = m.bytes(fieldFunction, numbers(uint64(i+1), text(f.name), 0, text(f.file), uint64(f.firstLine)))
	}
	for _, s := range strs.values {
		m = m.bytes(fieldString, []byte(s))
	}
	zipped := gzip.NewWriter(w)
	_, err := zipped.Write(m)
	return cmp.Or(err, zipped.Close())
}
