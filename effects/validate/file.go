package validate

import (
	"slices"

	"github.com/weft/weft/effects"
)

var mediaNames = []string{
	string(effects.PictureMedia), string(effects.VideoMedia), string(effects.MeshMedia), string(effects.LUTMedia),
	string(effects.ModelMedia),
}

// fileUse reads what a parameter of type file accepts.
func (c *checker) fileUse(f field, p *effects.Param) {
	accept := f.get("accept")
	if p.Type != effects.TypeFile {
		if accept.given() {
			c.warn(accept, "misplaced-field", `make the type "file"`, "has no meaning for a %s and is ignored", p.Type)
		}
		return
	}
	if !c.require(accept, `accept: "picture"`) {
		return
	}
	p.File.Accept = []effects.Media{effects.Media(c.oneOf(accept, "a kind of file", mediaNames...))}
	if !p.File.Takes(effects.MeshMedia) && !p.File.Takes(effects.ModelMedia) {
		p.File.Fills = p.Name
	}
}

// addFiles gives an external texture or mesh a parameter through which the user names its file.
func (c *checker) addFiles(f field) {
	if name := c.def.ExternalTexture; name != "" && !c.def.DrawsText() && !c.def.IsLive() {
		accept := []effects.Media{effects.PictureMedia, effects.VideoMedia}
		c.addFile(f.get("externalTexture"), effects.FileUse{Accept: accept, Fills: name})
	}
	declared := slices.IndexFunc(c.def.Params, func(p effects.Param) bool { return p.File.Takes(effects.MeshMedia) })
	switch {
	case c.def.ExternalMesh != "" && declared < 0:
		c.addFile(f.get("externalMesh"), effects.FileUse{Accept: []effects.Media{effects.MeshMedia}})
	case c.def.ExternalMesh == "" && declared >= 0:
		c.fault(f.get("globals").get(c.def.Params[declared].Name), "missing-field", `add externalMesh: "mesh0"`,
			"there is no mesh for this file to fill")
	}
}

// checkObjectSource checks that the source of the effect's objects has its parameter, and that no model goes unread.
func (c *checker) checkObjectSource(f field) {
	source, found := c.def.SourceParam()
	switch adds := f.get("objects").get("adds"); {
	case c.def.Adds(effects.ModelObjects) && !found:
		c.fault(adds, "missing-field", `add a file parameter with accept: "model"`, "there is no model to add")
	case c.def.Adds(effects.PathObject) && !found:
		c.fault(adds, "missing-field", "add a parameter of the type path", "there is no path to add")
	}
	for i := range c.def.Params {
		if p := &c.def.Params[i]; p.File.Takes(effects.ModelMedia) && p != source {
			c.fault(f.get("globals").get(p.Name), "missing-field", `add objects: { adds: "model" }`,
				"nothing reads this model")
		}
	}
}

// addFile adds a file parameter after every declared parameter, so that positional arguments keep their meaning.
func (c *checker) addFile(f field, use effects.FileUse) {
	name := "file"
	for c.param(name) != nil || c.paramForUniform(name) != nil {
		name += "2"
	}
	use.Added = true
	c.addParam(effects.Param{
		Name: name, Uniform: name, Type: effects.TypeFile, Span: f.at, Default: effects.File(""), File: use,
		UI: effects.UI{Label: "file", Control: effects.FileControl, Category: effects.GeneralCategory},
	})
}
