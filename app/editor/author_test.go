package editor

import (
	"image"
	"path/filepath"
	"testing"

	"github.com/weft/weft/ui/theme"
)

// TestAuthorsFirstJob starts a filter from a template, edits it outside, adds a float, a choice and a
// colour, and breaks it on purpose.
func TestAuthorsFirstJob(t *testing.T) {
	dir := workspace(t, chain)
	opened := fakeEditor(t, dir)
	twin := openIn(t, dir)
	twin.saveAs("work")
	twin.e.file.unwatch()
	d := duet{newDesktop(t, "1280x720"), twin}
	launch(t, weft(t, d.env, twin.path("work.weft")))
	d.await("the picture", twin.Find("Viewer"), green)
	d.xdo(ground, "key space key ctrl+shift+n")
	twin.Key("N", ctrl|shift)
	d.lit("Name of the effect", theme.Accent)
	d.xdo("type ripple")
	d.xdo("key Return")

	// The twin shares the user's folder, and so needs only to add the node.
	twin.press("Cancel")
	twin.until("the new effect", func() bool { _, ok := twin.e.Catalog.Lookup("user.ripple"); return ok })
	def, _ := twin.e.Catalog.Lookup("user.ripple")
	twin.e.addNew(def)
	twin.await("main.wgsl")
	d.catchUp()
	d.set("amount", "0.5")

	shader := filepath.Join(dir, ".config/weft/effects/ripple/wgsl/main.wgsl")
	d.xdo(twin.Find("Open in editor"), "click 1")
	eventually(t, "the user's editor", func() bool { return opened() == shader })
	replaceIn(t, filepath.Join(shader, "../../definition.js"), "    amount:", `    lift: { type: 'float', default: 0, min: 0, max: 1 },
    side: { type: 'int', default: 1, choices: { off: 0, on: 1 } },
    ink: { type: 'color', default: [0, 0, 1] },
    amount:`)
	replaceIn(t, shader, "    dots: f32,", "    dots: f32, lift: f32, side: i32, ink: vec3f,")
	replaceIn(t, shader, "return mix(original, premultiply(printed, original.a), u.amount);", "return vec4f(u.ink * f32(u.side) * 2.0 * u.amount + u.lift, 1.0);")
	twin.await("Ink")
	viewer := twin.Find("Viewer")
	d.await("the new parameters, with the tuned one", viewer, blue)

	replaceIn(t, shader, "u.lift, 1.0", "u.lfit, 1.0")
	d.await("the mark in the status line", image.Pt(13, 707), theme.Danger)
	d.await("the last good picture", viewer, blue)
	replaceIn(t, shader, "u.lfit, 1.0", "u.lift + 1.0, 1.0")
	d.await("the mended shader", viewer, white)
}
