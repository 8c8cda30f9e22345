package effectcode

import (
	"path/filepath"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/shaderfile"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/library/author"
)

// PasteShader makes an effect of text in the user's folder, and adds a node for it. It returns false, and does
// nothing, if the text is not GLSL or a Shadertoy export.
func (c *Controller) PasteShader(text string) bool {
	if shaderfile.Detect(text) == shaderfile.NoShader {
		return false
	}
	lib := c.config.Session.Libraries.Current()
	isTaken := func(id effects.ID) bool {
		_, taken := lib.Origin(id)
		return taken
	}
	build := func(dir string) (author.Made, error) { return author.FromShader(dir, "pasted", text, isTaken) }
	c.makeEffect("Cannot paste the shader", build, c.config.AddNode)
	return true
}

// AddShaderFile makes a shader file one of the project's libraries, and adds a node for its effect.
func (c *Controller) AddShaderFile(path string) {
	c.config.Tasks.Start(func() func() {
		opened, err := project.Open(path, nil)
		return func() {
			if err != nil {
				c.config.Dialogs.Ask(prompt.Failure("Cannot add "+filepath.Base(path), err))
				return
			}
			c.expected[project.ShaderID(path)] = c.config.AddNode
			c.config.State.Edit(graph.AddLibrary(opened.Doc.Libraries[0]))
			c.CatalogChanged()
		}
	})
}
