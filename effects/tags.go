package effects

// CuratedTags lists the tags that a definition.js may carry, in alphabetical order.
func CuratedTags() []string {
	return []string{
		"3d", "agents", "antialiasing", "audio", "blend", "blur", "color", "distort", "edges", "fractal",
		"geometric", "geometry", "glitch", "image", "lens", "mesh", "midi", "noise", "palette", "pattern",
		"pixel", "sim", "text", "tiling", "transform", "util", "video",
	}
}
