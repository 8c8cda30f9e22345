package author

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/effects/shaderfile"
	"github.com/weft/weft/internal/diag"
)

// FromShader starts an effect from GLSL or a Shadertoy export, in a new folder in parent. If the text names the
// shader, that name is preferred. A number is added to a name for which isTaken is true.
func FromShader(parent, name, text string, isTaken func(effects.ID) bool) (Made, error) {
	text, given, err := shaderfile.Editable(text)
	if err != nil {
		return Made{}, err
	}
	dialect := shaderfile.Detect(text)
	if dialect == shaderfile.NoShader {
		return Made{}, errors.New("the text is not a shader: it defines none of main, mainImage and transition")
	}
	first, err := parseName(given)
	if err != nil {
		if first, err = parseName(name); err != nil {
			return Made{}, err
		}
	}
	n := first
	for number := 2; n.existsIn(parent) || isTaken(effects.Job{Definition: n.fn + dialect.Extension()}.ID()); number++ {
		n.fn = fmt.Sprint(first.fn, number)
	}
	return n.write(parent, map[string][]byte{n.fn + dialect.Extension(): []byte(text)})
}

// usedFiles returns the contents of the files that an effect uses, by their paths from the folder that holds them all.
// It also returns the path of the effect's own file.
func (o Original) usedFiles() (contents map[string][]byte, own string, err error) {
	lib, err := files.Open(o.Job)
	if err != nil {
		return nil, "", err
	}
	defer lib.Close()
	top := commonFolder(o.Used())
	contents = map[string][]byte{}
	for _, file := range o.Used() {
		contents[strings.TrimPrefix(file, top)], err = lib.Raw(file)
		if err != nil {
			return nil, "", err
		}
	}
	return contents, strings.TrimPrefix(o.Job.Definition, top), nil
}

// forkShader is Fork for an effect that is one shader file. The copy of a Shadertoy export is GLSL.
func forkShader(parent string, n name, from Original) (Made, error) {
	contents, own, err := from.usedFiles()
	if err != nil {
		return Made{}, err
	}
	extension := path.Ext(own)
	if text, _ := files.Decode(contents[own]); shaderfile.Detect(string(text)) == shaderfile.ShadertoyExport {
		code, _, err := shaderfile.Editable(string(text))
		if err != nil {
			return Made{}, err
		}
		contents[own] = []byte(code)
		extension = shaderfile.Shadertoy.Extension()
	}
	stem := strings.TrimSuffix(own, path.Ext(own))
	const vertex = shaderfile.VertexExtension
	for was, now := range map[string]string{path.Ext(own): extension, vertex: vertex} {
		if data, ok := contents[stem+was]; ok {
			delete(contents, stem+was)
			contents[path.Join(path.Dir(own), n.fn+now)] = data
		}
	}
	return n.write(parent, contents)
}

// packShader is Pack for an effect that is one shader file. The zip holds its files as they are.
func packShader(o Original) ([]byte, diag.List) {
	at := o.Definition.Span
	contents, _, err := o.usedFiles()
	if err != nil {
		return nil, diag.List{diag.Errorf(at, "unreadable-file", "%v", err)}
	}
	p := packer{Original: o, contents: contents}
	warning := diag.Warningf(at, codeNotPortable,
		"the zip holds the shader as it is written, which Noisemaker cannot run")
	return p.zip(), diag.List{warning}
}
