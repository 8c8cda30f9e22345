// Package scopes has the viewer's histogram and waveform. They are written with package pass, as any
// program's passes would be, and measure a picture over black after the project's tone curve.
package scopes

import (
	_ "embed" // for go:embed

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/shaders"
)

// The scopes, as engine.View.Through names them. Both lay red, green and blue over each other.
const (
	// Histogram shows how much of the picture is at each level, with black on the left.
	Histogram effects.ID = "scope.histogram"
	// Waveform shows the levels in each column of the picture, with black at the bottom.
	Waveform effects.ID = "scope.waveform"
)

func init() {
	pass.AddViewer(Histogram, func() []pass.Step { return (&scope{id: Histogram, columns: 1}).steps() })
	pass.AddViewer(Waveform, func() []pass.Step { return (&scope{id: Waveform, columns: 256}).steps() })
}

//go:embed wgsl/scope.wgsl
var source string

// These must equal the constants in the shader.
const (
	levels                = 256
	gridWidth, gridHeight = 512, 256
)

type scope struct {
	id                 effects.ID
	columns            int
	clear, count, plot *pass.Pipeline
}

// words returns the length of the buffer of counts, in 32-bit words.
func (s *scope) words() int { return s.columns*levels*3 + 1 }

func (s *scope) steps() []pass.Step {
	return []pass.Step{pass.Definition{
		Label:   s.id.Func(),
		Reads:   pass.ColorSnapshot,
		Init:    s.init,
		Prepare: s.prepare,
		Draw:    s.draw,
	}}
}

func (s *scope) init(d *pass.Device) error {
	counts, err := d.NewBuffer(4 * s.words())
	if err != nil {
		return err
	}
	desc := pass.PipelineDesc{
		WGSL:    source,
		File:    "<scope>",
		Defines: []shaders.Define{{Name: "COLUMNS", Type: shaders.I32, Value: float64(s.columns)}},
	}
	for entry, p := range map[string]**pass.Pipeline{"clear": &s.clear, "count": &s.count, s.id.Func(): &s.plot} {
		desc.EntryPoint = entry
		*p, err = d.NewPipeline(desc)
		if err != nil {
			return err
		}
		(*p).Bind("tally", counts)
		(*p).Bind("counts", counts)
	}
	return nil
}

func (s *scope) prepare(c *pass.Context) {
	c.Dispatch(s.clear, (s.words()+63)/64, 1, 1)
	c.Dispatch(s.count, gridWidth/8, gridHeight/8, 1)
}

func (s *scope) draw(c *pass.Context) { c.Draw(s.plot, pass.Call{}) }
