package text

import (
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/text/width"
)

// The characters that decide how an emoji is shown. See Unicode Technical Standard 51.
const (
	textSelector  = '\ufe0e'
	emojiSelector = '\ufe0f'
	keycap        = '\u20e3'
)

// wantsColour reports whether a character makes its grapheme cluster an emoji.
//
// Unicode gives every character that is an emoji by default, skin tones included, the East Asian width "wide".
// The letters that form flags are the one exception. The other wide characters lie outside the two ranges here.
func wantsColour(r rune) bool {
	isSymbol := r >= 0x231a && r <= 0x2b55 || r >= 0x1f000 && r <= 0x1faff
	isFlagLetter := r >= 0x1f1e6 && r <= 0x1f1ff
	isWide := isSymbol && width.LookupRune(r).Kind() == width.EastAsianWide
	return isWide || isFlagLetter || r == emojiSelector || r == keycap
}

// emojiFaces returns a face for each character of a line that is part of an emoji, and nil for the other characters.
// A whole sequence gets one face, so that the font can join it into one glyph. The result is nil if there is no emoji.
func (f *fontSet) emojiFaces(line []rune) []*font.Face {
	if !slices.ContainsFunc(line, wantsColour) {
		return nil
	}
	faces := make([]*font.Face, len(line))
	var clusters segmenter.Segmenter
	clusters.Init(line)
	for each := clusters.GraphemeIterator(); each.Next(); {
		cluster := each.Grapheme()
		if !slices.ContainsFunc(cluster.Text, wantsColour) || slices.Contains(cluster.Text, textSelector) {
			continue
		}
		face := f.colourFace(cluster.Text)
		for i := range cluster.Text {
			faces[cluster.Offset+i] = face
		}
	}
	return faces
}

// colourFace returns the face in which to draw an emoji, or nil if it is to be drawn like any other character.
func (f *fontSet) colourFace(cluster []rune) *font.Face {
	face, ok := f.emoji[string(cluster)]
	if !ok {
		face = f.findColourFace(cluster)
		f.emoji[string(cluster)] = face
	}
	return face
}

func (f *fontSet) findColourFace(cluster []rune) *font.Face {
	base := cluster[0]
	f.SetScript(language.Common)
	face := f.ResolveFace(base)
	if hasColourGlyph(face, base) && f.isNamed(face) {
		return face
	}
	// As in a browser, a font that was chosen by name keeps its own plain emoji, but not for a sequence.
	if len(cluster) == 1 && hasGlyph(face, base) && f.isNamed(face) {
		return nil
	}
	if face := f.firstInProject(base, hasColourGlyph); face != nil {
		return face
	}
	if face := f.fromFamily(fontscan.Emoji, base); hasColourGlyph(face, base) {
		return face
	}
	for fp := range f.covering(base) {
		if fp.Runes.Contains('a') {
			continue // A font with letters is not an emoji font, and loading every font would be slow.
		}
		if face := f.fromFamily(fp.Family, base); hasColourGlyph(face, base) {
			return face
		}
	}
	return nil
}

func hasColourGlyph(face *font.Face, r rune) bool {
	id, ok := face.NominalGlyph(r)
	if !ok {
		return false
	}
	_, isBitmap := colourBitmap(face, id)
	return isBitmap || face.COLR != nil
}

// withoutEmoji returns a copy of a line with spaces in place of its emoji. A space has no effect on the direction,
// the script or the font of the text around it.
func withoutEmoji(line []rune, faces []*font.Face) []rune {
	line = slices.Clone(line)
	for i, face := range faces {
		if face != nil {
			line[i] = ' '
		}
	}
	return line
}

// splitAtEmoji cuts a run wherever an emoji's face starts or ends, and gives those pieces that face.
func splitAtEmoji(run shaping.Input, faces []*font.Face) []shaping.Input {
	if faces == nil {
		return []shaping.Input{run}
	}
	var pieces []shaping.Input
	for i := run.RunStart; i < run.RunEnd; i++ {
		if i == run.RunStart || faces[i] != faces[i-1] {
			piece := run
			piece.RunStart = i
			if faces[i] != nil {
				piece.Face = faces[i]
			}
			pieces = append(pieces, piece)
		}
		pieces[len(pieces)-1].RunEnd = i + 1
	}
	return pieces
}
