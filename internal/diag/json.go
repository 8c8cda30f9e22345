package diag

import (
	"regexp"
	"strings"
)

// NextJSONToken returns the place of the first token of JSON from offset on.
func (c *Cursor) NextJSONToken(offset int64) Span {
	return c.Span(len(c.text) - len(strings.TrimLeft(c.text[offset:], " \t\r\n,:")))
}

// jsonMistakes lists the usual causes of a syntax error. Each is recognised by the text that starts at the error.
var jsonMistakes = []struct {
	rest *regexp.Regexp
	hint string
}{
	{regexp.MustCompile(`^(<<<<<<<|=======)`), "resolve the merge conflict"},
	{regexp.MustCompile(`^[“”]`), "replace the curly quotes with straight ones"},
	{regexp.MustCompile(`^,\s*[\]}]`), "remove the comma after the last entry"},
	{regexp.MustCompile(`^/[/*]`), "JSON has no comments"},
	{regexp.MustCompile("^```"), "remove the Markdown fence"},
	{regexp.MustCompile(`^(NaN|Infinity)`), "JSON holds only finite numbers"},
}

// JSONHint says what to do about a syntax error at a byte offset in JSON text. It returns "" for an unusual error.
func JSONHint(text string, offset int) string {
	if strings.TrimSpace(text) == "" {
		return "the file is empty"
	}
	lastComma := len(strings.TrimSuffix(strings.TrimRight(text[:offset], " \t\r\n"), ","))
	for _, mistake := range jsonMistakes {
		if mistake.rest.MatchString(text[offset:]) || mistake.rest.MatchString(text[lastComma:]) {
			return mistake.hint
		}
	}
	return ""
}
