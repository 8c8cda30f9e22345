package diag

import (
	"strconv"
	"strings"
)

// Count gives a number with its regular noun: "1 pass", "2 passes".
func Count(n int, noun string) string {
	if n != 1 && strings.HasSuffix(noun, "s") {
		noun += "es"
	} else if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
