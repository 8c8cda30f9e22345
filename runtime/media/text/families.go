package text

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
)

// This file describes fonts to someone who is choosing one. All its functions read files, and so may be slow.

// FontExtensions lists the endings of the font files that can be read.
var FontExtensions = []string{".ttf", ".otf", ".ttc", ".otc", ".woff"}

// Origin says where a font comes from.
type Origin uint8

// The origins, in the order in which families are listed.
const (
	InProject Origin = iota
	BuiltIn
	Installed
)

// Family is a font family that text can be set in.
type Family struct {
	Name   string
	Origin Origin
	// These describe its most regular face.
	File   string  // "" for the built-in family
	Weight float64 // ReadFamily gives 0 for a variable font that has many
	Italic bool
}

func familyOf(d font.Description, origin Origin, file string) Family {
	return Family{
		Name: d.Family, Origin: origin, File: file,
		Weight: float64(d.Aspect.Weight), Italic: d.Aspect.Style == font.StyleItalic,
	}
}

// IsFirstOf reports whether the family is the one that a Block's Font prefers.
func (f Family) IsFirstOf(list string) bool {
	names := families(list)
	return len(names) > 0 && names[0] == font.NormalizeFamily(f.Name)
}

// ReadFamily returns the family of the first face in a font file. Its error does not name the file.
func ReadFamily(path string) (Family, error) {
	faces, err := readFont(path)
	if err != nil {
		return Family{}, err
	}
	if len(faces) == 0 || faces[0].Describe().Family == "" {
		return Family{}, errNotFont
	}
	family := familyOf(faces[0].Describe(), InProject, path)
	vary(faces[0], style{weight: 1})
	if vary(faces[0], style{weight: 1000}) {
		family.Weight = 0
	}
	return family, nil
}

// Families lists the families of a project's fonts, the built-in one and the computer's, each by name.
func Families(files *FontFiles) []Family {
	ts := typesetterFor(files, true)
	var all []Family
	ts.mu.Lock()
	for _, face := range ts.fonts.project {
		all = append(all, familyOf(face.Describe(), InProject, ts.fonts.file(face)))
	}
	ts.mu.Unlock()
	all = append(all, Family{Name: "Roboto", Origin: BuiltIn, Weight: 400})
	all = append(all, installedFamilies()...)
	slices.SortStableFunc(all, func(a, b Family) int {
		byName := strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
		return cmp.Or(cmp.Compare(a.Origin, b.Origin), byName)
	})
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(all, func(f Family) bool {
		name := font.NormalizeFamily(f.Name)
		repeated := seen[name]
		seen[name] = true
		return repeated || strings.HasPrefix(name, ".") // macOS keeps such fonts for itself.
	})
}

// installedFamilies reads one file of each family, because the library's index has names only in lower case and
// without spaces.
var installedFamilies = sync.OnceValue(func() (all []Family) {
	irregularity := func(a font.Aspect) float64 {
		return math.Abs(float64(a.Weight-font.WeightNormal)) + 1000*math.Abs(float64(a.Stretch-font.StretchNormal)) +
			2000*float64(a.Style-font.StyleNormal)
	}
	regular := map[string]fontscan.Footprint{}
	for _, fp := range typesetterFor(nil, true).fonts.installed {
		if best, ok := regular[fp.Family]; !ok || irregularity(fp.Aspect) < irregularity(best.Aspect) {
			regular[fp.Family] = fp
		}
	}
	for _, fp := range regular {
		readTables(fp.Location, func(loader *opentype.Loader) {
			description, _ := font.Describe(loader, nil)
			all = append(all, familyOf(description, Installed, fp.Location.File))
		})
	}
	return all
})

// readTables calls read with the tables of a face, unless its file cannot be read.
func readTables(at fontscan.Location, read func(*opentype.Loader)) {
	defer func() { _ = recover() }() // The font library panics on some damaged fonts.
	file, err := os.Open(at.File)
	if err != nil {
		return
	}
	defer file.Close()
	if loaders, err := opentype.NewLoaders(file); err == nil && int(at.Index) < len(loaders) {
		read(loaders[at.Index])
	}
}

