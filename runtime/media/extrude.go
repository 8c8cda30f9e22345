package media

import (
	"fmt"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/bezier"
	"github.com/weft/weft/internal/canvas"
	"github.com/weft/weft/runtime/media/model"
	"github.com/weft/weft/runtime/media/text"
)

// extrusionPixels is how many pixels an outline has for each unit of the scene while its curves become lines. Those
// stay within a tenth of a pixel of the curves.
const extrusionPixels = 200

// extrusions holds recent solids under a description of all that they depend on, since every plan asks for them again.
var extrusions = cache[string, *model.Extrusion]{
	budget: 128 << 20,
	cost:   func(e *model.Extrusion) int { return 1<<20 + 4*(len(e.Points)+len(e.Profiles)+len(e.Indices)) },
}

// ExtrudeText returns the solid of some text, in ems from its anchor. The block's size and place are ignored.
// slices is as for model.Extrude.
func ExtrudeText(b text.Block, slices float64) (*model.Extrusion, error) {
	b.Size = extrusionPixels
	b.X = 0
	b.Y = 0
	described := b
	described.Files = nil
	key := fmt.Sprintf("%#v %v", described, slices)
	if b.Files != nil {
		key += b.Files.Version
	}
	return extrusions.get(key, func() (*model.Extrusion, error) {
		var letters []model.Region
		for _, outline := range b.Outlines() {
			letters = append(letters, model.Region{{Outline: outline}})
		}
		return model.Extrude(letters, 1.0/extrusionPixels, slices)
	})
}

// PathSolid says how a path becomes a solid.
type PathSolid struct {
	Slices    float64 // as for model.Extrude
	LineWidth float64 // of its open shapes, in the path's units
	Outline   bool    // Its closed shapes become lines too, and are not filled.
}

// ExtrudePath returns the solid of a path. The shorter side of the path's frame reaches from -1 to 1.
func ExtrudePath(path bezier.Path, how PathSolid) (*model.Extrusion, error) {
	return extrusions.get(fmt.Sprint(path, how), func() (*model.Extrusion, error) {
		const frame = 2 * extrusionPixels
		stroke := canvas.Stroke{
			Width: how.LineWidth / effects.PathUnits * frame,
			Cap:   canvas.RoundCap, Join: canvas.RoundJoin,
		}
		var filled, lines model.Region
		for i, corners := range flattenPath(path, 0.1*effects.PathUnits/frame) {
			var outline canvas.Path
			for _, p := range corners {
				outline.LineTo(p.Mul(frame))
			}
			if path[i].Closed && !how.Outline {
				filled = append(filled, model.Figure{Outline: outline, Operation: path[i].Operation})
			} else if stroke.Width > 0 {
				lines = append(lines, model.Figure{Outline: stroke.AppendOutline(nil, outline)})
			}
		}
		// A flat path that starts with one of these works on the whole plane. A solid must end somewhere.
		if len(filled) > 0 && filled[0].Operation == bezier.Intersect {
			filled[0].Operation = bezier.Add
		}
		if len(filled) > 0 && filled[0].Operation == bezier.Subtract {
			var square canvas.Path
			square.Rect(canvas.Identity(), canvas.Pt(-frame/2, -frame/2), canvas.Pt(frame/2, frame/2))
			filled = slices.Insert(filled, 0, model.Figure{Outline: square})
		}
		return model.Extrude([]model.Region{append(filled, lines...)}, 1.0/extrusionPixels, how.Slices)
	})
}
