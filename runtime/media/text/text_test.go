package text

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// installedEmoji is the path of a font that the tests install for the user.
var installedEmoji string

func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "weft-text")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "LocalAppData"} {
		os.Setenv(name, home)
	}
	if err := os.Mkdir(filepath.Join(home, "fonts"), 0o777); err != nil {
		panic(err)
	}
	installedEmoji = emojiFont("Test Installed", layeredTables()).write(filepath.Join(home, "fonts"))
	m.Run()
}

// block is green text, 40 pixels to the em, whose first glyph of a test font covers the square from (0, 0) to (40, 40).
func block(text, family string, files *FontFiles) Block {
	return Block{Text: text, Font: family, Files: files, Weight: 400, Size: 40, Leading: 1, Y: 20, Color: green}
}

// picture draws a block on 160 by 40 pixels, and returns it with the top row first.
func picture(b Block) *image.NRGBA {
	p := image.NewNRGBA(image.Rect(0, 0, 160, 40))
	rows := slices.Collect(slices.Chunk(b.Draw(160, 40), p.Stride))
	slices.Reverse(rows)
	p.Pix = slices.Concat(rows...)
	return p
}

// ink returns the box round the pixels that are more than half opaque.
func ink(p *image.NRGBA) (box image.Rectangle) {
	for i := 3; i < len(p.Pix); i += 4 {
		if p.Pix[i] > 127 {
			x, y := i%p.Stride/4, i/p.Stride
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return box
}

type pixels map[image.Point]color.NRGBA

var transparent color.NRGBA

// expectColours checks some pixels of a picture, to within 10 of 255. Any colour will do for a transparent one.
func expectColours(t *testing.T, p *image.NRGBA, colours pixels) {
	t.Helper()
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 10 }
	for at, want := range colours {
		got := p.NRGBAAt(at.X, at.Y)
		sameColour := near(got.R, want.R) && near(got.G, want.G) && near(got.B, want.B)
		if !near(got.A, want.A) || want.A != 0 && !sameColour {
			t.Errorf("the pixel at %v is %v, want %v", at, got, want)
		}
	}
}

func TestVariableFontFollowsItsAxes(t *testing.T) {
	byWeight := project(t, variableFont("wght", 100, 400, 900, 1))
	for _, tt := range []struct {
		name   string
		files  *FontFiles
		weight float64
		italic bool
		width  int
	}{
		{"the heaviest", byWeight, 900, false, 16},
		{"half way", byWeight, 650, false, 10},
		{"back at the default", byWeight, 400, false, 4},
		{"past the end", byWeight, 2000, false, 16},
		{"an italic axis", project(t, variableFont("ital", 0, 0, 1, 1)), 400, true, 16},
		{"an italic axis that is off", project(t, variableFont("ital", 0, 0, 1, 1)), 400, false, 4},
		{"a slant axis", project(t, variableFont("slnt", -10, 0, 0, -1)), 400, true, 16},
	} {
		b := block("I", "Test Variable", tt.files)
		b.Weight, b.Italic = tt.weight, tt.italic
		if got := ink(picture(b)); got != image.Rect(0, 0, tt.width, 40) {
			t.Errorf("%s: the bar covers %v, want a width of %d", tt.name, got, tt.width)
		}
	}
}

func TestEmojiKeepTheirColours(t *testing.T) {
	for name, tt := range map[string]struct {
		tables map[string][]byte
		corner color.NRGBA
	}{
		"COLR": {layeredTables(), red},
		"CBDT": {cbdtTables(), green},
		"sbix": {sbixTables(), green},
	} {
		t.Run(name, func(t *testing.T) {
			b := block("😀", "Roboto", project(t, emojiFont("Test Emoji", tt.tables)))
			b.Color = color.NRGBA{R: 200, G: 200, B: 9, A: 255}
			want := pixels{{8, 8}: red, {32, 8}: blue, {8, 36}: tt.corner, {44, 8}: transparent}
			expectColours(t, picture(b), want)

			b.Color.A = 128
			b.X, b.Rotation = 40, 180
			expectColours(t, picture(b), pixels{{32, 32}: {R: 255, A: 128}})
		})
	}
}

func TestEmojiSequences(t *testing.T) {
	plain := testFont{family: "Test Plain", glyphs: map[rune]int{'I': barGlyph, '👩': barGlyph, '©': barGlyph}}
	plain.glyphs[' '] = joinerGlyph
	files := project(t, plain, emojiFont("Test Emoji", layeredTables()))
	for _, tt := range []struct {
		name, text, family string
		want               [3]color.NRGBA // At the left of each of three ems.
	}{
		{"a joined sequence is one glyph", "👩\u200d🚀", "Roboto", [3]color.NRGBA{red}},
		{"emoji that are not joined", "👩🚀", "Roboto", [3]color.NRGBA{red, red}},
		{"between letters", "I😀I", "Test Plain", [3]color.NRGBA{green, red, green}},
		{"a symbol is plain by default", "©", "Test Plain", [3]color.NRGBA{green}},
		{"a selector asks for colour", "©\ufe0fI", "Test Plain", [3]color.NRGBA{red, green}},
		{"a selector asks for plain text", "👩\ufe0e", "Test Plain", [3]color.NRGBA{green}},
		{"a named font keeps its plain emoji", "👩", "Test Plain", [3]color.NRGBA{green}},
		{"a named font does not break a sequence", "👩\u200d🚀I", "Test Plain", [3]color.NRGBA{red, green}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			b := block(tt.text, tt.family, files)
			expectColours(t, picture(b), pixels{{2, 20}: tt.want[0], {42, 20}: tt.want[1], {82, 20}: tt.want[2]})
			if faults := b.Check(160, 40); !reflect.DeepEqual(faults, Faults{}) {
				t.Errorf("it has the faults %+v", faults)
			}
		})
	}
}

