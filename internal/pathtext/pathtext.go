// Package pathtext carries the path of a file, which need not be UTF-8, through formats such as JSON that must be.
package pathtext

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Encode returns a path as UTF-8. Each byte that is not UTF-8 becomes a NUL and two hexadecimal digits,
// which is unambiguous because no path holds a NUL.
func Encode(path string) string {
	var text strings.Builder
	for len(path) > 0 {
		r, size := utf8.DecodeRuneInString(path)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&text, "\x00%02x", path[0])
		} else {
			text.WriteString(path[:size])
		}
		path = path[size:]
	}
	return text.String()
}

var escapedByte = regexp.MustCompile(`\x00[89a-f][0-9a-f]`)

// Decode undoes Encode.
func Decode(text string) string {
	return escapedByte.ReplaceAllStringFunc(text, func(escape string) string {
		value, _ := strconv.ParseUint(escape[1:], 16, 8) // The expression has matched two digits.
		return string([]byte{byte(value)})
	})
}
