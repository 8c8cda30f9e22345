package media

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media/statements"
)

const (
	lutWidth    = 256 // of a LUT's texture
	maxCurveLUT = 65536
	maxCubeLUT  = 129
)

// A LUT's texels, counted along its rows, are two for its curves, two for its cube, and then the entries
// of both, with red changing fastest. The first of a pair holds the lowest input and the number of entries
// along a side, which may be 0; the second holds the highest input.
const (
	curveHeader = 0
	cubeHeader  = 8
	lutHeader   = 16 // floats
)

func (s *Source) probeLUT() error {
	floats, err := readLUT(s.Path)
	s.Width, s.Height = lutWidth, (len(floats)/4+lutWidth-1)/lutWidth
	s.Format = floatFormat
	return err
}

func (s Source) decodeLUT() ([]byte, error) {
	floats, err := readLUT(s.Path)
	if err == nil && len(floats) > 4*s.Width*s.Height {
		err = errChanged
	}
	return floatTexels(floats, lutWidth), err
}

// readLUT reads a .cube file, which has curves, a cube, or curves and then a cube.
func readLUT(path string) (lut, error) {
	text, err := readText(path, placeholderLUT)
	if err != nil {
		return nil, err
	}
	l := lut{0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 1, 1, 1, 0}
	var videoIn, videoOut bool
	for line, words := range statements.Of(text) {
		videoIn = videoIn || words[0] == "LUT_IN_VIDEO_RANGE"
		videoOut = videoOut || words[0] == "LUT_OUT_VIDEO_RANGE"
		if err := l.statement(words); err != nil {
			return nil, diag.List{diag.Errorf(diag.Span{File: path, Line: line}, "lut", "%v", err)}
		}
	}
	switch have := (len(l) - lutHeader) / 4; {
	case l.entries() == 0:
		return nil, errors.New("it is not a .cube file: it has no LUT_3D_SIZE or LUT_1D_SIZE")
	case have != l.entries():
		return nil, fmt.Errorf("it has %d entries, and its size calls for %d", have, l.entries())
	}
	if videoIn {
		l.takeFullRange()
	}
	if videoOut {
		l.giveFullRange()
	}
	return l, nil
}

// lut is the floats of a LUT's texels.
type lut []float32

// expandVideoRange scales the colours of some texels so that video's black and white, 64 and 940 of 1023, are 0 and 1.
func expandVideoRange(texels []float32) {
	const black, white, top = 64, 940, 1023
	for texel := range slices.Chunk(texels, 4) {
		for c := range 3 {
			texel[c] = (texel[c]*top - black) / (white - black)
		}
	}
}

// takeFullRange adapts a LUT that expects video range, by moving the lowest and highest inputs of its first table.
func (l lut) takeFullRange() {
	header := curveHeader
	if l[curveHeader+3] == 0 {
		header = cubeHeader
	}
	expandVideoRange(l[header:][:8])
}

// giveFullRange adapts a LUT that gives video range, by scaling the entries of its last table.
func (l lut) giveFullRange() {
	entries := l[lutHeader:]
	if l[cubeHeader+3] > 0 {
		entries = entries[4*int(l[curveHeader+3]):]
	}
	expandVideoRange(entries)
}

func (l lut) entries() int {
	side := int(l[cubeHeader+3])
	return int(l[curveHeader+3]) + side*side*side
}

func (l *lut) statement(words []string) error {
	switch args := words[1:]; words[0] {
	case "LUT_1D_SIZE":
		return l.setSize(curveHeader, args, maxCurveLUT)
	case "LUT_3D_SIZE":
		return l.setSize(cubeHeader, args, maxCubeLUT)
	case "DOMAIN_MIN":
		return errors.Join(exactly((*l)[curveHeader:][:3], args), exactly((*l)[cubeHeader:][:3], args))
	case "DOMAIN_MAX":
		return errors.Join(exactly((*l)[curveHeader+4:][:3], args), exactly((*l)[cubeHeader+4:][:3], args))
	case "LUT_1D_INPUT_RANGE":
		return l.setRange(curveHeader, args)
	case "LUT_3D_INPUT_RANGE":
		return l.setRange(cubeHeader, args)
	}
	if first := words[0][0]; first > '9' || l.entries() == 0 {
		return nil // a title, a flag, or some program's own keyword
	}
	if len(*l) >= lutHeader+4*l.entries() {
		return fmt.Errorf("there are more entries than the %d that the size calls for", l.entries())
	}
	*l = append(*l, 0, 0, 0, 0)
	return exactly((*l)[len(*l)-4:][:3], words)
}

func (l lut) setSize(header int, args []string, limit int) error {
	size, err := strconv.Atoi(append(args, "")[0])
	if err != nil || size < 2 || size > limit {
		return fmt.Errorf("the size must be a whole number from 2 to the limit of %d", limit)
	}
	l[header+3] = float32(size)
	return nil
}

func (l lut) setRange(header int, args []string) error {
	var ends [2]float32
	err := exactly(ends[:], args)
	for c := range 3 {
		l[header+c], l[header+4+c] = ends[0], ends[1]
	}
	return err
}

func exactly(to []float32, words []string) error {
	if len(words) != len(to) || statements.ParseNumbers(to, words) != "" {
		return fmt.Errorf("this line needs %d numbers", len(to))
	}
	return nil
}
