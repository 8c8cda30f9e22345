package colour

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/kovidgoyal/imaging/colorconv"
	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// Model is the colour model of a file's samples. Its value is the number of channels, without alpha.
type Model int

// The models. A grey pixel has its sample in each of three channels.
const (
	Grey Model = 1
	RGB  Model = 3
	CMYK Model = 4
)

// FromProfile returns the conversion for an ICC profile. It uses the perceptual intent, as browsers do.
// A profile for another model is ignored.
func FromProfile(data []byte, model Model) Conversion {
	defer func() { _ = recover() }() // The ICC library panics on some damaged tables.
	if !holdsItsTags(data) {
		return nil
	}
	profile, err := icc.DecodeProfile(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	if model == Grey && profile.Header.DataColorSpace == icc.ColorSpaceRGB {
		model = RGB
	}
	toLight, err := lightOf(profile, model)
	switch {
	case err != nil:
		return nil
	case model == Grey:
		return greyShaper(toLight).conversion()
	case !profile.TagTable.Has(icc.AToB0TagSignature):
		return shaperOf(toLight).conversion()
	}
	return newGrid(model, toLight).convert
}

// holdsItsTags reports whether every tag lies within a profile. The ICC library would allocate any size that a tag
// claims.
func holdsItsTags(data []byte) bool {
	const (
		header = 132 // the bytes before the tag table's entries, of which the last four hold their number
		entry  = 12
	)
	number := func(b []byte) int { return int(binary.BigEndian.Uint32(b)) }
	if len(data) < header || entry*number(data[header-4:]) > len(data)-header {
		return false
	}
	for tag := range slices.Chunk(data[header:][:entry*number(data[header-4:])], entry) {
		if number(tag[4:])+number(tag[8:]) > len(data) {
			return false
		}
	}
	return true
}

// lightFunc returns the unclipped linear sRGB of a pixel's samples. It is slow, and only one goroutine may call it.
type lightFunc func(samples [4]float64) [3]float64

func lightOf(profile *icc.Profile, model Model) (lightFunc, error) {
	pipeline, err := profile.CreateTransformerToPCS(icc.PerceptualRenderingIntent, int(model), true)
	if err != nil {
		return nil, err
	}
	connect := colorconv.NewStandardConvertColor().XYZToLinearRGB
	if profile.Header.ProfileConnectionSpace == icc.ColorSpaceLab {
		connect = colorconv.NewStandardConvertColor().LabToLinearRGB
	}
	black := profile.BlackPoint(icc.PerceptualRenderingIntent, nil).Y // The profile's darkest colour becomes black.
	in, out := make([]float64, 4), make([]float64, 4)
	return func(samples [4]float64) [3]float64 {
		copy(in, samples[:])
		pipeline.TransformGeneral(out, in)
		r, g, b := connect(out[0], out[1], out[2])
		return [3]float64{(r - black) / (1 - black), (g - black) / (1 - black), (b - black) / (1 - black)}
	}, nil
}

// greyShaper gives each channel a curve of its own, since a profile may tint its greys.
func greyShaper(toLight lightFunc) shaper {
	s := shaper{toSRGB: identity}
	for channel := range s.curves {
		s.curves[channel] = func(x float64) float64 { return toLight([4]float64{x})[channel] }
	}
	return s
}

// shaperOf finds the curves and the matrix of a profile that has no table, by lighting one channel at a time.
func shaperOf(toLight lightFunc) (s shaper) {
	dark := toLight([4]float64{})
	for channel := range s.curves {
		alone := func(x float64) [3]float64 {
			var samples [4]float64
			samples[channel] = x
			return toLight(samples)
		}
		for row, light := range alone(1) {
			s.toSRGB[row][channel] = light - dark[row]
		}
		span := s.toSRGB[channel][channel]
		s.curves[channel] = func(x float64) float64 { return (alone(x)[channel] - dark[channel]) / span }
	}
	return s
}
