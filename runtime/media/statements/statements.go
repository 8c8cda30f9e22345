// Package statements splits the text formats of models and look-up tables into lines of words.
package statements

import (
	"iter"
	"math"
	"strconv"
	"strings"
)

// Of yields the words of each line that has any, with the line's number.
// # begins a comment, and a backslash at the end joins two lines. The words are valid until the next line.
func Of(text string) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		var words []string
		number := 0
		ending := "\n"
		if !strings.Contains(text, ending) {
			ending = "\r"
		}
		for line := range strings.SplitSeq(strings.TrimPrefix(text, "\ufeff"), ending) {
			number++
			line, _, _ = strings.Cut(line, "#")
			line, continued := strings.CutSuffix(strings.TrimSuffix(line, "\r"), `\`)
			for start, i := 0, 0; i <= len(line); i++ {
				if i == len(line) || line[i] <= ' ' {
					if i > start {
						words = append(words, line[start:i])
					}
					start = i + 1
				}
			}
			if continued || len(words) == 0 {
				continue
			}
			if !yield(number, words) {
				return
			}
			words = words[:0]
		}
	}
}

// ParseNumbers parses words into to, until either runs out. It returns the first word that is not a finite number,
// or "" if there is none.
func ParseNumbers(to []float32, words []string) (bad string) {
	for i, word := range words[:min(len(words), len(to))] {
		x, err := strconv.ParseFloat(word, 32)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return word
		}
		to[i] = float32(x)
	}
	return ""
}
