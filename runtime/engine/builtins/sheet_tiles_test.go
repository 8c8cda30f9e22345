package builtins

import (
	"fmt"
	"path/filepath"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/runtime/engine/enginetest"
)

// tile says how the contact sheet shows an effect, so that what it does can be seen in a small picture.
type tile struct {
	input     string // a chain
	arguments string
	port      string // the chain on each other port that the arguments do not wire
	// split shows the input in the left half, for an effect that is recognised only by comparison.
	split bool
}

// still returns a chain that shows the stored picture of an example.
func still(example string) string {
	path, _ := filepath.Abs(examplesDir + "pictures/" + example + ".jpg") // The working directory exists.
	return fmt.Sprintf(`image(file: "%s", fit: fill)`, filepath.ToSlash(path))
}

var (
	landscape = still("dawn-flight")
	boat      = still("paper-cut")
	poster    = still("opening-title")
	columns   = still("pin-field")
	leaves    = still("succulent")
	ceramic   = still("glazed-gyroid")
	lamps     = still("night-lights")
	letters   = still("solid-type")
	seal      = still("seal")
	dunes     = still("welcome")
)

const (
	grid    = "checker(scale: 8, color: #f1ebdd, groundColor: #17587d)"
	word    = `flatColor(color: #000).blend(tex: lettering(text: "Weft", size: 0.6, weight: 500))`
	stars   = "starField(size: 2, density: 0.5, layers: 3)"
	comet   = "flatColor(color: #012).blend(tex: sdfShape(size: 0.25, color: #7ed, centerX: 0.35).transform(speed: 4))"
	grey    = "colorRamp(angle: 0, startColor: #000, useMiddle: false, endColor: #fff)"
	flowers = `image(file: "weft:green-screen.jpg", zoom: 2.6, moveY: -55)`
	cloud   = "fractalNoise(scale: 1.5, octaves: 3)"
)

