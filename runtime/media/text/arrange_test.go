package text

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/internal/canvas"
)

// squares returns a block in a font whose every character is one em wide.
func squares(t *testing.T, text string) Block {
	glyphs := map[rune]int{' ': joinerGlyph}
	for _, r := range "abcdef-אבגד日本語。" {
		glyphs[r] = squareGlyph
	}
	return block(text, "Test Squares", project(t, testFont{family: "Test Squares", glyphs: glyphs}))
}

// rows spells the lines of a block with one paragraph, from left to right, with a dot for each empty em of its box.
func rows(b Block) string {
	var lines [][]rune
	for _, l := range typesetterFor(b.Files, false).layout(b).arrange(nil, b) {
		for len(lines) <= l.line {
			lines = append(lines, []rune(strings.Repeat(".", int(b.room()))))
		}
		if !l.space {
			lines[l.line][int(math.Round(l.x+b.room()/2))] = []rune(b.Text)[l.start]
		}
	}
	var all []string
	for _, line := range lines {
		all = append(all, string(line))
	}
	return strings.Join(all, "|")
}

func TestLinesWrapInABox(t *testing.T) {
	for _, tt := range []struct {
		name, text string
		align      float64
		justified  bool
		want       string
	}{
		{"at spaces", "ab cd ef", 0, false, "ab.cd|ef..."},
		{"spaces hang", "abcd   ef", 1, false, ".abcd|...ef"},
		{"after a hyphen", "abc-def", 0, false, "abc-.|def.."},
		{"a long word", "abcdefab", 0, false, "abcde|fab.."},
		{"centred", "abc def", 0.5, false, ".abc.|.def."},
		{"justified, but for the last line", "a b cde f", 0.5, true, "a...b|cde.f"},
		{"right to left", "אב גד ab", 1, false, "דג.בא|...ab"},
		{"a right-to-left phrase over two lines", "ab אב גד", 0, false, "ab.בא|דג..."},
		{"a full stop starts no line", "日本語日本。", 0, false, "日本語日.|本。..."},
	} {
		b := squares(t, tt.text)
		b.Box = Box{Wraps: true, Width: 5 * b.Size}
		b.Align = tt.align
		b.Justified = tt.justified
		if got := rows(b); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestABoxAlignsItsLinesInItsHeight(t *testing.T) {
	for align, top := range map[float64]int{0: 0, 0.5: 8, 1: 16} {
		b := squares(t, "a b")
		b.Size = 10
		b.Leading = 1.4
		b.X = 5
		b.Box = Box{Wraps: true, Width: 10, Height: 40, Align: align}
		if got, want := ink(picture(b)), image.Rect(0, top, 10, top+24); got != want {
			t.Errorf("aligned at %v, the text covers %v, want %v", align, got, want)
		}
	}
}

func TestTextFollowsATrack(t *testing.T) {
	corner := []canvas.Point{{X: 20, Y: 15}, {X: 60, Y: 15}, {X: 60, Y: 35}}
	for _, tt := range []struct {
		name  string
		track Track
		align float64
		want  image.Rectangle
	}{
		{"at the start", Track{}, 0, image.Rect(20, 5, 30, 15)},
		{"turned at the end", Track{}, 1, image.Rect(60, 25, 70, 35)},
		{"slid and lifted", Track{Slide: 0.25, Lift: 0.5}, 0, image.Rect(35, 0, 45, 10)},
		{"reversed", Track{Reversed: true}, 1, image.Rect(20, 15, 30, 25)},
		{"before the start", Track{Slide: -0.25}, 0, image.Rect(5, 5, 15, 15)},
	} {
		b := squares(t, "a")
		b.Size = 10
		b.Rotation = 45 // It has no effect.
		b.Align = tt.align
		b.Track = tt.track
		b.Track.Curve = NewCurve(corner, false)
		if got := ink(picture(b)); got != tt.want {
			t.Errorf("%s: the letter covers %v, want %v", tt.name, got, tt.want)
		}
	}
	closed := NewCurve(corner, true)
	if got := closed.at(-2*closed.length() + 10); got.Sub(canvas.Pt(30, 15)).Length() > 1e-9 {
		t.Errorf("two laps back, a closed curve is at %v", got)
	}
	if NewCurve(corner[:1], true) != nil {
		t.Error("one point makes a curve")
	}
}

// ranks returns the rank of each glyph in a block's table, from left to right.
func ranks(t *testing.T, b Block, units Units) (all []int) {
	var table Table
	texels, err := table.Update(b, units)
	if err != nil {
		t.Fatal(err)
	}
	for i := range table.Glyphs() {
		all = append(all, int(texels[4*instanceTexels*(i+1)+1]))
	}
	return all
}

func TestUnitsAreRanked(t *testing.T) {
	for _, tt := range []struct {
		text  string
		units Units
		want  []int
	}{
		{"ab c\n\nd", Units{Unit: Letter}, []int{0, 1, 2, 3}},
		{"ab c-d\ne", Units{Unit: Word}, []int{0, 0, 1, 1, 1, 2}},
		{"ab c\n\nd", Units{Unit: Line}, []int{0, 0, 0, 1}},
		{"a אב", Units{Unit: Letter}, []int{0, 2, 1}},
		{"abc", Units{Unit: Letter, Order: Backwards}, []int{2, 1, 0}},
		{"abcde", Units{Unit: Letter, Order: FromMiddle}, []int{2, 1, 0, 1, 2}},
		{"abcd", Units{Unit: Letter, Order: FromEnds}, []int{0, 1, 1, 0}},
	} {
		if got := ranks(t, squares(t, tt.text), tt.units); !slices.Equal(got, tt.want) {
			t.Errorf("%q with %+v has the ranks %v, want %v", tt.text, tt.units, got, tt.want)
		}
	}
	b := squares(t, "abcdef")
	first := ranks(t, b, Units{Unit: Letter, Order: Shuffled, Seed: 1})
	second := ranks(t, b, Units{Unit: Letter, Order: Shuffled, Seed: 2})
	if slices.Equal(first, second) || !slices.Equal(slices.Sorted(slices.Values(first)), []int{0, 1, 2, 3, 4, 5}) {
		t.Errorf("two seeds give the orders %v and %v", first, second)
	}
	b = block("fi", "Roboto", nil)
	joined := len(ranks(t, b, Units{}))
	b.NoLigatures = true
	if apart := len(ranks(t, b, Units{})); joined != 1 || apart != 2 {
		t.Errorf("fi has %d glyphs, and %d without ligatures", joined, apart)
	}
}

func TestATableDoesOnlyTheWorkThatAnEditNeeds(t *testing.T) {
	const nothing, records, shapes = "nothing", "records", "shapes"
	b := block("a😀", "Roboto", project(t, emojiFont("Test Emoji", layeredTables())))
	var table Table
	var units Units
	for _, tt := range []struct {
		name string
		edit func()
		want string
	}{
		{"the first", func() {}, shapes},
		{"position", func() { b.X = 9 }, nothing},
		{"rotation", func() { b.Rotation = 9 }, nothing},
		{"colour", func() { b.Color = red }, nothing},
		{"a little smaller", func() { b.Size = 30 }, nothing},
		{"tracking", func() { b.Tracking = 1 }, records},
		{"a box", func() { b.Box.Wraps = true }, records},
		{"units", func() { units.Unit = Word }, records},
		{"an emoji twice as large", func() { b.Size = 60 }, shapes},
		{"text", func() { b.Text = "b" }, shapes},
		{"letters twice as large", func() { b.Size = 120 }, records},
	} {
		tt.edit()
		texels, err := table.Update(b, units)
		got := []string{nothing, records, shapes}[min(len(texels)/rowFloats, 2)]
		if err != nil || got != tt.want {
			t.Errorf("%s: it writes %s, want %s; %v", tt.name, got, tt.want, err)
		}
	}
}

func TestAnyAxisCanBeSet(t *testing.T) {
	b := block("I", "Test Variable", project(t, variableFont("GRAD", -50, 0, 100, 1)))
	want := []AxisRange{{Tag: "GRAD", Name: "GRAD", Min: -50, Max: 100}}
	if got := b.AxisRanges(); !slices.Equal(got, want) {
		t.Errorf("the axes are %v", got)
	}
	for axis, width := range map[Axis]int{{"GRAD", 50}: 10, {"GRAD", 900}: 16, {"wdth", 50}: 4, {"too long", 50}: 4} {
		b.Axes[2] = axis
		if got := ink(picture(b)).Dx(); got != width {
			t.Errorf("with %v, the bar is %d wide, want %d", axis, got, width)
		}
	}
	b = block("I", "Test Variable", project(t, variableFont("wght", 100, 400, 900, 1)))
	b.Axes[0] = Axis{"wght", 900}
	if got := ink(picture(b)).Dx(); got != 16 {
		t.Errorf("an axis does not overrule the weight: the bar is %d wide", got)
	}
}

func TestFamiliesAreListedWithSamples(t *testing.T) {
	files := project(t, variableFont("wght", 100, 400, 900, 1))
	all := Families(files)
	if all[0].Name != "Test Variable" || all[0].Origin != InProject || all[1].Name != "Roboto" {
		t.Errorf("the list starts with %v", all[:2])
	}
	i := slices.IndexFunc(all, func(f Family) bool { return f.IsFirstOf("test installed, serif") })
	if i < 0 || all[i].Name != "Test Installed" || all[i].File != installedEmoji {
		t.Fatalf("the installed font is not among %v", all)
	}
	// The font has only an I, and its sample shows that.
	sample := all[0].Sample(image.Pt(60, 30), green)
	if bar, after := sample.RGBAAt(4, 15), sample.RGBAAt(12, 15); bar.G < 200 || after.A != 0 {
		t.Errorf("the sample has %v and %v", bar, after)
	}
	if got, err := ReadFamily(files.Paths[0]); err != nil || got.Name != "Test Variable" || got.Weight != 0 {
		t.Errorf("the file holds %+v; %v", got, err)
	}
	if _, err := ReadFamily(t.TempDir()); err == nil {
		t.Error("a folder is read as a font")
	}
}

func TestATableHoldsColourGlyphsForBlackAndWhiteText(t *testing.T) {
	for _, tt := range []struct {
		name         string
		paletteIndex int
		black, white [4]float32
	}{
		{"its own colour", 0, [4]float32{1, 0, 0, 1}, [4]float32{1, 0, 0, 1}},
		{"the text's colour", foregroundIndex, [4]float32{0, 0, 0, 1}, [4]float32{1, 1, 1, 1}},
	} {
		tables := paintedTables(glyphPaint(squareGlyph, solidPaint(tt.paletteIndex)))
		var table Table
		texels, _ := table.Update(block("😀", "Roboto", project(t, emojiFont("Test Emoji", tables))), Units{})
		texel := func(address float32) [4]float32 { return [4]float32(texels[4*int(address):]) }
		shape := texel(instanceTexels)[0]
		form := texel(shape + 1)
		middle := form[1] * (float32(int(form[2])/2) + 0.5)
		if black, white := texel(shape+2+middle), texel(form[3]+middle); black != tt.black || white != tt.white {
			t.Errorf("%s: it is %v in black text and %v in white", tt.name, black, white)
		}
	}
}
