package text

import (
	"cmp"
	"io"
	"iter"
	"log"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"

	"github.com/weft/weft/assets"
)

// builtinFamily is the font that is part of Weft. It ends every list of families.
const builtinFamily = "roboto"

// genericFamilies ask for any font of a kind, so they are never missing.
var genericFamilies = []string{
	fontscan.Serif, fontscan.SansSerif, fontscan.Monospace, fontscan.Cursive, fontscan.Fantasy,
	fontscan.Math, fontscan.Emoji,
}

// families splits a Block's Font into names, in the form in which the font library compares them.
func families(list string) (names []string) {
	for name := range strings.SplitSeq(list, ",") {
		if name := font.NormalizeFamily(strings.Trim(name, ` "'`)); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// isBuiltin reports whether a Block's Font prefers the built-in family.
func isBuiltin(list string) bool {
	names := families(list)
	return len(names) == 0 || names[0] == builtinFamily
}

// fontSet chooses a face for each character.
type fontSet struct {
	all       *fontscan.FontMap
	portable  *fontscan.FontMap    // It has only the project's fonts and the built-in ones.
	installed []fontscan.Footprint // The computer's fonts.
	project   []*font.Face
	badFiles  []FileFault
	builtins  uint16 // The number of built-in faces that have been added.
	allStyles bool   // Every style of the built-in family has been added.

	// These are for the text that is being shaped.
	query     fontscan.Query
	fallbacks map[rune]*font.Face
	emoji     map[string]*font.Face
}

// newFontSet returns a project's fonts and the built-in ones, and the computer's too if system is set. Finding those
// may take seconds the first time. After that, the font library keeps an index of them in the user's cache folder.
func newFontSet(paths []string, system bool) *fontSet {
	quiet := log.New(io.Discard, "", 0)
	f := &fontSet{all: fontscan.NewFontMap(quiet), portable: fontscan.NewFontMap(quiet)}
	if system {
		// On a computer that has no fonts, both calls fail and the built-in fonts serve.
		_ = f.all.UseSystemFonts("")
		f.installed, _ = fontscan.SystemFonts(quiet, "")
	}
	f.addBuiltin(assets.RegularFont, assets.MediumFont)
	for _, path := range paths {
		faces, err := readFont(path)
		if err != nil {
			f.badFiles = append(f.badFiles, FileFault{Path: path, Reason: err.Error()})
		}
		f.project = append(f.project, faces...)
		for i, face := range faces {
			f.add(face, fontscan.Location{File: path, Index: uint16(i)})
		}
	}
	return f
}

func (f *fontSet) add(face *font.Face, location fontscan.Location) {
	f.all.AddFace(face, location, face.Describe())
	f.portable.AddFace(face, location, face.Describe())
}

func (f *fontSet) addBuiltin(files ...[]byte) {
	for _, data := range files {
		faces, _ := parseFont(data) // Each is a valid font with one face.
		f.add(faces[0], fontscan.Location{Index: f.builtins})
		f.builtins++
	}
}

// file returns the path of a face's file, or "" for a built-in face.
func (f *fontSet) file(face *font.Face) string { return f.all.FontLocation(face.Font).File }

func (f *fontSet) family(face *font.Face) string {
	family, _ := f.all.FontMetadata(face.Font)
	return family
}

// isNamed reports whether the text asks for a face's family by name.
func (f *fontSet) isNamed(face *font.Face) bool {
	return slices.Contains(f.query.Families, f.family(face))
}

// hasAny reports whether one of the families in a Block's Font can be used.
func (f *fontSet) hasAny(list string) bool {
	names := families(list)
	return len(names) == 0 || slices.ContainsFunc(names, func(name string) bool {
		return name == builtinFamily || slices.Contains(genericFamilies, name) ||
			slices.ContainsFunc(f.project, func(face *font.Face) bool { return f.family(face) == name }) ||
			slices.ContainsFunc(f.installed, func(fp fontscan.Footprint) bool { return fp.Family == name })
	})
}

// choose sets the fonts that later calls prefer.
func (f *fontSet) choose(s style) {
	// The other styles take several times as much memory as the first two, and most text needs none of them.
	if !f.allStyles && (s.italic || s.weight < float64(font.WeightNormal) || s.weight > float64(font.WeightMedium)) {
		f.allStyles = true
		f.addBuiltin(assets.OtherRobotoFonts...)
	}
	f.query = fontscan.Query{Families: append(families(s.font), builtinFamily)}
	f.query.Aspect.Weight = font.Weight(s.weight)
	if s.italic {
		f.query.Aspect.Style = font.StyleItalic
	}
	f.all.SetQuery(f.query)
	f.portable.SetQuery(f.query)
	f.fallbacks = map[rune]*font.Face{}
	f.emoji = map[string]*font.Face{}
}

// SetScript implements shaping.FontmapScript.
func (f *fontSet) SetScript(script language.Script) {
	f.all.SetScript(script)
	f.portable.SetScript(script)
}

// ResolveFace implements shaping.Fontmap. A family that the text names comes first, and then the project's fonts.
func (f *fontSet) ResolveFace(r rune) *font.Face {
	face := f.all.ResolveFace(r)
	if f.project != nil && (!f.isNamed(face) || !hasGlyph(face, r)) {
		if own := f.projectFace(r); own != nil {
			return own
		}
	}
	if hasGlyph(face, r) {
		return face
	}
	return cmp.Or(f.anyInstalledFace(r), face)
}

// projectFace returns the project's face for a character, or nil if it has no better one than the built-in font.
func (f *fontSet) projectFace(r rune) *font.Face {
	if face := f.portable.ResolveFace(r); hasGlyph(face, r) {
		if f.file(face) == "" {
			return nil
		}
		return face
	}
	return f.firstInProject(r, hasGlyph)
}

func (f *fontSet) firstInProject(r rune, has func(*font.Face, rune) bool) *font.Face {
	for _, face := range f.project {
		if has(face, r) {
			return face
		}
	}
	return nil
}

// anyInstalledFace returns a face that has a character, or nil. The library alone tries only the fonts for the
// script of the text around it.
func (f *fontSet) anyInstalledFace(r rune) *font.Face {
	if face, ok := f.fallbacks[r]; ok {
		return face
	}
	f.fallbacks[r] = nil
	for fp := range f.covering(r) {
		if face := f.fromFamily(fp.Family, r); hasGlyph(face, r) {
			f.fallbacks[r] = face
			break
		}
	}
	return f.fallbacks[r]
}

// covering yields the installed fonts that have a character.
func (f *fontSet) covering(r rune) iter.Seq[*fontscan.Footprint] {
	return func(yield func(*fontscan.Footprint) bool) {
		for i := range f.installed {
			if f.installed[i].Runes.Contains(r) && !yield(&f.installed[i]) {
				return
			}
		}
	}
}

// fromFamily returns the face for a character when that family is preferred.
func (f *fontSet) fromFamily(family string, r rune) *font.Face {
	f.all.SetQuery(fontscan.Query{Families: []string{family}, Aspect: f.query.Aspect})
	defer f.all.SetQuery(f.query)
	return f.all.ResolveFace(r)
}

func hasGlyph(face *font.Face, r rune) bool {
	_, ok := face.NominalGlyph(r)
	return ok
}

// obliqueAngle is the slant, in degrees, that CSS gives a variable font that has no true italic.
const obliqueAngle = -14

// vary sets the axes of a variable font to a style, and reports whether that changed the face.
// A font clamps each value to the range that it has.
func vary(face *font.Face, s style) (changed bool) {
	before := face.Coords()
	set := func(tag string, value float64) {
		// Where two variations have the same tag, the later one counts.
		var all []font.Variation
		for _, axis := range append([]Axis{{"wght", s.weight}, {tag, value}}, s.axes[:]...) {
			if len(axis.Tag) == 4 {
				all = append(all, font.Variation{Tag: opentype.MustNewTag(axis.Tag), Value: float32(axis.Value)})
			}
		}
		face.SetVariations(all)
	}
	set("", 0)
	if s.italic {
		upright := face.Coords()
		set("ital", 1)
		if slices.Equal(face.Coords(), upright) {
			set("slnt", obliqueAngle)
		}
	}
	return !slices.Equal(face.Coords(), before)
}
