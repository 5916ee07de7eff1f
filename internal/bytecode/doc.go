package bytecode

import "strings"

// CleanDoc expands a docstring's tabs and removes its indentation.
func CleanDoc(text string) string {
	first, rest, more := strings.Cut(expandTabs(text), "\n")
	first = first[indentation(first):]
	if !more {
		return first
	}
	margin := -1
	for line := range strings.SplitSeq(rest, "\n") {
		if indent := indentation(line); indent < len(line) && (margin < 0 || indent < margin) {
			margin = indent
		}
	}
	var out strings.Builder
	out.Grow(len(first) + 1 + len(rest))
	out.WriteString(first)
	for line := range strings.SplitSeq(rest, "\n") {
		out.WriteByte('\n')
		out.WriteString(line[min(max(margin, 0), indentation(line)):])
	}
	return out.String()
}

func indentation(line string) (n int) {
	for n < len(line) && line[n] == ' ' {
		n++
	}
	return n
}

func expandTabs(text string) string {
	if !strings.Contains(text, "\t") {
		return text
	}
	var out []byte
	column := 0
	for _, b := range []byte(text) {
		if b == '\t' {
			out = append(out, "        "[column%8:]...)
		} else {
			out = append(out, b)
		}
		if b == '\t' || b == '\r' || b == '\n' {
			column = 0
		} else if b&0xC0 != 0x80 {
			column++
		}
	}
	return string(out)
}
