package markdown

import (
	"image"
	"strings"
	"testing"

	"gioui.org/layout"

	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/uitest"
	"github.com/weft/weft/ui/widget"
)

// lines lays out a text, and returns its lines with the strong and code pieces marked.
func lines(t *testing.T, source string, width int) string {
	page := New(source)
	c := widget.NewContext()
	uitest.New(t, image.Pt(width, 600), func(gtx layout.Context) {
		c.Begin(gtx)
		rest := c.Window
		page.Layout(c, &rest)
	})
	var b strings.Builder
	for i, it := range page.fragments {
		if i > 0 && it.rect.Min.Y != page.fragments[i-1].rect.Min.Y {
			b.WriteByte('/')
		}
		if c.TextWidth(strings.TrimSpace(it.text), it.style) > it.rect.Dx() {
			t.Errorf("%q is cut off", it.text)
		}
		delimiter := map[theme.Face]string{theme.Medium: "*", theme.Mono: "`"}[it.style.Face]
		b.WriteString(delimiter + it.text + delimiter)
	}
	return strings.Join(strings.Fields(b.String()), " ")
}

func TestPage(t *testing.T) {
	for _, tt := range []struct {
		name, source string
		width        int
		want         string
	}{
		{"the title goes, with its BOM and CRLF", "\ufeff# Blur\r\n\r\n## Use\r\nOne\r\ntwo", 300, "*Use*/One two"},
		{"inline styles and escapes", "a **b** `c\\_` d\\_ &lt; [e](f)", 300, "a *b* `c\\_` d_ < e (f)"},
		{"lists", "- a\n  - b\n- c", 300, "•a/•b/•c"},
		{"ordered lists", "3. b\n4. c", 300, "3.b/4.c"},
		{"code keeps its lines", "```\nx()\n\ny()\n```", 300, "`x()`/``/`y()`"},
		{"a table becomes records", "| P | Type | Range |\n|-|-|-|\n| size | float | - |", 300, "size/Type: float"},
		{"words wrap", "alpha beta gamma", 80, "alpha beta /gamma"},
		{"a long word is broken", "mmmmmmmmmm", 60, "mmmmm/mmmmm"},
		{"nothing", "", 300, ""},
	} {
		if got := lines(t, tt.source, tt.width); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}
