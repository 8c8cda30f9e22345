package diag

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns a hint naming the candidate that word most likely misspells, or "" if none is near.
func Closest(word string, candidates []string) string {
	best := ""
	limit := max(1, len(word)/3) + 1
	lower := strings.ToLower(word)
	for _, c := range candidates {
		if max(len(c)-len(word), len(word)-len(c)) > limit {
			continue
		}
		d := levenshtein.ComputeDistance(lower, strings.ToLower(c))
		if d == 2 && sameLetters(lower, strings.ToLower(c)) {
			d = 1 // Two swapped letters count as one typing mistake.
		}
		if d < limit {
			best = c
			limit = d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("did you mean %q?", best)
}

func sameLetters(a, b string) bool {
	return len(a) == len(b) && !strings.ContainsFunc(a, func(r rune) bool {
		return strings.Count(a, string(r)) != strings.Count(b, string(r))
	})
}
