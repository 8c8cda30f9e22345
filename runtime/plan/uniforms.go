package plan

import (
	"encoding/binary"
	"math"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

// Pack returns a uniform block that holds values, by their fields' names.
func Pack(block shaders.Block, values map[string]effects.Value) []byte {
	data := make([]byte, block.Size)
	for i := range block.Fields {
		placedField{Field: &block.Fields[i]}.write(data, values[block.Fields[i].Name])
	}
	return data
}

// write fills the field with a value's components in order, and with zeros after them.
func (f placedField) write(block []byte, value effects.Value) {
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

// Put writes a value into its field of a uniform block.
func Put(block []byte, field *shaders.Field, value effects.Value) {
	placedField{Field: field}.write(block, value)
}

type placedField struct {
	*shaders.Field
	base int // where its pass's uniforms start
	slot SlotID
}
