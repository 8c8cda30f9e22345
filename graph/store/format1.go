package store

import (
	"maps"
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// format1Params lists what Weft 0.1.0 had for each built-in effect that has gained parameters since.
var format1Params = map[effects.ID][]string{
	"filter.curves": {
		"blacks", "shadows", "midtones", "highlights", "whites",
		"blacksShift", "shadowsShift", "midtonesShift", "highlightsShift", "whitesShift",
	},
	"filter.gradientMap": {
		"stops", "color1", "color2", "color3", "color4", "color5", "midpoint", "reverse", "amount",
	},
	"points.slimeMold": {"sight", "fan", "turn", "pace", "decay", "appetite", "detail", "resetState"},
	"synth.colorRamp": {
		"shape", "angle", "size", "centerX", "centerY", "extend", "startColor", "useMiddle", "middleColor", "endColor",
		"midpoint", "startOpacity", "endOpacity", "speed",
	},
	letteringID: {
		"text", "font", "size", "weight", "italic", "color", "justify", "tracking", "leading", "posX", "posY",
		"rotation",
	},
	"synth.video": {"file", "fit", "zoom", "moveX", "moveY", "pixelated", "start", "rate", "repeat", "fps"},
	// The speed is left out, because its timing has changed. See upgradeSwitches.
	effects.SwitchID: {effects.SwitchIndex, effects.SwitchCrossfade},
}

const letteringID = "synth.lettering"

// fitsFormat1 reports whether Weft 0.1.0 would understand a node's parameters. An effect that it lacks does not count,
// because it keeps such a node, names the effect as missing, and refuses to render it.
func fitsFormat1(n *graph.Node) bool {
	if n.UsesMask() || n.Effect == effects.LayersID || n.LaunchesClips() {
		return false
	}
	known, hasGrown := format1Params[n.Effect]
	if !hasGrown {
		return true
	}
	for target := range n.Drivers {
		if !slices.Contains(known, target.Param) {
			return false
		}
	}
	for _, values := range append(slices.Collect(maps.Values(n.Scenes)), n.Values) {
		for name, v := range values {
			isNewChoice := n.Effect == letteringID && name == "justify" && v.Text == "full"
			if isNewChoice || !slices.Contains(known, name) {
				return false
			}
		}
	}
	return true
}

// upgradeSwitches keeps the pictures of a document in format 1. There, a Switch with a speed cuts halfway through each
// input's share of the loop, and not at its end. A fraction of an index makes up for that.
func upgradeSwitches(doc *graph.Document) {
	upgrade := func(values map[string]effects.Value) {
		speed := values[effects.SwitchSpeed].Num
		lead := (1 - min(max(values[effects.SwitchCrossfade].Num, 0), 1)) / 2
		if speed != 0 && lead != 0 {
			values[effects.SwitchIndex] = effects.Number(values[effects.SwitchIndex].Num + math.Copysign(lead, speed))
		}
	}
	for _, n := range doc.Nodes {
		if n.Effect == effects.SwitchID {
			upgrade(n.Values)
			for _, values := range n.Scenes {
				upgrade(values)
			}
		}
	}
}
