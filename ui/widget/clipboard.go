package widget

import (
	"io"
	"strings"

	"gioui.org/io/clipboard"
)

// Copy puts text on the clipboard.
func (c *Context) Copy(text string) {
	c.Execute(clipboard.WriteCmd{Type: "application/text", Data: io.NopCloser(strings.NewReader(text))})
}