func TestRunsAreInReadingOrder(t *testing.T) {
	letters := map[rune]int{'I': barGlyph, 'א': leftGlyph, 'ב': squareGlyph, ' ': joinerGlyph}
	files := project(t, testFont{family: "Test Plain", glyphs: letters}, emojiFont("Test Emoji", layeredTables()))
	// Each glyph is told by its colour three tenths of the way across it, and then seven tenths.
	type look [2]color.NRGBA
	bar, alef, bet, emoji := look{}, look{green}, look{green, green}, look{red, blue}
	for text, want := range map[string][4]look{
		"Iא😀ב":       {bar, bet, emoji, alef},
		"א😀בI":       {bar, bet, emoji, alef},
		"אI😀I":       {bar, emoji, bar, alef},
		"I😀אב\u0020": {bar, emoji, bet, alef},
	} {
		b := block(text, "Test Plain", files)
		b.X, b.Align = 160, 1
		colours := pixels{}
		for i, glyph := range want {
			colours[image.Pt(40*i+12, 20)] = glyph[0]
			colours[image.Pt(40*i+28, 20)] = glyph[1]
		}
		t.Run(text, func(t *testing.T) { expectColours(t, picture(b), colours) })
	}
}

func TestPaints(t *testing.T) {
	const half, quarterTurn = 1 << 13, 1 << 13
	mix := func(t float64) color.NRGBA { return color.NRGBA{R: uint8(255 * (1 - t)), B: uint8(255 * t), A: 255} }
	for name, tt := range map[string]struct {
		paint []byte
		want  pixels
	}{
		"text":   {glyphPaint(squareGlyph, solidPaint(foregroundIndex)), pixels{{20, 20}: green}},
		"linear": {gradientPaint(4, 0, 0, 0, 500, 0, 0, 100), pixels{{5, 9}: mix(0.275), {30, 9}: blue}},
		"repeat": {gradientPaint(4, 1, 0, 0, 500, 0, 0, 100), pixels{{25, 9}: mix(0.275)}},
		"mirror": {gradientPaint(4, 2, 0, 0, 500, 0, 0, 100), pixels{{25, 9}: mix(0.725)}},
		"radial": {gradientPaint(6, 0, 500, 500, 0, 500, 500, 500), pixels{{30, 20}: mix(0.525), {0, 0}: blue}},
		"cone":   {gradientPaint(6, 0, 0, 500, 0, 1000, 500, 100), pixels{{17, 20}: mix(0.48), {17, 5}: transparent}},
		"sweep":  {gradientPaint(8, 0, 500, 500, -1<<14, 1<<14), pixels{{20, 2}: mix(0.25), {20, 37}: mix(0.75)}},
		"move":   {transformPaint(14, 500, 0), pixels{{10, 20}: transparent, {30, 20}: red}},
		"scale":  {transformPaint(16, half, half), pixels{{5, 30}: red, {15, 30}: {}, {5, 10}: {}}},
		"rotate": {transformPaint(26, quarterTurn, 500, 500), pixels{{30, 30}: red, {10, 10}: transparent}},
		"skew":   {transformPaint(28, -quarterTurn/2, 0), pixels{{45, 2}: red, {5, 2}: transparent}},
		"in":     {compositePaint(5), pixels{{10, 20}: red, {30, 20}: transparent}},
		"xor":    {compositePaint(11), pixels{{10, 20}: transparent, {30, 20}: blue}},
		"screen": {compositePaint(13), pixels{{10, 20}: {R: 255, B: 255, A: 255}, {30, 20}: blue}},
		"darken": {compositePaint(15), pixels{{10, 20}: {A: 255}}},
		"hue":    {compositePaint(24), pixels{{10, 20}: {R: 93, A: 255}}},
		"luma":   {compositePaint(27), pixels{{10, 20}: {R: 54, G: 54, B: 255, A: 255}}},
	} {
		t.Run(name, func(t *testing.T) {
			files := project(t, emojiFont("Test Emoji", paintedTables(tt.paint)))
			expectColours(t, picture(block("😀", "Test Emoji", files)), tt.want)
		})
	}
}

