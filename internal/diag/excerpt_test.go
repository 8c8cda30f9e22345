package diag

import (
	"strings"
	"testing"
)

func TestExcerpts(t *testing.T) {
	long := strings.Repeat("a", 500)
	shortened := "…" + long[:99] + "X" + long[:100] + "…"
	for _, tt := range []struct {
		name, text string
		line, col  int
		want       string
	}{
		{"indentation goes", "one\n\t  let x = y;\n", 2, 12, "let x = y;\n        ^"},
		{"a BOM and CRLF do not count", "\ufeffab cd\r\n", 1, 4, "ab cd\n   ^"},
		{"wide and combining characters", "色e\u0301\tx", 1, 5, "色e\u0301 x\n    ^"},
		{"the end of a line", "ab\n", 1, 3, "ab\n  ^"},
		{"no column", "ab", 1, 0, "ab\n"},
		{"no such line", "ab", 7, 1, "\n"},
		{"a terminal's escapes", "\x1b[2Jx", 1, 5, "\ufffd[2Jx\n    ^"},
		{"a long line", long + "X" + long, 1, 501, shortened + "\n" + strings.Repeat(" ", 100) + "^"},
	} {
		l := List{Errorf(Span{"f", tt.line, tt.col}, "code", "message")}
		l.Quote(func(string) string { return tt.text })
		if got := l[0].Excerpt.Text + "\n" + l[0].Excerpt.Caret(); got != tt.want {
			t.Errorf("%s: got\n%s\nwant\n%s", tt.name, got, tt.want)
		}
	}
}
