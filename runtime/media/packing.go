package media

import "image"

// Packing describes the bytes of a frame that the GPU is to convert to texels. The zero Packing says that they are
// texels already. A packed frame has four bytes for each pixel, and its top row comes first.
type Packing struct {
	Size  image.Point // If it differs from the texture's, the frame is fitted into that.
	BGR   bool        // Blue comes first, and not red.
	Alpha bool        // The fourth byte is straight alpha, and not padding.
}

// StreamFeed describes the texture, of any size, that another program's pictures fill. Decode gives the placeholder
// that stands in while it is off.
func StreamFeed(size image.Point) Source {
	return Source{Kind: StreamSource, Width: size.X, Height: size.Y, Format: halfFormat}
}

// IsLive reports whether the source shows what is happening now, and so is off until the user switches it on.
func (k SourceKind) IsLive() bool { return k == CameraSource || k == StreamSource }
