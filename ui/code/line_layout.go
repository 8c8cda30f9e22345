package code

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/ui/widget"
)

// chunkCells is the step, in cells, by which the laid-out part of a line follows a horizontal scroll.
// Scrolling within one step reuses the cached layout.
const chunkCells = 64

// run is text of one colour that starts at a cell.
type run struct {
	cell int
	text string
	ink  class
}

// lineLayout is the layout of part of a line, ready to draw.
type lineLayout struct {
	runs  []run
	cells int // the width of the whole line
}

type lineKey struct {
	language *language
	text     string
	state    lexState
	from, to int
}

// lineCache is shared by all editors. It needs no lock, since they are all drawn on the window's goroutine.
var lineCache widget.Cache[lineKey, lineLayout]

// layout lays out the cells of a line between from and to. All its ASCII characters of one colour make one run, with
// spaces in place of the other characters, which keeps a full screen to a few hundred shapes. Any other character
// may come from a font of another width, so it is placed alone.
func (k lineKey) layout() (line lineLayout) {
	var layers [classCount][]byte
	k.language.lex(k.text, k.state, func(text string, ink class) {
		for _, r := range text {
			cell := line.cells
			line.cells = advance(cell, r)
			switch {
			case cell < k.from || cell >= k.to || unicode.IsSpace(r):
			case r < utf8.RuneSelf && unicode.IsGraphic(r):
				layers[ink] = append(append(layers[ink], strings.Repeat(" ", cell-k.from-len(layers[ink]))...), byte(r))
			case line.cells == cell && len(line.runs) > 0 && line.runs[len(line.runs)-1].cell == cell-1:
				line.runs[len(line.runs)-1].text += string(r)
			case unicode.IsGraphic(r):
				line.runs = append(line.runs, run{cell, string(r), ink})
			default:
				line.runs = append(line.runs, run{cell, "·", attribute})
			}
		}
	})
	for ink, layer := range layers {
		if layer != nil {
			line.runs = append(line.runs, run{k.from, string(layer) + " ", class(ink)})
		}
	}
	return line
}
