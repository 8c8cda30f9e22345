package media

import "github.com/weft/weft/runtime/media/text"

// TextFeed describes the texture for text on a picture of that size. text.Block.Draw gives its texels.
func TextFeed(width, height int) Source {
	return Source{Kind: TextSource, Width: width, Height: height, Format: byteFormat}
}

// Text is a text.Block.
type Text = text.Block

// FindFonts calls text.FindFonts.
func FindFonts() { text.FindFonts(nil) }

// DrawText returns the texels of a TextFeed.
func (s Source) DrawText(t Text) []byte { return t.Draw(s.Width, s.Height) }
