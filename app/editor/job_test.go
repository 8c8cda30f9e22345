//go:build linux

package editor

import (
	"image"
	"path/filepath"
	"testing"

	"github.com/weft/weft/ui/theme"
)

// TestFirstJob builds noise, warp, palette and glow, animates two values, and sets up an 8 s loop at 1080p and then in
// portrait, which it saves and exports small.
func TestFirstJob(t *testing.T) {
	inOwnProcess(t, func() {
		dir := workspace(t, chain)
		path := filepath.Join(dir, "work.weft")
		write(t, path, `{"weft": 1, "width": 160, "height": 90, "nodes": {}}`)
		w := openWindowed(t, dir, "work.weft")

		key := "Tab"
		for _, name := range []string{"fractalNoise", "turbulence", "cosinePalette", "glow"} {
			w.xdo(emptyCanvas, "key "+key)
			w.edit("the node "+name, func() { w.enter(name) })
			key = "a"
		}
		const want = "cosinePalette1<turbulence1 fractalNoise1 glow1<cosinePalette1* turbulence1<fractalNoise1"
		if got := outline(w.document()); got != want {
			t.Fatalf("the graph is %q, want %q", got, want)
		}
		viewer := w.find("Viewer")
		eventually(t, "a picture in colour", func() bool {
			p := w.pixel(viewer)
			return max(p.R, p.G, p.B)-min(p.R, p.G, p.B) > 40
		})

		for _, param := range []string{"radius", "intensity"} {
			w.edit("a driver on "+param, func() { w.animate(param, "Sine") })
		}
		first := w.pixel(viewer)
		eventually(t, "the picture to move", func() bool { return !w.shows(viewer, first) })
		w.pause()

		w.edit("the loop", func() { w.set("Loop length", "8") })
		for _, size := range []string{"1920 × 1080", "1080 × 1920"} {
			w.click("Render size")
			w.edit("the size "+size, func() { w.click(size) })
		}
		w.await("the viewer to turn upright", image.Pt(w.bounds("Viewer").Min.X-4, viewer.Y), theme.Sunken)
		w.xdo("key ctrl+s")
		w.until("the save", func(e *editor) bool { return !e.session.Unsaved() })
		doc := load(t, path)
		if glow := doc.Nodes["glow1"]; doc.Loop != 8 || doc.Height != 1920 || len(glow.Drivers) != 2 {
			t.Errorf("the project has a loop of %v s at %dx%d, and the glow is %+v",
				doc.Loop, doc.Width, doc.Height, glow)
		}

		w.xdo("key ctrl+shift+e")
		w.set("Export width", "36")
		w.set("Export height", "64")
		w.click("Export…")
		w.find("File name")
		w.xdo("key Return")
		w.until("the export", func(e *editor) bool { return e.exporter.Outcome() != "" })
		if got := probe(t, filepath.Join(dir, "work.mp4")); got != "36,64,60/1,480" {
			t.Errorf("the video's size, rate and frames are %s", got)
		}
	})
}

// TestAuthorsFirstJob starts a filter from a template, edits it in another program, adds a float, a choice and a
// colour, and breaks it on purpose.
func TestAuthorsFirstJob(t *testing.T) {
	inOwnProcess(t, func() {
		dir := workspace(t, chain)
		opened := fakeEditor(t, dir)
		write(t, filepath.Join(dir, "work.weft"), paintAndTurn)
		w := openWindowed(t, dir, "work.weft")
		w.await("the picture", w.find("Viewer"), green)
		w.pause()
		w.xdo("key ctrl+shift+n")
		w.click("Name of the effect")
		w.edit("the new effect's node", func() {
			w.xdo("type ripple")
			w.xdo("key Return")
		})
		w.find("main.wgsl")
		w.edit("the amount", func() { w.set("amount", "0.5") })

		effect := filepath.Join(dir, ".config/weft/effects/ripple")
		shader := filepath.Join(effect, "wgsl/main.wgsl")
		w.click("Open in editor")
		eventually(t, "the user's editor", func() bool { return opened() == shader })
		replaceIn(t, filepath.Join(effect, "definition.js"), "    amount:", `
			lift: { type: 'float', default: 0, min: 0, max: 1 },
			side: { type: 'int', default: 1, choices: { off: 0, on: 1 } },
			ink: { type: 'color', default: [0, 0, 1] },
			amount:`)
		replaceIn(t, shader, "    dots: f32,", "    dots: f32, lift: f32, side: i32, ink: vec3f,")
		replaceIn(t, shader, "return mix(original, premultiply(printed, original.a), u.amount);",
			"return vec4f(u.ink * f32(u.side) * 2.0 * u.amount + u.lift, 1.0);")
		w.find("Ink")
		viewer := w.find("Viewer")
		w.await("the new parameters, with the tuned one", viewer, blue)

		replaceIn(t, shader, "u.lift, 1.0", "u.lfit, 1.0")
		w.find("1 problem")
		w.await("the last good picture", viewer, blue)
		replaceIn(t, shader, "u.lfit, 1.0", "u.lift + 1.0, 1.0")
		w.await("the mended shader", viewer, white)
	})
}

// paintAndTurn is the project of the program called chain, at a size that is quick to draw.
const paintAndTurn = `{"weft": 1, "width": 160, "height": 90, "libraries": ["effects"], "output": "turn1", "nodes": {
	"paint1": {"effect": "user.paint"},
	"turn1": {"effect": "user.turn", "inputs": {"in": {"from": "paint1"}}, "position": [224, 0]}
}}`
