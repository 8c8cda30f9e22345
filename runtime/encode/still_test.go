package encode

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"
)

// inMemory is a Destination for the formats that write strictly in order.
type inMemory struct{ bytes.Buffer }

func (*inMemory) WriteAt([]byte, int64) (int, error) { panic("went back") }

func writeStill(t *testing.T, open func(Destination, Still) *StillWriter, s Still, pix []byte) *bytes.Buffer {
	t.Helper()
	var file inMemory
	w := open(&file, s)
	for band := range slices.Chunk(pix, 2*StripRows*s.rowBytes()) {
		if err := w.WriteRows(band); err != nil {
			t.Fatal(err)
		}
	}
	return &file.Buffer
}

func randomPixels(s Still) []byte {
	pix := make([]byte, s.rowBytes()*s.Size.Y)
	_, _ = rand.NewChaCha8([32]byte{}).Read(pix) // This never fails.
	return pix
}

func TestWrittenPNGIsExact(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {7, StripRows}, {301, 3*StripRows + 1}} {
		for _, s := range []Still{{Depth: 8}, {Depth: 16}, {Depth: 8, Opaque: true}, {Depth: 16, Opaque: true}} {
			s.Size = size
			pix := randomPixels(s)
			decoded, err := png.Decode(writeStill(t, NewPNGWriter, s, pix))
			if err != nil {
				t.Fatalf("%+v: %v", s, err)
			}
			var got []byte
			switch picture := decoded.(type) {
			case *image.NRGBA:
				got = picture.Pix
			case *image.NRGBA64:
				got = picture.Pix
			case *image.RGBA:
				got = picture.Pix
			case *image.RGBA64:
				got = picture.Pix
			}
			for i := range pix {
				if s.Opaque && i/(s.Depth/8)%4 == 3 {
					pix[i] = 0xff
				}
			}
			if !bytes.Equal(got, pix) {
				t.Errorf("%+v comes back changed", s)
			}
		}
	}
}

func TestJPEGInStripsIsTheJPEGOfTheWhole(t *testing.T) {
	s := Still{Size: image.Pt(37, 10*StripRows+3), Depth: 8, Quality: 90}
	pix := randomPixels(s)
	var whole bytes.Buffer
	picture := &image.RGBA{Pix: pix, Stride: s.rowBytes(), Rect: image.Rectangle{Max: s.Size}}
	if err := jpeg.Encode(&whole, picture, &jpeg.Options{Quality: 90}); err != nil {
		t.Fatal(err)
	}
	want, _ := jpeg.Decode(&whole)
	got, err := jpeg.Decode(writeStill(t, NewJPEGWriter, s, pix))
	if err != nil {
		t.Fatal(err)
	}
	g, w := got.(*image.YCbCr), want.(*image.YCbCr)
	if g.Rect != w.Rect || !bytes.Equal(g.Y, w.Y) || !bytes.Equal(g.Cb, w.Cb) {
		t.Error("they decode differently")
	}
}

func TestReadEmbedded(t *testing.T) {
	want := Embedded{Project: []byte(`{"name": "é"}`), Frame: &Frame{Number: 7, FPS: 29.97}}
	s := Still{Size: image.Pt(1, 1), Depth: 8, Embedded: want}
	file := writeStill(t, NewPNGWriter, s, randomPixels(s)).Bytes()
	end := bytes.Index(file, want.Project) + len(want.Project)
	var got Embedded
	for length := range len(file) + 1 {
		var err error
		got, err = ReadEmbedded(bytes.NewReader(file[:length]))
		isComplete := length >= end
		if err != nil || !isComplete && got.Project != nil || isComplete && !bytes.Equal(got.Project, want.Project) {
			t.Errorf("the first %d bytes give %q, %v", length, got.Project, err)
		}
	}
	if got.Frame == nil || *got.Frame != *want.Frame {
		t.Errorf("the frame is %v, want %v", got.Frame, want.Frame)
	}
}
