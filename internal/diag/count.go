package diag

import (
	"strconv"
	"strings"
)

// Count returns a number and a noun, which takes its regular plural if necessary: "1 pass", "2 passes".
func Count(n int, noun string) string {
	if n != 1 && strings.HasSuffix(noun, "s") {
		noun += "es"
	} else if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
