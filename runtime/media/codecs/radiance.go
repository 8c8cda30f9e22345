package codecs

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/weft/weft/runtime/media/colour"
)

// maxRadianceHeader is the most bytes before the pixels of a Radiance file.
const maxRadianceHeader = 64 << 10

// radianceOrientations gives Exif's number for the axes in a resolution line, of which the slower comes first.
var radianceOrientations = map[string]int{
	"-Y+X": 1, "-Y-X": 2, "+Y-X": 3, "+Y+X": 4, "+X-Y": 5, "-X-Y": 6, "-X+Y": 7, "+X+Y": 8,
}

var errRadianceRun = errors.New("a run of pixels passes the end of its row")

// Radiance is an open Radiance picture, which usually has the extension .hdr.
type Radiance struct {
	Header
	Chromaticities colour.Chromaticities

	pixels *bufio.Reader
}

// RGBE is a pixel of three mantissas that share an exponent.
type RGBE [4]byte

// Light returns the pixel's linear red, green and blue.
func (p RGBE) Light() (rgb [3]float32) {
	const bias = 128 + 8
	if p[3] == 0 {
		return rgb
	}
	unit := float32(math.Ldexp(1, int(p[3])-bias))
	return [3]float32{float32(p[0]) * unit, float32(p[1]) * unit, float32(p[2]) * unit}
}

// OpenRadiance reads a file's header.
func OpenRadiance(file io.Reader) (*Radiance, error) {
	r := &Radiance{
		Header:         Header{Deep: true, Opaque: true, Model: colour.RGB},
		Chromaticities: colour.SRGB,
		pixels:         bufio.NewReaderSize(file, maxRadianceHeader),
	}
	head, _ := r.pixels.Peek(maxRadianceHeader) // A short file gives all that it has.
	fields, rest, _ := bytes.Cut(head, []byte("\n\n"))
	resolution, rest, complete := bytes.Cut(rest, []byte("\n"))
	if !complete {
		return nil, errors.New("its header has no end")
	}
	for line := range strings.Lines(string(fields)) {
		if err := r.readField(line); err != nil {
			return nil, err
		}
	}
	var slow, fast string
	_, err := fmt.Sscan(string(resolution), &slow, &r.Height, &fast, &r.Width)
	r.Orientation = radianceOrientations[slow+fast]
	if err != nil || r.Orientation == 0 || r.Width <= 0 || r.Height <= 0 {
		return nil, errors.New("its header gives no size")
	}
	_, err = r.pixels.Discard(len(head) - len(rest))
	return r, err
}

func (r *Radiance) readField(line string) error {
	name, value, _ := strings.Cut(line, "=")
	value = strings.TrimSpace(value)
	switch name {
	case "FORMAT":
		if value != "32-bit_rle_rgbe" {
			return fmt.Errorf("its format is %.40q, and Weft reads only RGBE", value)
		}
	case "PRIMARIES":
		var c colour.Chromaticities
		_, err := fmt.Sscan(value, &c[0][0], &c[0][1], &c[1][0], &c[1][1], &c[2][0], &c[2][1], &c[3][0], &c[3][1])
		// Photoshop writes zeros when it has no primaries to give.
		if err == nil && c[3][1] > 0 {
			r.Chromaticities = c
		}
	}
	return nil
}

// Decode returns the pixels in the order of the file. Check the size first.
func (r *Radiance) Decode() ([]RGBE, error) {
	pixels := make([]RGBE, r.Width*r.Height)
	for y := range r.Height {
		err := r.readRow(pixels[y*r.Width:][:r.Width])
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, errCutShort
		}
		if err != nil {
			return nil, err
		}
	}
	return pixels, nil
}

// readRow reads a row in either coding. One whose channels are coded apart starts with 2, 2 and its length.
func (r *Radiance) readRow(row []RGBE) error {
	start, err := r.pixels.Peek(len(RGBE{}))
	if err != nil {
		return err
	}
	if len(row) < 8 || RGBE(start) != (RGBE{2, 2, byte(len(row) >> 8), byte(len(row))}) {
		return r.readPixels(row)
	}
	_, err = r.pixels.Discard(len(start))
	for channel := 0; channel < len(RGBE{}) && err == nil; channel++ {
		err = r.readChannel(row, channel)
	}
	return err
}

// readChannel reads runs, each of which is a count and so many samples, or a count above 128 and one sample to repeat.
func (r *Radiance) readChannel(row []RGBE, channel int) error {
	const repeats = 128
	for len(row) > 0 {
		code, err := r.pixels.ReadByte()
		if err != nil {
			return err
		}
		count := int(code)
		if code > repeats {
			count -= repeats
		}
		if count > len(row) {
			return errRadianceRun
		}
		var sample byte
		for i := range count {
			if i == 0 || code <= repeats {
				sample, err = r.pixels.ReadByte()
			}
			if err != nil {
				return err
			}
			row[i][channel] = sample
		}
		row = row[count:]
	}
	return nil
}

// readPixels reads whole pixels. One whose mantissas are all 1 repeats the pixel before it. Its exponent is the count,
// and several in a row give ever higher bytes of that.
func (r *Radiance) readPixels(row []RGBE) error {
	shift := 0
	for x := 0; x < len(row); {
		if _, err := io.ReadFull(r.pixels, row[x][:]); err != nil {
			return err
		}
		if x == 0 || [3]byte(row[x][:]) != [3]byte{1, 1, 1} {
			x++
			shift = 0
			continue
		}
		end := x + int(row[x][3])<<shift
		if end > len(row) || shift > 8 {
			return errRadianceRun
		}
		for ; x < end; x++ {
			row[x] = row[x-1]
		}
		shift += 8
	}
	return nil
}
