// Package spell finds the name that a mistyped one was meant to be, by the measure CPython uses.
package spell

const (
	editCost      = 2
	caseCost      = 1
	maxLength     = 40
	maxCandidates = 750
)

// Nearest returns the candidate closest to name, or "" if none is close enough. The first wins a tie.
func Nearest(name string, candidates []string) string {
	if len(name) > maxLength || len(candidates) > maxCandidates {
		return ""
	}
	best, least := "", len(name)*editCost+maxLength
	for _, candidate := range candidates {
		if candidate == name || len(candidate) > maxLength {
			continue
		}
		// At most a third of the characters may need changing.
		if d := distance(name, candidate); d < least && d <= (len(name)+len(candidate)+3)*editCost/6 {
			best, least = candidate, d
		}
	}
	return best
}

func distance(a, b string) int {
	var row [maxLength + 1]int
	for j := range len(b) + 1 {
		row[j] = j * editCost
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] += editCost
		for j := range len(b) {
			replace := editCost
			if a[i] == b[j] {
				replace = 0
			} else if lower := a[i] | 0x20; lower == b[j]|0x20 && lower >= 'a' && lower <= 'z' {
				replace = caseCost
			}
			diagonal, row[j+1] = row[j+1], min(diagonal+replace, row[j+1]+editCost, row[j]+editCost)
		}
	}
	return row[len(b)]
}
