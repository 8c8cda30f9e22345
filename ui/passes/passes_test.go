package passes

import (
	"encoding/binary"
	"image"
	"math"
	"testing"
	"time"

	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/uitest"
	"github.com/weft/weft/ui/widget"
)

func TestPane(t *testing.T) {
	var pane Pane
	var st State
	layout := func(c *widget.Context, r image.Rectangle, _ *ui.State) { pane.Layout(c, r, st) }
	d := uitest.NewPane(t, image.Pt(500, 400), graph.New(), nil, layout)
	if !d.Has("Select a node") || pane.Request("").Size.X == 0 {
		t.Errorf("the empty pane asks for pictures of %v", pane.Request("").Size)
	}
	step := player.PassReport{
		Name: "step", Time: 1500 * time.Microsecond,
		Inputs: []player.TextureReport{{Name: "volume", Width: 8, Height: 8, Format: "r32uint"}},
		Outputs: []player.TextureReport{{
			Name: "state", Width: 64, Height: 32, Format: "rgba16float",
			Picture: image.NewRGBA(image.Rect(0, 0, 64, 32)),
		}},
		Uniforms: []player.UniformReport{
			{Name: "size", Value: effects.Vector(19200, 0.123456)},
			{Name: "rate", Value: effects.Number(math.NaN())},
			{Name: "lost"},
		},
	}
	st = State{Title: "Coral", Passes: []player.PassReport{step, {Name: "show", Time: 250 * time.Microsecond}}}
	d.Settle()
	for _, text := range []string{
		"2 passes, 1.750 ms", "1.500 ms", "2  show", "64×32 rgba16float", "No picture", "19200, 0.1235", "not supplied",
	} {
		d.Find(text)
	}

	centre := d.Find("Texture")
	d.Move(centre)
	if at := pane.Request("").Probe; !at.On || math.Abs(at.X-0.5)+math.Abs(at.Y-0.5) > 0.02 {
		t.Errorf("the middle of a picture is probed at %+v", at)
	}
	st.Passes[0].Outputs[0].Texel = &[4]float32{0.123456, -7, float32(math.NaN()), 1}
	d.Move(centre.Add(image.Pt(1, 0)))
	if !d.Has("0.1235") || !d.Has("-7") || d.Has("64×32") {
		t.Error("a texel's values do not take the place of the caption")
	}
	st.Passes[0].Outputs[0].Texel = nil
	d.Move(image.Pt(1, 1))
	if pane.Request("").Probe.On {
		t.Error("it still probes when the pointer has left")
	}

	small := pane.Request("").Size
	d.Click(d.Find("Large pictures"))
	if pane.Request("").Size.X <= small.X || pane.Request("").Size.X > 500 {
		t.Errorf("large pictures are %v, and small ones %v", pane.Request("").Size, small)
	}
	d.Click(d.Find("1  step"))
	if d.Has("rgba16float") || !d.Has("2  show") {
		t.Error("a click on a pass does not fold it alone")
	}
}

func TestAClickEnlargesATexture(t *testing.T) {
	var pane Pane
	state := player.TextureReport{Name: "state", Picture: image.NewRGBA(image.Rect(0, 0, 64, 32))}
	st := State{Title: "Coral", Passes: []player.PassReport{
		{Name: "seed"}, {Name: "step", Inputs: []player.TextureReport{{}}, Outputs: []player.TextureReport{state}},
	}}
	layout := func(c *widget.Context, r image.Rectangle, _ *ui.State) { pane.Layout(c, r, st) }
	d := uitest.NewPane(t, image.Pt(500, 400), graph.New(), nil, layout)
	written := view.PassTexture{Pass: 1, Written: true}
	for _, wayBack := range []string{"Texture", "Back to the passes"} {
		d.Click(d.Find("Texture"))
		d.Settle()
		request := pane.Request("")
		other := request.SizeOf(view.PassTexture{Pass: 1})
		if request.SizeOf(written).X < 400 || other != request.Size || d.Has("seed") {
			t.Errorf("after a click on a texture, the pane asks for %+v", request)
		}
		d.Click(d.Find(wayBack))
		d.Settle()
		if pane.Request("").SizeOf(written) != request.Size || !d.Has("seed") {
			t.Errorf("a click on %q does not bring the list back", wayBack)
		}
	}
	d.Click(d.Find("Texture"))
	if pane.Request("another").EnlargedSize != (image.Point{}) {
		t.Error("another node starts with an enlarged texture")
	}
}

func TestBuffersAreTables(t *testing.T) {
	var pane Pane
	data, _ := binary.Append(nil, binary.LittleEndian, struct {
		X, Y float32
		Life int32
	}{0.25, -3.5, -77})
	drops := player.BufferReport{Name: "drops", First: 41, Data: data, Table: shaders.Table{
		Type: "Drop", Stride: 16, Rows: 100,
		Columns: []shaders.Column{{Name: "place", Width: 2}, {Name: "life", Offset: 8, Type: shaders.I32, Width: 1}},
	}}
	st := State{Title: "Rain", Passes: []player.PassReport{{Name: "fall", Buffers: []player.BufferReport{drops}}}}
	layout := func(c *widget.Context, r image.Rectangle, _ *ui.State) { pane.Layout(c, r, st) }
	d := uitest.NewPane(t, image.Pt(300, 400), graph.New(), nil, layout)
	const title = "100 × Drop, 16 bytes each"
	for _, text := range []string{title, "place: vec2f", "life: i32", "41", "0.25", "-3.5", "-77"} {
		d.Find(text)
	}
	if d.Find("life: i32").Y <= d.Find("0.25").Y {
		t.Error("a column that does not fit is not shown below the others")
	}
	slider := d.Find("First row")
	d.Drag(slider, slider.Add(image.Pt(300, 0)), pointer.ButtonPrimary)
	if got := pane.Request("").FirstRow; got != 100-view.TableRows {
		t.Errorf("the last rows start at %d", got)
	}
}
