package plan

import (
	"strconv"
	"strings"
)

// TexelBytes returns the size of one texel of a WebGPU format, which its name spells out:
// "rg16float" is two channels of 16 bits. Packed and depth formats all take four bytes.
func TexelBytes(format string) int {
	rest := strings.TrimLeft(format, "rgba")
	channels := len(format) - len(rest)
	for _, bits := range []int{8, 16, 32} {
		if strings.HasPrefix(rest, strconv.Itoa(bits)) {
			return channels * bits / 8
		}
	}
	return 4
}

// Bytes returns the memory that one such texture takes.
func (d TextureDesc) Bytes() int64 {
	var texels int64
	for level := range d.Levels {
		texels += int64(max(d.Width>>level, 1)) * int64(max(d.Height>>level, 1)) * int64(max(d.Depth, 1))
	}
	return texels * int64(TexelBytes(d.Format))
}

// Memory returns the bytes of all the plan's textures and storage buffers.
func (p *Plan) Memory() int64 {
	var total int64
	for _, t := range p.Textures {
		total += t.Bytes()
		if t.Lifetime.IsPair() {
			total += t.Bytes()
		}
	}
	for _, b := range p.Buffers {
		total += int64(b.Size) * int64(b.Members())
	}
	return total
}
