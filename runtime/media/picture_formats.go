package media

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"slices"
	"strings"

	"github.com/jsummers/gobmp"
	"golang.org/x/image/webp"

	"github.com/weft/weft/runtime/media/codecs"
	"github.com/weft/weft/runtime/media/colour"
)

// pictureFormatNames lists the formats for people.
const pictureFormatNames = "PNG, JPEG, WebP, AVIF, HEIC, GIF, TIFF, OpenEXR, HDR, TGA or BMP"

// signatureBytes is how much of the start of a file tells its format.
const signatureBytes = 64

var errOtherSize = errors.New("its header gives another size")

// pictureFormat is a format and its one decoder.
type pictureFormat struct {
	matches func(head string) bool
	open    func(pictureFile) (pictureReader, error)
}

var pictureFormats = []pictureFormat{
	{startsWith("\x89PNG\r\n\x1a\n"), goDecoder{"png", png.DecodeConfig, png.Decode}.open},
	{startsWith("\xff\xd8"), openJPEG},
	{startsWith("GIF87a", "GIF89a"), goDecoder{"gif", gif.DecodeConfig, gif.Decode}.open},
	{startsWith("II*\x00", "MM\x00*", "II+\x00", "MM\x00+"), openTIFF},
	{startsWith("\x76\x2f\x31\x01"), openEXR},
	{startsWith("#?RADIANCE", "#?RGBE"), openRadiance},
	{startsWith("BM"), goDecoder{"bmp", gobmp.DecodeConfig, gobmp.Decode}.openBMP},
	{isWebP, goDecoder{"webp", webp.DecodeConfig, webp.Decode}.open},
	{isHEIF, openHEIF},
	{isTGA, openTGA}, // last, since it has no signature
}

func startsWith(signatures ...string) func(string) bool {
	return func(head string) bool {
		return slices.ContainsFunc(signatures, func(s string) bool { return strings.HasPrefix(head, s) })
	}
}

func isWebP(head string) bool { return head[:4] == "RIFF" && head[8:12] == "WEBP" }

// isHEIF looks among the brands that the first box lists. A video's file has the same box, with other brands.
func isHEIF(head string) bool {
	if head[4:8] != "ftyp" {
		return false
	}
	end := min(int(binary.BigEndian.Uint32([]byte(head))), len(head))
	for at := 8; at+4 <= end; at += 4 {
		if slices.Contains([]string{"mif1", "heic", "heix", "avif", "avis"}, head[at:at+4]) {
			return true
		}
	}
	return false
}

func isTGA(head string) bool {
	_, ok := codecs.ReadTGAHeader([]byte(head))
	return ok
}

// pictureFile is an open file, with its path for the libraries that open it for themselves.
type pictureFile struct {
	sourceFile
	path string
}

// stream returns a new reader that starts at the start of the file.
func (f pictureFile) stream() io.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(f, 0, f.Size()), 1<<16)
}

func (f pictureFile) readAll() ([]byte, error) {
	data := make([]byte, f.Size())
	_, err := f.ReadAt(data, 0)
	return data, err
}

// goDecoder is a decoder that gives an image.Image.
type goDecoder struct {
	format string // as readMetadata names it
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}

func (d goDecoder) open(f pictureFile) (pictureReader, error) { return d.openStream(f, f.stream) }

