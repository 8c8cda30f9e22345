package shaderfile

import (
	"regexp"
	"strings"
)

// blank returns text with spaces for all but its line breaks, so that what follows it keeps its position.
func blank(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' {
			return r
		}
		return ' '
	}, text)
}

// lineBreaksOf returns only the line breaks of a text.
func lineBreaksOf(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }

// commentLength returns the length of the comment with which text begins, or 0.
func commentLength(text string) int {
	closing := "\n"
	switch {
	case strings.HasPrefix(text, "/*"):
		closing = "*/"
	case !strings.HasPrefix(text, "//"):
		return 0
	}
	if end := strings.Index(text[2:], closing); end >= 0 {
		return 2 + end + len(closing)
	}
	return len(text)
}

// withoutComments returns GLSL with a space for each of its comments.
func withoutComments(text string) string {
	var code strings.Builder
	for {
		slash := strings.IndexByte(text, '/')
		if slash < 0 {
			return code.String() + text
		}
		if length := commentLength(text[slash:]); length > 0 {
			code.WriteString(text[:slash] + " ")
			text = text[slash+length:]
		} else {
			code.WriteString(text[:slash+1])
			text = text[slash+1:]
		}
	}
}

// wordsOf returns the set of the names that some GLSL has outside its comments.
func wordsOf(texts ...string) map[string]bool {
	words := map[string]bool{}
	isBreak := func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	}
	for _, text := range texts {
		for word := range strings.FieldsFuncSeq(withoutComments(text), isBreak) {
			words[word] = true
		}
	}
	return words
}

var (
	authorComment      = regexp.MustCompile(`(?im)^\W*(?:authors?\s*:|created by|credit\s*:)[ \t]*(.+)$`)
	licenceComment     = regexp.MustCompile(`(?im)^\W*licen[cs]e\s*:[ \t]*(.+)$`)
	descriptionComment = regexp.MustCompile(`(?im)^\W*(?:description|title)\s*:[ \t]*(.+)$`)
)

// describedLength is how far into a file, in bytes, the comments that describe it are looked for.
const describedLength = 2000

// describe takes the credit and the description from the comments with which a shader begins.
func (b *builder) describe(text string) {
	text = text[:min(len(text), describedLength)]
	field := func(pattern *regexp.Regexp) string {
		if match := pattern.FindStringSubmatch(text); match != nil {
			return strings.Trim(strings.ToValidUTF8(match[1], ""), " \t*/")
		}
		return ""
	}
	b.def.Description = field(descriptionComment)
	b.def.Credit = field(authorComment)
	if licence := field(licenceComment); licence != "" {
		b.def.Credit = strings.TrimSpace(b.def.Credit + " (" + licence + ")")
	}
}
