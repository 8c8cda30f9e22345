package plan

import (
	"encoding/binary"
	"math"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// Pack returns a uniform block that holds some values, which are given by the names of its fields.
func Pack(block shaders.Block, values map[string]effects.Value) []byte {
	data := make([]byte, block.Size)
	for i := range block.Fields {
		Put(data, &block.Fields[i], values[block.Fields[i].Name])
	}
	return data
}

// Put fills one field of a uniform block with a value's components in order, and with zeros after them.
// A matrix that is given no components becomes the identity.
func Put(block []byte, f *shaders.Field, value effects.Value) {
	components := value.Vec
	if value.IsScalar() {
		components = []float64{value.Num}
	}
	for column := range f.Columns {
		for row := range f.Rows {
			x := 0.0
			if i := column*f.Rows + row; i < len(components) {
				x = components[i]
			} else if f.Matrix && len(components) == 0 && row == column {
				x = 1
			}
			bits := math.Float32bits(float32(x))
			if f.Type != shaders.F32 {
				bits = uint32(int64(math.Floor(x + 0.5)))
			}
			binary.LittleEndian.PutUint32(block[f.Offset+column*f.Stride+row*4:], bits)
		}
	}
}