func (d goDecoder) openStream(f pictureFile, stream func() io.Reader) (pictureReader, error) {
	config, err := d.config(stream())
	if err != nil {
		return pictureReader{}, err
	}
	m := readMetadata(f.SectionReader, d.format)
	r := pictureReader{
		width: config.Width, height: config.Height, orientation: m.orientation,
		opaque: m.opaque, alwaysOpaque: d.format == "jpeg",
	}
	switch config.ColorModel {
	case color.RGBA64Model, color.NRGBA64Model:
		r.deep = true
	case color.Gray16Model:
		r.deep = true
		m.declared.model = colour.Grey
	case color.GrayModel:
		m.declared.model = colour.Grey
	case color.CMYKModel:
		m.declared.model = colour.CMYK
	}
	r.decode = func(asStored bool) (decodedPicture, error) {
		picture, err := d.decode(stream())
		if err != nil {
			return decodedPicture{}, err
		}
		// A GIF's first frame need not cover its canvas.
		if picture.Bounds().Size() != image.Pt(config.Width, config.Height) && d.format != "gif" {
			return decodedPicture{}, errOtherSize
		}
		var toSRGB colour.Conversion
		if !asStored {
			toSRGB = m.declared.toSRGB()
		}
		if d.format == "webp" {
			return decodedPicture{rows: webpRows(picture).converted(toSRGB)}, nil
		}
		return decodedPicture{rows: rowsOf(picture, toSRGB != nil).converted(toSRGB)}, nil
	}
	return r, nil
}

// openBMP restates the two rarer ways to declare alpha in the usual way, which is the one that the decoder knows.
func (d goDecoder) openBMP(f pictureFile) (pictureReader, error) {
	const (
		sizeAt, bitsAt, compressionAt, masksAt, alphaMaskAt = 14, 28, 30, 54, 66
		plain, bitFields, alphaBitFields                    = 0, 3, 6
		sizeWithAlpha, version4                             = 56, 108
	)
	head := bytesAt(f, 0, sizeAt+sizeWithAlpha)
	number := func(at int) uint32 { return binary.LittleEndian.Uint32(head[at:]) }
	switch compression := number(compressionAt); {
	case compression == alphaBitFields:
		head[sizeAt] = max(head[sizeAt], sizeWithAlpha)
		head[compressionAt] = bitFields
	case compression == plain && head[bitsAt] == 32 && number(sizeAt) >= version4 && number(alphaMaskAt) == 0xff<<24:
		copy(head[masksAt:], "\x00\x00\xff\x00\x00\xff\x00\x00\xff\x00\x00\x00")
		head[compressionAt] = bitFields
	}
	head = head[:min(int64(len(head)), f.Size())]
	return d.openStream(f, func() io.Reader {
		rest := bufio.NewReaderSize(io.NewSectionReader(f, int64(len(head)), f.Size()), 1<<16)
		return io.MultiReader(bytes.NewReader(head), rest, unexpectedEnd{})
	})
}

// unexpectedEnd follows a BMP, whose decoder would take the end of a cut file for the end of its runs.
type unexpectedEnd struct{}

func (unexpectedEnd) Read([]byte) (int, error) { return 0, io.ErrUnexpectedEOF }

func openTGA(f pictureFile) (pictureReader, error) {
	h, _ := codecs.ReadTGAHeader(bytesAt(f, 0, codecs.TGAHeaderSize)) // its format is known already
	return rasterReader(&h, func() (codecs.Raster, error) {
		file, err := f.readAll()
		if err != nil {
			return codecs.Raster{}, err
		}
		return codecs.DecodeTGA(file)
	}), nil
}

// rasterReader is for a decoder that gives a raster. The decoder may add to what h says of the colours.
func rasterReader(h *codecs.Header, decode func() (codecs.Raster, error)) pictureReader {
	r := pictureReader{
		width: h.Width, height: h.Height, orientation: orientation(h.Orientation), deep: h.Deep, opaque: h.Opaque,
	}
	r.decode = func(asStored bool) (decodedPicture, error) {
		raster, err := decode()
		if err != nil {
			return decodedPicture{}, err
		}
		if raster.Width != h.Width || raster.Height != h.Height {
			return decodedPicture{}, errOtherSize
		}
		if asStored {
			return rasterPicture(raster, nil), nil
		}
		declared := colourSpace{codes: h.Codes, profile: h.Profile, model: h.Model, chromaticities: colour.SRGB}
		return rasterPicture(raster, declared.toSRGB()), nil
	}
	return r
}
