package effects

import (
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/weft/weft/internal/diag"
)

// The files that make a folder an effect. If a folder has several, the first of these is used.
const (
	DefinitionFile = "definition.js"
	PortableFile   = "definition.json"
	ComponentFile  = "component.weft"
)

// HelpFile documents an effect. It lies beside the definition.
const HelpFile = "help.md"

// UserNamespace holds Portable effects, and effects whose folder names suggest no other namespace.
const UserNamespace = "user"

var standardNamespaces = []string{
	"classicNoisedeck", "synth", "mixer", "filter", "points", "render", "synth3d", "filter3d", UserNamespace,
}

// Job asks for one effect to be loaded. It is plain data, so another process can do the work.
// Paths within the library use forward slashes.
type Job struct {
	Library    string            // the library's folder or zip, as diagnostics name it
	Root       string            // the library's absolute path, unless Files holds it
	Scope      string            // the only folder of the library that the effect may read; "" for all of it
	Files      map[string][]byte // the effect's files by path, for a library that is not on disk
	Definition string            // the path of the definition file within the library
	Suffix     string            // ends the name of an effect that is one file, if another file has that name
	Zipped     bool              // Root is a zip
	Builtin    bool
}

// Name returns a path within the library as diagnostics name it.
func (j Job) Name(file string) string { return filepath.Join(j.Library, filepath.FromSlash(file)) }

// File returns the definition file as diagnostics name it.
func (j Job) File() string { return j.Name(j.Definition) }

// Dir returns the path of the effect's folder within the library.
func (j Job) Dir() string { return path.Dir(j.Definition) }

// IsPortable reports whether the definition is JSON.
func (j Job) IsPortable() bool { return path.Base(j.Definition) == PortableFile }

// ID returns the ID that folder names suggest, for a definition that gives none. The folder above
// the effect's is its namespace if it is a standard one or lies inside the library.
// An effect that is one file is named after that file alone, so that it has one ID wherever the file is.
func (j Job) ID() ID {
	if j.IsFile() {
		extension := path.Ext(j.Definition)
		stem := strings.TrimSuffix(path.Base(j.Definition), extension)
		fn := funcOfFile(stem)
		if j.Suffix != "" {
			fn += "_" + j.Suffix
		}
		return NewID(fileFormats[strings.ToLower(extension)].namespace, fn)
	}
	library := j.Root
	if j.Zipped {
		library = strings.TrimSuffix(library, filepath.Ext(library))
	}
	folder := filepath.Join(library, filepath.FromSlash(j.Dir()))
	namespace := filepath.Base(filepath.Dir(folder))
	inside := path.Dir(j.Dir()) != "." && IsName(namespace)
	if j.IsPortable() || !inside && !slices.Contains(standardNamespaces, namespace) {
		namespace = UserNamespace
	}
	return NewID(namespace, ToName(filepath.Base(folder)))
}

// Title returns the name under which an effect that is one file is shown.
func (j Job) Title() string {
	name := path.Base(j.Definition)
	name = strings.ToValidUTF8(strings.TrimSuffix(name, path.Ext(name)), "?")
	if j.Suffix != "" {
		name += " (" + j.Suffix + ")"
	}
	return name
}

// funcOfFile returns the function name for a file: "Bad TV" gives "badTV", and "RGB Strobe" gives "rgbStrobe".
// A name that loses letters outside ASCII gets a checksum in their place, so that it still differs from others.
func funcOfFile(stem string) string {
	name := ToName(stem)
	capitals := len(name) - len(strings.TrimLeftFunc(name, unicode.IsUpper))
	if capitals > 1 && capitals < len(name) && unicode.IsLower(rune(name[capitals])) {
		capitals-- // The last capital begins the next word.
	}
	name = strings.ToLower(name[:capitals]) + name[capitals:]
	if strings.ContainsFunc(stem, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }) {
		name += fmt.Sprintf("_%08x", crc32.ChecksumIEEE([]byte(stem)))
	}
	return name
}

// Loaded is the outcome of a Job.
type Loaded struct {
	ID          ID          // "" if loading failed before the ID was known
	Definition  *Definition // nil if the effect has an error
	Diagnostics diag.List
	// Inputs lists the files that were read, and those that were looked for but do not exist.
	Inputs []Input
	// Cacheable is set if the same Inputs would always give this outcome, so that it may be cached.
	// It is false after a time-out.
	Cacheable bool
	// NoEffect is set for a file that only has the name of an effect, such as GLSL that other shaders include.
	NoEffect bool
}

// Input is the state in which loading found one file of a library.
type Input struct {
	Path string            // a path that ends in a slash stands for the list of that folder's files
	Sum  [sha256.Size]byte // of the text; zero if there is no such file
}

// IsName reports whether the DSL and WGSL can both use s as a name.
func IsName(s string) bool { return s != "" && s == ToName(s) }

// ToName makes a name of s, joining its words in camelCase: "my-effect 2" gives "myEffect2".
func ToName(s string) string {
	words := strings.FieldsFunc(s, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	name := strings.Join(words, "")
	if name == "" || name[0] <= '9' {
		return "_" + name
	}
	return name
}
