package colour

// grid is a lookup table for a profile that is too slow to run for each pixel. It holds the linear light of evenly
// spaced samples.
type grid struct {
	model  Model
	steps  int    // the number of cells along each axis
	stride [4]int // the distance in lights between neighbours along each channel
	lights [][3]float32
}

func newGrid(model Model, toLight lightFunc) *grid {
	g := &grid{model: model, steps: 48}
	if model == CMYK {
		g.steps = 20
	}
	count := 1
	for channel := range model {
		g.stride[channel] = count
		count *= g.steps + 1
	}
	g.lights = make([][3]float32, count)
	for i := range g.lights {
		var samples [4]float64
		for channel := range model {
			samples[channel] = float64(i/g.stride[channel]%(g.steps+1)) / float64(g.steps)
		}
		light := toLight(samples)
		g.lights[i] = [3]float32{float32(light[0]), float32(light[1]), float32(light[2])}
	}
	return g
}

// convert uses simplex interpolation, which is tetrahedral interpolation for three channels. From the cell's first
// corner, it steps along each channel in turn, starting with the channel that has the largest fraction.
func (g *grid) convert(pixels []Pixel) {
	table := encoded()
	for i := range pixels {
		p := &pixels[i]
		at := 0
		var fractions [4]int // Each holds the position within the cell, above two bits that hold the channel.
		for channel := range g.model {
			position := int(p[channel]) * g.steps
			cell := min(position/full, g.steps-1)
			at += cell * g.stride[channel]
			fractions[channel] = (position-cell*full)<<2 | int(channel)
		}
		fractions = descending(fractions)
		from := &g.lights[at]
		red, green, blue := from[0], from[1], from[2]
		for _, fraction := range fractions[:g.model] {
			at += g.stride[fraction&3]
			to := &g.lights[at]
			weight := float32(fraction>>2) * (1.0 / full)
			red += weight * (to[0] - from[0])
			green += weight * (to[1] - from[1])
			blue += weight * (to[2] - from[2])
			from = to
		}
		p[0], p[1], p[2] = table[sample(red)], table[sample(green)], table[sample(blue)]
		if g.model == CMYK {
			p[3] = full
		}
	}
}

// descending sorts four numbers with no branches, because the noise in a photo would make branches unpredictable.
func descending(n [4]int) [4]int {
	a, b := max(n[0], n[1]), min(n[0], n[1])
	c, d := max(n[2], n[3]), min(n[2], n[3])
	second, third := min(a, c), max(b, d)
	return [4]int{max(a, c), max(second, third), min(second, third), min(b, d)}
}
