// Package numbered names and finds the files of a picture sequence, such as "frame%04d.png".
package numbered

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Pattern is a path whose file name may have counters, which stand for a frame's number.
type Pattern struct {
	dir      string
	literals []string // the text around the counters; there is one more of these than of widths
	widths   []int    // the least number of digits of each counter
}

var directive = regexp.MustCompile(`%%|%(0\d{1,2})?d`)

// Parse finds the counters in the last element of path. A counter is written %d or, padded with zeros, %04d.
// %% stands for one percent sign. Any other percent sign is part of the name, and so is a %d that begins a word,
// as in "100%done.png".
func Parse(path string) Pattern { return parse(path, false) }

// parse is Parse, except that a %d is a counter even before a letter if beforeLetters is set.
func parse(path string, beforeLetters bool) Pattern {
	dir, name := filepath.Split(path)
	p := Pattern{dir: dir}
	literal := ""
	done := 0
	for _, at := range directive.FindAllStringIndex(name, -1) {
		text := name[at[0]:at[1]]
		next, _ := utf8.DecodeRuneInString(name[at[1]:])
		literal += name[done:at[0]]
		done = at[1]
		switch {
		case text == "%%":
			literal += "%"
		case text == "%d" && unicode.IsLetter(next) && !beforeLetters:
			literal += text
		default:
			width, _ := strconv.Atoi(text[1 : len(text)-1]) // A plain %d has the width 0.
			p.literals = append(p.literals, literal)
			p.widths = append(p.widths, width)
			literal = ""
		}
	}
	p.literals = append(p.literals, literal+name[done:])
	return p
}

// Escape returns the path that Parse reads as exactly that file, with no counter.
func Escape(path string) string {
	dir, name := filepath.Split(path)
	return dir + strings.ReplaceAll(name, "%", "%%")
}

// HasCounter reports whether the pattern names a different file for each frame.
func (p Pattern) HasCounter() bool { return len(p.widths) > 0 }

// Path returns the file for a frame.
func (p Pattern) Path(frame int) string {
	path := p.dir + p.literals[0]
	for i, width := range p.widths {
		path += fmt.Sprintf("%0*d", width, frame) + p.literals[i+1]
	}
	return path
}

// Number returns the frame that a file name stands for, if the name fits the pattern.
// The number may be padded to any width, but must be the same at every counter.
func (p Pattern) Number(name string) (frame int, ok bool) {
	rest, ok := strings.CutPrefix(name, p.literals[0])
	if !ok || !p.HasCounter() {
		return 0, false
	}
	room := len(name) - len(strings.Join(p.literals, ""))
	digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
	// The text after a counter may itself begin with a digit, so each length of the first number is tried.
	for length := min(room, digits); length > 0; length-- {
		frame, err := strconv.Atoi(rest[:length])
		if err == nil && (p.repeated(rest[:length]) == name || p.Path(frame) == p.dir+name) {
			return frame, true
		}
	}
	return 0, false
}

// repeated returns the file name that has the same digits at every counter.
func (p Pattern) repeated(digits string) string { return strings.Join(p.literals, digits) }
