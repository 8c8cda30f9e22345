package media

import (
	"encoding/binary"
	"image"
	"image/draw"

	"github.com/weft/weft/runtime/media/colour"
)

// rows fills pixels with one row of a picture, with straight alpha. It may use scratch, which has 8 bytes
// for each pixel, and is called from several goroutines.
type rows func(y int, pixels []colour.Pixel, scratch []byte)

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
		return photoRows(p)
	case *image.Gray:
		return opaqueRows(p)
	}
	return func(y int, pixels []colour.Pixel, scratch []byte) {
		clear(scratch) // a GIF's frame need not cover its canvas
		row := &image.NRGBA64{Pix: scratch, Stride: len(scratch), Rect: image.Rect(0, y, len(pixels), y+1)}
		draw.Draw(row, row.Rect, picture, row.Rect.Min, draw.Src)
		readWords(pixels, scratch)
	}
}

// photoRows gives what image/draw does, in less time, since it clips without a branch.
func photoRows(p *image.YCbCr) rows {
	shift := map[image.YCbCrSubsampleRatio]uint{
		image.YCbCrSubsampleRatio422: 1, image.YCbCrSubsampleRatio420: 1, image.YCbCrSubsampleRatio411: 2, image.YCbCrSubsampleRatio410: 2,
	}[p.SubsampleRatio]
	clipped := func(x int32) uint16 { return uint16(min(max(x>>16, 0), 0xff)) * 0x101 }
	return func(y int, pixels []colour.Pixel, _ []byte) {
		lumas, blues, reds := p.Y[p.YOffset(0, y):][:len(pixels)], p.Cb[p.COffset(0, y):], p.Cr[p.COffset(0, y):]
		for x := range pixels {
			luma, blue, red := int32(lumas[x])*0x10101, int32(blues[x>>(shift&3)])-128, int32(reds[x>>(shift&3)])-128
			pixel := &pixels[x]
			pixel[0], pixel[1], pixel[2], pixel[3] = clipped(luma+91881*red), clipped(luma-22554*blue-46802*red), clipped(luma+116130*blue), 0xffff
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
		p[0], p[1], p[2], p[3] = uint16(from[0])*0x101, uint16(from[1])*0x101, uint16(from[2])*0x101, uint16(from[3])*0x101
	}
}

func readWords(pixels []colour.Pixel, pix []byte) {
	for i := range pixels {
		p, from := &pixels[i], binary.BigEndian.Uint64(pix[8*i:])
		p[0], p[1], p[2], p[3] = uint16(from>>48), uint16(from>>32), uint16(from>>16), uint16(from)
	}
}
