package author

import (
	"bytes"
	"path"
	"path/filepath"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/files"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library"
)

// ComponentEncoder returns the contents of the effects.ComponentFile at path, for a component with that ID and name.
type ComponentEncoder func(id effects.ID, name, path string) ([]byte, error)

// CreateComponent writes a component to a new folder in parent.
func CreateComponent(parent, name string, encode ComponentEncoder) (Made, error) {
	n, err := parseName(name)
	if err != nil {
		return Made{}, err
	}
	return n.writeComponent(parent, encode, "")
}

func (n name) writeComponent(parent string, encode ComponentEncoder, help string) (Made, error) {
	id := effects.NewID(effects.UserNamespace, n.fn)
	data, err := encode(id, n.title, filepath.Join(parent, n.fn, effects.ComponentFile))
	if err != nil {
		return Made{}, err
	}
	contents := map[string][]byte{effects.ComponentFile: data}
	if help != "" {
		contents[effects.HelpFile] = []byte(help)
	}
	return n.write(parent, contents)
}

// PackComponent returns a zip that is a library of a component and of the effects in needs, which are those inside it.
// Other hosts cannot read it. Equal effects give equal bytes.
func PackComponent(component library.Origin, needs []library.Origin) ([]byte, diag.List) {
	p := packer{contents: map[string][]byte{}}
	for _, origin := range append([]library.Origin{component}, needs...) {
		if err := p.addEffect(origin); err != nil {
			p.findings.Add(files.Unreadable(origin.Job, err)...)
		}
	}
	if p.findings.HasErrors() {
		return nil, p.findings
	}
	return p.zip(), p.findings
}

// addEffect adds the files of an effect at the paths that they have in its library, on which its ID may depend.
func (p *packer) addEffect(origin library.Origin) error {
	lib, err := files.Open(origin.Job)
	if err != nil {
		return err
	}
	defer lib.Close()
	folder := ""
	if origin.Job.Dir() == "." && !origin.Job.IsFile() {
		folder = origin.Job.ID().Func()
	}
	names := origin.Used()
	for _, name := range lib.List(origin.Job.Dir()) {
		if files.IsLicence(name) {
			names = append(names, path.Join(origin.Job.Dir(), name))
		}
	}
	for _, name := range names {
		data, err := lib.Raw(name)
		if err != nil {
			return err
		}
		name = path.Join(folder, name)
		if other, taken := p.contents[name]; taken && !bytes.Equal(other, data) {
			const message = "two libraries have different files at %s, and the component needs both"
			p.findings.Add(diag.Errorf(diag.Span{File: origin.Job.File()}, codeNotPortable, message, name))
		}
		p.contents[name] = data
	}
	return nil
}
