package media

// TextFeed describes the texture for text on a picture of that size. text.Block.Draw gives its texels.
func TextFeed(width, height int) Source {
	return Source{Kind: TextSource, Width: width, Height: height, Format: byteFormat}
}