func TestInstalledFontsAreFallbacks(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the test installs a font in the folder that Linux uses")
	}
	b := block("I\U000f0001", "", nil)
	expectColours(t, picture(b), pixels{{20, 20}: red, {45, 20}: blue})
	if got := b.UsedFiles(); !slices.Equal(got, []string{installedEmoji}) {
		t.Errorf("the text uses %q", got)
	}
	b.Files = project(t, testFont{family: "Test Plain", glyphs: map[rune]int{'\U000f0001': squareGlyph}})
	expectColours(t, picture(b), pixels{{20, 20}: green})
	if got := b.UsedFiles(); !slices.Equal(got, b.Files.Paths) {
		t.Errorf("with a font of the project's own, the text uses %q", got)
	}
}

func TestFaults(t *testing.T) {
	const absent = "\U000e1000"
	longest := strings.Repeat("\u200b", MaxLength)
	plain := project(t, testFont{family: "Test Plain", glyphs: map[rune]int{'I': squareGlyph}})
	cycle := project(t, emojiFont("Test Emoji", paintedTables(pack(u8(11), squareGlyph))))
	brokenLayers := layeredTables()
	brokenLayers["COLR"] = pack(0, 1, u32(14), u32(20), 0, squareGlyph, 5, 9)
	broken := project(t, emojiFont("Test Emoji", brokenLayers))
	gone, junk := filepath.Join(t.TempDir(), "gone.ttf"), filepath.Join(t.TempDir(), "junk.ttf")
	if err := os.WriteFile(junk, []byte("not a font"), 0o666); err != nil {
		t.Fatal(err)
	}
	for name, tt := range map[string]struct {
		block Block
		want  Faults
	}{
		"ordinary text":            {block("ace\u200b\u00ad\tz", "", nil), Faults{}},
		"a missing font":           {block("a", "No Such Font,", nil), Faults{MissingFont: true}},
		"a second choice of font":  {block("a", "No Such Font, 'roboto'", nil), Faults{}},
		"a font of the project":    {block("IIII", "Test Plain", plain), Faults{}},
		"another project's font":   {block("a", "Test Plain", nil), Faults{MissingFont: true}},
		"a missing glyph":          {block(absent+absent, "", nil), Faults{MissingGlyphs: []rune(absent)}},
		"paints in a cycle":        {block("😀", "", cycle), Faults{MissingGlyphs: []rune("😀")}},
		"a damaged table":          {block("😀", "", broken), Faults{DamagedFont: true}},
		"the longest text":         {block(longest, "", nil), Faults{}},
		"text past the limit":      {block(longest+absent, "", nil), Faults{TooLong: true}},
		"text wider than the page": {block("IIIII", "Test Plain", plain), Faults{Overflows: true}},
		"files that cannot be used": {block("a", "", NewFontFiles([]string{gone, junk})), Faults{
			BadFiles: []FileFault{{gone, "there is no such file"}, {junk, errNotFont.Error()}},
		}},
	} {
		if got := tt.block.Check(160, 40); !reflect.DeepEqual(got, tt.want) {
			t.Errorf("%s: the faults are %+v, want %+v", name, got, tt.want)
		}
	}
}

func TestCheckingBuiltinTextLeavesInstalledFontsAlone(t *testing.T) {
	b := block("Ünïcode, Ελλάδα", "Roboto", project(t, variableFont("wght", 100, 400, 900, 1)))
	listed := func() bool { return typesetters.byKey[typesetterKey{b.Files.Version, true}] != nil }
	b.Check(160, 40)
	if listed() {
		t.Error("text that Roboto can draw needed the computer's fonts")
	}
	b.Text = "漢"
	b.Check(160, 40)
	if !listed() {
		t.Error("text that Roboto cannot draw was checked without the computer's fonts")
	}
}

func TestRobotoHasEveryWeightAndItalics(t *testing.T) {
	for _, italic := range []bool{false, true} {
		lighter := 0
		for _, weight := range []float64{100, 300, 400, 500, 700, 900} {
			b := block("l", "Roboto", nil)
			b.Weight = weight
			b.Italic = italic
			p := picture(b)
			area := 0
			for i := 3; i < len(p.Pix); i += 4 {
				area += int(p.Pix[i])
			}
			if area <= lighter {
				t.Errorf("weight %v, italic %v: the letter is no heavier than at the weight before", weight, italic)
			}
			lighter = area
			// An upright l is a bar, which nearly fills its box.
			if leans := area/255 < ink(p).Dx()*ink(p).Dy()*2/3; weight >= 400 && leans != italic {
				t.Errorf("weight %v, italic %v: the letter leans is %v", weight, italic, leans)
			}
		}
	}
}
