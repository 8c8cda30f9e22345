package builtins

func init() {
	const (
		knot  = "primitive3d(detail: 6)"
		drawn = ".renderScene(shadowDetail: x512, antialias: off, distance: 3.2)"
		maps  = "colorMap: sdfShape(shape: circle, outline: 0, size: 0.9).gaussianBlur(radius: 5), " +
			"normalMap: waves(seed: 1)"
	)
	sweepHints["synth3d.primitive3d"] = sweepHint{chain: "primitive3d()", caps: map[string]float64{"detail": 8}}
	sweepHints["synth3d.screen3d"] = sweepHint{chain: "waves(seed: 1).screen3d()"}
	sweepHints["filter3d.volume3d"] = sweepHint{chain: ball + ".volume3d()" + drawn}
	sweepHints["filter3d.transform3d"] = sweepHint{chain: knot + ".transform3d(turn: [0, 20, 0])"}
	sweepHints["filter3d.merge3d"] = sweepHint{chain: knot + ".merge3d(second: primitive3d(shape: plane, detail: 1))"}
	sweepHints["filter3d.material3d"] = sweepHint{chain: knot + ".material3d(" + maps + ")" + drawn}
	sweepHints["filter3d.light3d"] = sweepHint{chain: knot + ".light3d(kind: point)" + drawn}
	sweepHints["filter3d.camera3d"] = sweepHint{chain: knot + ".camera3d()"}
	sweepHints["render.renderScene"] = sweepHint{
		chain: knot + ".renderScene(distance: 3.2)", caps: map[string]float64{"shadowDetail": 512}, bright: true,
	}
}
