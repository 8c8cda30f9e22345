// Package author makes effects for people to write: from a template, or as a copy of another. It also
// packs them for sharing.
package author

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library"
)

// maxName is the limit on a new effect's name, in bytes.
const maxName = 100

// Each template is a working effect, whose name is templateTitle and whose function is templateFunc.
//
//go:embed templates
var templates embed.FS

const (
	templateTitle = "My Effect"
	templateFunc  = "myEffect"
)

// DefaultKind is the template that is used when the user names none.
const DefaultKind = "filter"

// Kinds lists the templates.
func Kinds() []string {
	return []string{"generator", "filter", "mixer", "simulation", "compute", "isf", "shadertoy"}
}

// Original is an effect that has loaded, to copy or to pack.
type Original struct {
	library.Origin
	Definition *effects.Definition
	Fields     *tree.Node // the fields of its definition, as they are written; nil for a shader file
	// Pack is set for a component, and packs it. Only the caller can tell which effects are inside it.
	Pack func() ([]byte, diag.List)
}

// Made is a new effect.
type Made struct {
	ID  effects.ID
	Dir string
}

// Create starts an effect from one of the Kinds of template, in a new folder in parent.
func Create(parent, name, kind string) (Made, error) {
	n, err := parseName(name)
	if err != nil {
		return Made{}, err
	}
	root := "templates/" + kind
	contents := map[string][]byte{}
	rename := strings.NewReplacer(
		"'"+templateTitle+"'", quote(n.title, '\''),
		templateTitle, n.title,
		templateFunc, n.fn,
	)
	err = fs.WalkDir(templates, root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := templates.ReadFile(file)
		contents[rename.Replace(strings.TrimPrefix(file, root+"/"))] = []byte(rename.Replace(string(text)))
		return err
	})
	if err != nil {
		return Made{}, fmt.Errorf("there is no template %q", kind)
	}
	addEditorFiles(contents)
	return n.write(parent, contents)
}

// name is what a new effect is called. title is shown on screen, and fn names it in the DSL and on disk.
type name struct{ title, fn string }

// parseName gives the same name for "soft ripple", "soft-ripple" and "softRipple".
func parseName(text string) (name, error) {
	text = strings.TrimSpace(text)
	fn := effects.ToName(text)
	switch {
	case len(text) > maxName:
		return name{}, fmt.Errorf("the name is longer than the limit of %d bytes", maxName)
	case fn[0] == '_' || strings.ContainsFunc(text, unicode.IsControl):
		return name{}, fmt.Errorf("%q cannot name an effect; start with a letter from A to Z", text)
	}
	var title []rune
	previous := ' '
	for _, r := range strings.NewReplacer("-", " ", "_", " ").Replace(text) {
		switch {
		case previous == ' ':
			title = append(title, unicode.ToUpper(r))
		case unicode.IsLower(previous) && unicode.IsUpper(r):
			title = append(title, ' ', r)
		default:
			title = append(title, r)
		}
		previous = r
	}
	return name{string(title), strings.ToLower(fn[:1]) + fn[1:]}, nil
}

// existsIn reports whether a folder already holds something under the name.
func (n name) existsIn(parent string) bool {
	_, err := os.Lstat(filepath.Join(parent, n.fn))
	return err == nil
}

// write creates the effect's folder atomically, so that a file watcher never sees only a part of it.
func (n name) write(parent string, contents map[string][]byte) (Made, error) {
	made := Made{effects.NewID(effects.UserNamespace, n.fn), filepath.Join(parent, n.fn)}
	for file := range contents {
		if job := (effects.Job{Definition: file}); job.IsFile() && path.Base(file) == n.fn+path.Ext(file) {
			made.ID = job.ID()
		}
	}
	if n.existsIn(parent) {
		return Made{}, fmt.Errorf("%s already exists; choose another name", made.Dir)
	}
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return Made{}, err
	}
	hidden, err := os.MkdirTemp(parent, ".new-")
	if err != nil {
		return Made{}, err
	}
	defer os.RemoveAll(hidden)
	// Only the user may read a temporary folder, so the effect gets a folder with normal permissions inside it.
	draft := filepath.Join(hidden, n.fn)
	for file, data := range contents {
		file = filepath.Join(draft, filepath.FromSlash(file))
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return Made{}, err
		}
		if err := os.WriteFile(file, data, 0o666); err != nil {
			return Made{}, err
		}
	}
	return made, os.Rename(draft, made.Dir)
}

// quote returns text as a JavaScript string literal. If mark is a double quote, the literal is also valid JSON.
func quote(text string, mark rune) string {
	var b bytes.Buffer
	for _, r := range text {
		switch {
		case r == mark || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\n':
			b.WriteString(`\n`)
		case r < ' ':
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return string(mark) + b.String() + string(mark)
}
