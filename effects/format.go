package effects

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// Format is the kind of file that defines an effect.
type Format uint8

// The formats. A FolderFormat effect is a whole folder. An effect of any other format is one file, and a folder may
// hold many of them.
const (
	FolderFormat Format = iota // a DefinitionFile, a PortableFile or a ComponentFile
	ShaderFormat               // GLSL with its own conventions, such as ISF; a Shadertoy export; or a PNGine file
)

// The namespaces of shader files.
const (
	isfNamespace       = "isf"
	glslNamespace      = "glsl"
	shadertoyNamespace = "shadertoy"
	pngineNamespace    = "pngine"
)

// fileFormats gives the format and the namespace of an effect that is one file, by its extension in lower case.
var fileFormats = map[string]struct {
	format    Format
	namespace string
}{
	".fs":   {ShaderFormat, isfNamespace},
	".isf":  {ShaderFormat, isfNamespace},
	".glsl": {ShaderFormat, glslNamespace},
	".frag": {ShaderFormat, glslNamespace},
	".json": {ShaderFormat, shadertoyNamespace},
	".sjon": {ShaderFormat, pngineNamespace},
}

// FormatOf returns the format that a file's name suggests. It returns FolderFormat for any file that cannot be an
// effect by itself.
func FormatOf(file string) Format {
	if path.Base(file) == PortableFile {
		return FolderFormat
	}
	return fileFormats[strings.ToLower(path.Ext(file))].format
}

// Extensions lists the extensions of the files that have the format, in lower case and in order.
func (f Format) Extensions() []string {
	all := slices.Sorted(maps.Keys(fileFormats))
	return slices.DeleteFunc(all, func(extension string) bool { return fileFormats[extension].format != f })
}

// IsShader reports whether the ID is in the namespace of a kind of shader file.
func (id ID) IsShader() bool {
	return slices.Contains([]string{isfNamespace, glslNamespace, shadertoyNamespace, pngineNamespace}, id.Namespace())
}

// Format returns the format of the job's definition file.
func (j Job) Format() Format { return FormatOf(j.Definition) }

// IsFile reports whether the effect is one file, and so does not own the folder that it is in.
func (j Job) IsFile() bool { return j.Format() != FolderFormat }
