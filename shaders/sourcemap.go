package shaders

// SourceMap leads from a place in a program's code back to the author's file.
type SourceMap struct{}
