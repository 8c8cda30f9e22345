package editor

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// duet gives the same input to the real program and to a twin with no window, which tells where things are.
type duet struct {
	*desktop
	twin *session
}

// catchUp waits until the real program has the twin's document, as saving it tells.
func (d duet) catchUp() {
	d.t.Helper()
	want, _ := store.Marshal(d.twin.path("work.weft"), d.twin.e.Doc)
	eventually(d.t, "the step "+d.twin.e.history.UndoLabel(), func() bool {
		d.xdo("key ctrl+s")
		return read(d.twin.path("work.weft")) == string(want)
	})
}

// lit waits until the top edge of something has a colour.
func (d duet) lit(name string, want color.NRGBA) {
	d.t.Helper()
	r, _ := d.twin.Lookup(name)
	d.await(name, image.Pt(widget.Middle(r).X, r.Min.Y), want)
}

func (d duet) click(name string, button pointer.Buttons) {
	at := d.twin.Find(name)
	d.twin.Drag(at, at, button)
	d.xdo(at, map[pointer.Buttons]string{pointer.ButtonPrimary: "click 1", pointer.ButtonSecondary: "click 3"}[button])
}

// choose clicks a row of the menu that is opening, once it lights under the pointer.
func (d duet) choose(label string) {
	at := d.twin.Find(label)
	eventually(d.t, "the menu with "+label, func() bool {
		d.xdo(at.Add(image.Pt(1, 0)), at)
		return d.shows(at.Sub(image.Pt(20, 0)), theme.Control)
	})
	d.click(label, pointer.ButtonPrimary)
}

func (d duet) enter(text string) {
	d.twin.enter(text)
	d.xdo("type " + text)
	d.xdo("key Return")
}

// set types a slider's value.
func (d duet) set(name, value string) {
	d.t.Helper()
	d.click(name, pointer.ButtonPrimary)
	d.lit(name, theme.Accent)
	d.enter(value)
	d.catchUp()
}

// TestFirstJob builds noise, warp, palette and glow, animates two values, and sets up an 8 s loop at
// 1080p and then in portrait, which it exports small.
func TestFirstJob(t *testing.T) {
	dir := workspace(t, chain)
	write(t, dir+"/work.weft", `{"weft": 1, "width": 160, "height": 90, "nodes": {}}`)
	twin := open(t, dir, "work.weft")
	twin.e.file.unwatch()
	d := duet{newDesktop(t, "1280x720"), twin}
	launch(t, weft(t, d.env, twin.path("work.weft")))
	d.await("the window", ground.Add(image.Pt(3, 3)), theme.Canvas)
	twin.Move(ground)
	d.xdo(ground)

	opens := chord{0, key.NameTab}
	for _, name := range []string{"fractalNoise", "turbulence", "cosinePalette", "glow"} {
		twin.Key(opens.name, 0)
		d.xdo("key " + strings.Replace(string(opens.name), "A", "a", 1))
		search, _ := twin.Lookup("Search")
		rule := image.Pt(widget.Middle(search).X, search.Max.Y)
		d.await("the search", rule, theme.Border)
		d.enter(name)
		eventually(t, "the search to close", func() bool { return !d.shows(rule, theme.Border) })
		d.catchUp()
		opens.name = "A"
	}
	twin.wantNodes("cosinePalette1<turbulence1 fractalNoise1 glow1<cosinePalette1* turbulence1<fractalNoise1")
	viewer := twin.Find("Viewer")
	eventually(t, "a picture in colour", func() bool {
		p := d.pixel(viewer)
		return max(p.R, p.G, p.B)-min(p.R, p.G, p.B) > 40
	})

	for _, param := range []string{"radius", "intensity"} {
		d.click(param, pointer.ButtonSecondary)
		d.choose("Sine")
		d.catchUp()
	}
	first := d.pixel(viewer)
	eventually(t, "the picture to move", func() bool { return !d.shows(viewer, first) })
	d.xdo("key space")

	d.set("Loop length", "8")
	for _, size := range []string{"1920 × 1080", "1080 × 1920"} {
		d.click("Render size", pointer.ButtonPrimary)
		d.choose(size)
		d.catchUp()
	}
	shown, _ := twin.Lookup("Viewer")
	d.await("the viewer to turn upright", image.Pt(shown.Min.X-4, viewer.Y), theme.Well)
	if doc := load(t, twin.path("work.weft")); doc.Loop != 8 || doc.Height != 1920 || len(doc.Nodes["glow1"].Drivers) != 2 {
		t.Errorf("the project has a loop of %v s at %dx%d, and the glow is %+v", doc.Loop, doc.Width, doc.Height, doc.Nodes["glow1"])
	}

	twin.Key("E", ctrl|shift)
	d.xdo("key ctrl+shift+e")
	d.lit("Export format", theme.Control)
	for name, pixels := range map[string]string{"Export width": "36", "Export height": "64"} {
		d.click(name, pointer.ButtonPrimary)
		d.lit(name, theme.Accent)
		d.enter(pixels)
		d.xdo(ground)
		d.lit(name, theme.Control)
	}
	d.click("Export…", pointer.ButtonPrimary)
	d.lit("File name", theme.Accent)
	d.xdo("key Return")
	eventually(t, "the video", func() bool { return read(twin.path("work.mp4")) != "" })
	if got := probe(t, twin.path("work.mp4")); got != "36,64,60/1,480" {
		t.Errorf("the video's size, rate and frames are %s", got)
	}
}
