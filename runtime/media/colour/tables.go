package colour

import "sync"

// Tables holds the conversion for some Codes as data, for a shader to apply. The steps are these:
//
//  1. Each channel is looked up in ToLight.
//  2. The Luminance of that light is looked up in DisplayGain, which gives a gain.
//  3. The light is multiplied by Matrix.
//  4. The gain is multiplied by the entry of RollOff that the largest channel gives, times the gain and RollOffScale.
//  5. Each channel, times the gain, is looked up in ToSRGB.
//
// A value from 0 to 1 is looked up at the nearest of a table's entries. Step 4 rounds down.
type Tables struct {
	Curves       [4][TableLength]float32 // ToLight, DisplayGain, RollOff and ToSRGB
	Matrix       [9]float32              // by rows
	RollOffScale float32
}

// Luminance holds the shares of red, green and blue in the luminance of light of high dynamic range.
var Luminance = [3]float32{redShare, greenShare, blueShare}

// TableLength is the number of entries in each curve of Tables.
const TableLength = full + 1

// tables holds the Tables of each Codes that has been asked for. A video can have only a few dozen different ones.
var tables sync.Map

// Tables returns the conversion that FromCodes does. The result must not be modified.
func (c Codes) Tables() *Tables {
	known, found := tables.Load(c)
	if !found {
		known, _ = tables.LoadOrStore(c, c.newTables())
	}
	return known.(*Tables)
}

func (c Codes) newTables() *Tables {
	s := newShaper(c.primaries(), codedGammas[c.Transfer])
	var light, displayGain, rollOff *curve
	if c.IsHDR() {
		light, displayGain, rollOff = hdrCurves(c.Transfer)
	} else {
		light = newCurve(s.curves[0])
	}
	t := &Tables{Matrix: c.Matrix(), RollOffScale: rollOffScale}
	for i, from := range []*curve{light, displayGain, rollOff} {
		if from == nil {
			from = newCurve(func(float64) float64 { return 1 })
		}
		t.Curves[i] = *from
	}
	for i, signal := range encoded() {
		t.Curves[3][i] = float32(signal) / full
	}
	return t
}
