package svg

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
)

// file wraps elements in a file of 10 by 10 units.
func file(body string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 10 10">` +
		body + `</svg>`
}

// drawn draws a file at 100 by 100 pixels.
func drawn(t *testing.T, text string) *image.RGBA {
	t.Helper()
	d, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	picture, err := d.Draw(image.Pt(100, 100))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// numberCase is the contents of a file, and a number that is measured in its picture.
type numberCase struct {
	body string
	want float64
}

func TestAreas(t *testing.T) {
	const all = `<rect width="10" height="10" `
	const line = `<path fill="none" stroke="red" `
	for _, tt := range []numberCase{
		{`<circle cx="5" cy="5" r="4"/>`, 16 * math.Pi},
		{`<ellipse cx="5" cy="5" rx="4" ry="2" transform="rotate(30 5 5)"/>`, 8 * math.Pi},
		{`<rect x="1" y="1" width="80%" height="6" rx="1"/>`, 44 + math.Pi},
		{`<polygon points="0,0 4,0 0,4" transform="skewX(20),scale(2 1)"/>`, 16},
		{`<path d="M1 1h8v8H1zM3 3h4v4H3z"/>`, 64},
		{`<path d="M1 1h8v8H1zM3 3h4v4H3z" fill-rule="evenodd"/>`, 48},
		{line + `d="M2 2h6v6H2z"/>`, 24},
		{line + `d="M2 2h6v6H2z" stroke-miterlimit="1.4"/>`, 23.5},
		{line + `d="M2 5h6" stroke-width="2" stroke-linecap="round"/>`, 12 + math.Pi},
		{line + `d="M1 2h3" transform="scale(1 3)"/>`, 9},
		{line + `d="M0 5h4h6" stroke-dasharray="3,1" stroke-dashoffset="2"/>`, 7},
		{`<g opacity=".5">` + all + `/>` + all + `/></g>`, 50},
		{`<g display="none">` + all + `/></g><defs>` + all + `/></defs>`, 0},
		{`<g visibility="hidden">` + all + `/><path visibility="visible" d="M0 0h1v1z"/></g>`, 0.5},
		{`<clipPath id="c"><circle r="4" fill="none"/></clipPath>` + all + `clip-path="url(#c)"/>`, 4 * math.Pi},
		{`<mask id="m">` + all + `fill="#0f0"/></mask>` + all + `mask="url(#m)"/>`, 71.5},
		{`<mask id="m" style="mask-type:alpha"><rect width="5" height="4"/></mask>` + all + `mask="url(#m)"/>`, 20},
		{`<symbol id="s" viewBox="0 0 1 1"><path d="M0 0h5v5H0z"/></symbol><use href="#s" width="4" ` +
			`height="3"/>`, 10.5},
		{`<g id="g"><rect width="2" height="2"/><use xlink:href="#g" x="3"/></g>`, 8},
		{`<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath>` +
			`<rect x="2" width="6" height="4" clip-path="url('#c')"/>`, 12},
	} {
		got := 0.0
		for pixel := range slices.Chunk(drawn(t, file(tt.body)).Pix, 4) {
			got += float64(pixel[3]) / 255 / 100
		}
		if math.Abs(got-tt.want) > 0.005*tt.want {
			t.Errorf("%s covers %.2f, want %.2f", tt.body, got, tt.want)
		}
	}
}

func TestColours(t *testing.T) {
	const all = `<rect width="10" height="10" `
	const ramp = `<linearGradient id="a"><stop stop-color="#000"/><stop offset="100%" style="stop-color:red"/>` +
		`</linearGradient>` + all + `fill="url(#b)"/>`
	// The pixel that is read has its middle at (2.55, 5.05).
	for _, tt := range []numberCase{
		{`<g color="#400">` + all + `fill="currentColor"/></g>`, 0x44},
		{`<style>.a,#b{fill:#400} rect{fill:#800}</style>` + all + `class="x a" fill="red"/>`, 0x44},
		{`<style>.a{fill:#400}</style>` + all + `class="a" style="fill: rgb(9, 0, 0)"/>`, 9},
		{`<style>rect{fill:#400 !important}</style>` + all + `style="fill:red"/>`, 0x44},
		{`<style>svg rect{fill:#400} svg>rect{fill:red} @media x{*{fill:red}}</style><g>` + all + `/></g>`, 0x44},
		{all + `fill="url(#none) #400"/>`, 0x44},
		{all + `fill="#400" stroke="red" stroke-width="8" paint-order="stroke"/>`, 0x44},
		{ramp + `<linearGradient id="b" xlink:href="#a"/>`, 0.255 * 255},
		{ramp + `<linearGradient id="b" href="#a" gradientTransform="rotate(90)"/>`, 0.505 * 255},
		{ramp + `<linearGradient id="b" href="#a" x2="2" ` +
			`gradientUnits="userSpaceOnUse" spreadMethod="reflect"/>`, 0.725 * 255},
		{ramp + `<radialGradient id="b" href="#a" cy=".505"/>`, 0.49 * 255},
		{ramp + `<radialGradient id="b" href="#a" cy=".505" fx=".3"/>`, 0.15 * 255},
	} {
		got := drawn(t, file(tt.body)).RGBAAt(25, 50)
		if math.Abs(float64(got.R)-tt.want) > 1 || got != (color.RGBA{R: got.R, A: 255}) {
			t.Errorf("%s gives %v, want a red of %.0f", tt.body, got, tt.want)
		}
	}
}

func TestAFileFromIllustrator(t *testing.T) {
	const text = `<?xml version="1.0" encoding="iso-8859-1"?><!-- Caf` + "\xe9" + ` -->
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY ns_svg "http://www.w3.org/2000/svg">]>
<svg xmlns="&ns_svg;" xmlns:i="urn:editor" width="1in" height="72pt"><style><![CDATA[ .st0{fill:#00F;} ]]></style>
<switch><foreignObject requiredExtensions="urn:editor"/><g><rect class="st0" width="48" height="96"/></g></switch>
<i:rect width="96" height="96"/></svg>`
	picture := drawn(t, text)
	left, right := picture.RGBAAt(49, 99), picture.RGBAAt(50, 0)
	if left != (color.RGBA{B: 255, A: 255}) || right.A != 0 {
		t.Errorf("the halves are %v and %v", left, right)
	}
}

func TestWhatIsNotDrawnIsNamed(t *testing.T) {
	d, err := Parse([]byte(file(`<text>A</text><image href="a.png"/><use href="other.svg#a"/>` +
		`<rect width="1" height="1" filter="url(#f)"/><g display="none"><foreignObject/></g>`)))
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"embedded or linked pictures", "filters", "parts of other files", "text that is not converted to outlines",
	}
	if got, err := d.Check(); err != nil || !slices.Equal(got, want) {
		t.Errorf("it names %q with the error %v, want %q", got, err, want)
	}
}

