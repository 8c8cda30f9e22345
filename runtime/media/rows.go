package media

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"

	"github.com/weft/weft/runtime/media/codecs"
	"github.com/weft/weft/runtime/media/colour"
)

// rows fills pixels with one row of a picture, with straight alpha. It may use scratch, which has 8 bytes
// for each pixel, and is called from several goroutines.
type rows func(y int, pixels []colour.Pixel, scratch []byte)

// converted returns rows to which a conversion is applied, unless it is nil.
func (read rows) converted(toSRGB colour.Conversion) rows {
	if toSRGB == nil {
		return read
	}
	return func(y int, pixels []colour.Pixel, scratch []byte) {
		read(y, pixels, scratch)
		toSRGB(pixels)
	}
}

// rowsOf reads a picture a row at a time, so that a large one is never copied whole. With inks, a CMYK
// picture gives those.
func rowsOf(picture image.Image, inks bool) rows {
	switch p := picture.(type) {
	case *image.NRGBA:
		return byteRows(p.Pix, p.Stride)
	case *image.NRGBA64:
		return wordRows(p.Pix, p.Stride)
	case *image.RGBA:
		if p.Opaque() {
			return byteRows(p.Pix, p.Stride)
		}
	case *image.RGBA64:
		if p.Opaque() {
			return wordRows(p.Pix, p.Stride)
		}
	case *image.CMYK:
		if inks {
			return byteRows(p.Pix, p.Stride)
		}
		return opaqueRows(p)
	case *image.YCbCr:
		return ycbcrRows(planesOf(p, true))
	case *image.Paletted:
		return paletteRows(p)
	case *image.Gray:
		return opaqueRows(p)
	}
	return func(y int, pixels []colour.Pixel, scratch []byte) {
		row := &image.NRGBA64{Pix: scratch, Stride: len(scratch), Rect: image.Rect(0, y, len(pixels), y+1)}
		draw.Draw(row, row.Rect, picture, row.Rect.Min, draw.Src)
		readWords(pixels, scratch)
	}
}

// webpRows is rowsOf for a WebP. The samples of a lossy one have video's range, which its decoder takes for JPEG's.
func webpRows(picture image.Image) rows {
	switch p := picture.(type) {
	case *image.YCbCr:
		return ycbcrRows(planesOf(p, false))
	case *image.NYCbCrA:
		planes := planesOf(&p.YCbCr, false)
		planes.Alpha = codecs.Channel{Data: p.A, Stride: p.AStride, Step: 1}
		return withAlpha(ycbcrRows(planes), planes)
	}
	return rowsOf(picture, false)
}

// paletteRows leaves transparent the pixels that the picture does not cover, as a GIF's frame need not.
func paletteRows(p *image.Paletted) rows {
	var palette [256]colour.Pixel
	for i, entry := range p.Palette[:min(len(p.Palette), len(palette))] {
		c := color.NRGBAModel.Convert(entry).(color.NRGBA)
		readBytes(palette[i:i+1], []byte{c.R, c.G, c.B, c.A})
	}
	return func(y int, pixels []colour.Pixel, _ []byte) {
		clear(pixels)
		covered := p.Rect.Intersect(image.Rect(0, y, len(pixels), y+1))
		if covered.Empty() {
			return
		}
		for i, index := range p.Pix[p.PixOffset(covered.Min.X, y):][:covered.Dx()] {
			pixels[covered.Min.X+i] = palette[index]
		}
	}
}

// opaqueRows is for the kinds of picture that image/draw turns into bytes quickly.
func opaqueRows(picture image.Image) rows {
	return func(y int, pixels []colour.Pixel, scratch []byte) {
		row := &image.RGBA{Pix: scratch, Stride: len(scratch), Rect: image.Rect(0, y, len(pixels), y+1)}
		draw.Draw(row, row.Rect, picture, row.Rect.Min, draw.Src)
		readBytes(pixels, scratch)
	}
}

func byteRows(pix []byte, stride int) rows {
	return func(y int, pixels []colour.Pixel, _ []byte) { readBytes(pixels, pix[y*stride:]) }
}

func wordRows(pix []byte, stride int) rows {
	return func(y int, pixels []colour.Pixel, _ []byte) { readWords(pixels, pix[y*stride:]) }
}

func readBytes(pixels []colour.Pixel, pix []byte) {
	for i := range pixels {
		p, from := &pixels[i], (*[4]byte)(pix[4*i:])
		p[0], p[1] = uint16(from[0])*0x101, uint16(from[1])*0x101
		p[2], p[3] = uint16(from[2])*0x101, uint16(from[3])*0x101
	}
}

func readWords(pixels []colour.Pixel, pix []byte) {
	for i := range pixels {
		p, from := &pixels[i], binary.BigEndian.Uint64(pix[8*i:])
		p[0], p[1], p[2], p[3] = uint16(from>>48), uint16(from>>32), uint16(from>>16), uint16(from)
	}
}