// tiles is keyed by the effect's name. An effect that is not listed is shown in its example program.
var tiles = map[string]tile{
	// These simulations show best with nothing on their optional port.
	"fluid":      {},
	"gameOfLife": {},
	"grayScott":  {},

	"antialias": {
		input: "stripes(shape: rays, scale: 7).levels(inBlack: 0.499, inWhite: 0.501, clip: true) @resolution(64, 36)",
		split: true,
	},
	"asciiArt":       {input: word, arguments: "scale: 14, sourceColor: 0"},
	"autoLevels":     {input: columns + ".levels(outBlack: 0.35, outWhite: 0.6)", split: true},
	"barrelLens":     {input: grid, arguments: "amount: 0.8"},
	"basRelief":      {input: poster, arguments: "keepColor: 0"},
	"bokehBlur":      {input: stars + ".exposure(stops: 2, highlights: keep)", arguments: "radius: 7, highlights: 0.9"},
	"channelMix":     {input: boat, arguments: "red: [0, 1, 0], green: [0, 0, 1], blue: [1, 0, 0]", split: true},
	"chromaKey":      {input: `image(file: "weft:green-screen.jpg")`, arguments: "keyColor: #25ab4b", split: true},
	"colorFringe":    {input: word, arguments: "amount: 7"},
	"comicPrint":     {input: ceramic, arguments: "dotCount: 40"},
	"cornerPin":      {input: poster},
	"cosinePalette":  {input: cloud, arguments: "preset: lagoon", split: true},
	"crispen":        {input: leaves + ".gaussianBlur(radius: 0.7)", arguments: "amount: 4, radius: 1.5", split: true},
	"crop":           {input: landscape, arguments: "left: 25, rounding: 0.4"},
	"crtScreen":      {input: letters, arguments: "lines: 36, curvature: 0.8"},
	"cubeLut":        {input: landscape, arguments: `file: "testdata/teal.cube"`, split: true},
	"curves":         {input: landscape, arguments: "shadows: 0.05, midtones: 0.25, highlights: 0.65", split: true},
	"dataGlitch":     {input: poster, arguments: "amount: 0.8, calm: 0"},
	"denoise":        {input: boat + ".filmGrain(amount: 0.5, size: 0.4)", arguments: "lightness: 16", split: true},
	"dilateErode":    {input: word, arguments: "radius: 3", split: true},
	"distanceField":  {input: word, arguments: "style: rings, range: 25"},
	"edgeFade":       {input: boat, arguments: "amount: 1, size: 0.9"},
	"exposure":       {input: leaves, arguments: "stops: 2", split: true},
	"filmGrain":      {input: landscape, arguments: "amount: 0.9, size: 0.9", split: true},
	"filmLook":       {input: boat, arguments: "fade: 0.8, vignette: 0.9, saturation: -0.5", split: true},
	"findEdges":      {input: boat, arguments: "thickness: 0.6, strength: 8"},
	"gaussianBlur":   {input: word, arguments: "radius: 3", split: true},
	"glow":           {input: word + ".gradientMap(stops: 2, color1: #000, color5: #6cf)", arguments: "intensity: 4"},
	"gradientMap":    {input: columns + ".hueSaturation(saturation: -1)", split: true},
	"halftoneScreen": {input: boat, arguments: "scale: 20"},
	"heightNormals":  {input: "cellularNoise(scale: 3)"},
	"hueSaturation":  {input: boat, arguments: "hue: 120", split: true},
	"inkWash":        {input: boat},
	"kaleidoscope":   {input: columns},
	"kuwahara":       {input: flowers, arguments: "radius: 6", split: true},
	"levels":         {input: landscape, arguments: "inBlack: 0.45, inWhite: 0.9", split: true},
	"liftGammaGain":  {input: columns, arguments: "gainColor: #ff9040, liftColor: #4040ff", split: true},
	"lumaKey":        {input: landscape, arguments: "remove: light, level: 0.4, softness: 0.05", split: true},
	"medianBlur":     {input: boat + ".filmGrain(amount: 1, size: 0.5)", arguments: "radius: 2", split: true},
	"mirror":         {input: landscape, arguments: "swap: true"},
	"negative":       {input: landscape, split: true},
	"orderedDither":  {input: landscape, arguments: "size: 1.6, mode: duotone, levels: 2"},
	"pathMask":       {input: dunes},
	"pixelate":       {input: boat, arguments: "scale: 14"},
	"polarWrap":      {input: landscape, arguments: "repeats: 2"},
	"posterTones":    {input: landscape, arguments: "tones: 4", split: true},
	"radialBlur":     {input: seal, arguments: "zoom: 0.35"},
	"relight":        {input: "hexTiles(scale: 3, color: #e0a060)"},
	"ripple":         {input: grid, arguments: "amount: 3, scale: 5, shading: 0.6"},
	"slitScan":       {input: comet},
	"sortPixels":     {input: dunes, arguments: "darkest: 0.2, lightest: 1, reach: 90", split: true},
	"streakBlur":     {input: word, arguments: "distance: 18, angle: 30", split: true},
	"thinFilm":       {input: cloud, split: true},
	"tileGrid":       {input: boat},
	"tiltShift":      {input: columns, arguments: "blur: 6"},
	"trails":         {input: comet},
	"transform":      {input: poster, arguments: "zoom: 0.7, angle: 20"},
	"turbulence":     {input: grid, arguments: "amount: 7"},
	"twirl":          {input: grid},
	"twoTone":        {input: columns, split: true},
	"vhsTape":        {input: letters, arguments: "bleed: 1, wobble: 0.9, tracking: 1, snow: 0.6"},
	"whiteBalance":   {input: landscape, arguments: "temperature: 120", split: true},
	"blend":          {input: landscape, port: seal, arguments: "mode: screen"},
	"channelPack": {input: "flatColor(color: #000)", arguments: "redTex: sdfShape(shape: circle, centerX: -0.2), " +
		"greenTex: sdfShape(shape: circle), blueTex: sdfShape(shape: circle, centerX: 0.2)"},
	"displace":     {input: poster, port: "cellularNoise(scale: 3)", arguments: "amount: 2.5"},
	"layers":       {input: landscape, arguments: "layer1: " + boat + ", zoom1: 0.5, angle1: 10, moveX1: -30"},
	"mask":         {input: dunes, arguments: "tex: " + word},
	"porterDuff":   {input: "sdfShape(shape: circle, color: #e63a22)", arguments: "tex: sdfShape(), mode: xor"},
	"switcher":     {input: lamps, port: poster, arguments: "index: 0.5, crossfade: 1"},
	"variableBlur": {input: grid, port: grey, arguments: "radius: 6"},
	"wipe":         {input: landscape, arguments: "tex: " + boat + ", shape: iris, progress: 0.4"},
}

// tileOf returns the entry that shows an effect on the contact sheet.
func (f fixture) tileOf(def *effects.Definition) sheetEntry {
	entry := sheetEntry{caption: def.ID.Func()}
	t, listed := tiles[def.ID.Func()]
	if !listed {
		entry.doc = enginetest.Import(f.t, f.Catalog, dsl.Example(def, f.Catalog), 1, 1)
		return entry
	}
	entry.doc = f.document(fedChain(def, t.arguments, func(port int) string {
		if port == 0 {
			return t.input
		}
		return t.port
	}), 1, 1)
	if t.split {
		entry.before = f.document(t.input, 1, 1)
	}
	return entry
}