func TestManySmallShapesMayShareALargeClip(t *testing.T) {
	const dot = `<rect x="4" y="4" width="0.1" height="0.1" clip-path="url(#c)"/>`
	const clip = `<clipPath id="c"><rect width="10" height="10"/></clipPath>`
	d, err := Parse([]byte(file(clip + strings.Repeat(dot, 2*maxOverdraw))))
	if err != nil {
		t.Fatal(err)
	}
	picture, err := d.Draw(image.Pt(300, 300))
	if err != nil {
		t.Fatal(err)
	}
	if got := picture.RGBAAt(121, 121); got.A != 255 {
		t.Errorf("the shapes have the colour %v", got)
	}
}

func TestShapeIsWholeAcrossBands(t *testing.T) {
	d, err := Parse([]byte(file(`<circle cx="5" cy="5" r="4" fill="none" stroke="red"/>`)))
	if err != nil {
		t.Fatal(err)
	}
	const side = 5 * bandHeight
	picture, err := d.Draw(image.Pt(side, side))
	if err != nil {
		t.Fatal(err)
	}
	for i := range side * side {
		x, y := i%side, i/side
		off := math.Abs(math.Hypot(float64(x)+0.5-side/2, float64(y)+0.5-side/2)-0.4*side) - 0.05*side
		if alpha := picture.RGBAAt(x, y).A; off < -1 && alpha < 250 || off > 1 && alpha > 5 {
			t.Fatalf("pixel %d, %d has the alpha %d", x, y, alpha)
		}
	}
}

func TestRefusals(t *testing.T) {
	multiplying := `<g id="g0"/>`
	for i := range 20 {
		multiplying += fmt.Sprintf(`<g id="g%d">%s</g>`, i+1, strings.Repeat(fmt.Sprintf(`<use href="#g%d"/>`, i), 9))
	}
	for text, want := range map[string]string{
		`<html/>`:                        "not an SVG picture",
		"":                               "not an SVG picture",
		file("\n<g>"):                    "line 2",
		`<svg width="-1" height="2"/>`:   "its size is",
		file(multiplying):                "too complex",
		file(strings.Repeat("<g>", 200)): "too complex",
		file(`<path d="M0 0h9" stroke="red" stroke-dasharray="1e-9"/>`): "too complex",
	} {
		d, err := Parse([]byte(text))
		if err == nil {
			_, err = d.Check()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.70s gives the error %v, want %q", text, err, want)
		}
	}
}