// Sample draws a few of the family's characters at the left of a transparent picture.
func (f Family) Sample(size image.Point, ink color.NRGBA) (picture *image.RGBA) {
	picture = image.NewRGBA(image.Rectangle{Max: size})
	defer func() { _ = recover() }() // The font library panics on some damaged fonts, whose samples stay empty.
	// A typesetter of its own lets the font be forgotten afterwards, and delays no other text.
	var paths []string
	if f.File != "" {
		paths = append(paths, f.File)
	}
	ts := &typesetter{fonts: newFontSet(paths, false)}
	b := Block{
		Text: "Handgloves 123", Font: f.Name, Weight: 400, Italic: f.Italic, Color: ink,
		Size: 0.66 * float64(size.Y), X: 0.1 * float64(size.Y), Y: float64(size.Y) / 2,
	}
	if faces := ts.fonts.project; len(faces) > 0 && !hasGlyph(faces[0], 'a') {
		b.Text = someCharacters(faces[0])
	}
	drawn := b.draw(ts.layout(b), size.X, size.Y)
	for y := range size.Y {
		draw.Draw(picture, image.Rect(0, y, size.X, y+1), drawn, image.Pt(0, size.Y-1-y), draw.Src)
	}
	return picture
}

// someCharacters returns the first letters of a face or, if it has none, its first symbols.
func someCharacters(face *font.Face) string {
	var letters, symbols []rune
	for each := face.Cmap.Iter(); each.Next(); {
		switch r, _ := each.Char(); {
		case unicode.In(r, unicode.Lu, unicode.Ll, unicode.Lo) && !unicode.In(r, unicode.Common):
			letters = append(letters, r)
		case r > 0xff && unicode.In(r, unicode.So, unicode.Sm, unicode.Co):
			symbols = append(symbols, r)
		}
	}
	if len(letters) == 0 {
		letters = symbols
	}
	slices.Sort(letters)
	return string(letters[:min(len(letters), 12)])
}

// AxisRange describes one axis of a variable font.
type AxisRange struct {
	Tag, Name         string
	Min, Default, Max float64
}

// AxisRanges returns the axes of the font that the block prefers. A font that is not variable has none.
func (b Block) AxisRanges() (axes []AxisRange) {
	readTables(typesetterFor(b.Files, true).preferredFace(b.style()), func(loader *opentype.Loader) {
		raw, _ := loader.RawTable(opentype.MustNewTag("fvar"))
		fvar, _, err := tables.ParseFvar(raw)
		if err != nil {
			return
		}
		rawNames, _ := loader.RawTable(opentype.MustNewTag("name"))
		names, _, _ := tables.ParseName(rawNames)
		// The library does not give the ID of an axis's name, which is the last field of its record.
		first, size := int(binary.BigEndian.Uint16(raw[4:])), int(binary.BigEndian.Uint16(raw[10:]))
		for i, axis := range fvar.Axis {
			name := names.Name(tables.NameID(binary.BigEndian.Uint16(raw[first+i*size+18:])))
			axes = append(axes, AxisRange{
				Tag: axis.Tag.String(), Name: cmp.Or(name, axis.Tag.String()),
				Min: float64(axis.Minimum), Default: float64(axis.Default), Max: float64(axis.Maximum),
			})
		}
	})
	return axes
}

// preferredFace returns the place of the face that a style prefers. It is zero if the font is damaged.
func (ts *typesetter) preferredFace(s style) (at fontscan.Location) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	defer func() { _ = recover() }() // The font library panics on some damaged fonts.
	ts.fonts.choose(s)
	ts.fonts.SetScript(language.Common)
	for _, r := range " aI0" {
		if face := ts.fonts.ResolveFace(r); ts.fonts.isNamed(face) && ts.fonts.file(face) != "" {
			return ts.fonts.all.FontLocation(face.Font)
		}
	}
	return at
}
