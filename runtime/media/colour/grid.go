package colour

// grid holds the linear light of evenly spaced samples, for a profile that is too slow to run for each pixel.
type grid struct {
	model  Model
	steps  int    // along a side
	stride [4]int // of each channel
	lights [][3]float32
}

func newGrid(model Model, toLight lightFunc) *grid {
	g, count := &grid{model: model, steps: 48}, 1
	if model == CMYK {
		g.steps = 20
	}
	for channel := range model {
		g.stride[channel], count = count, count*(g.steps+1)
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

// convert interpolates within a simplex: from the cell's first corner, it steps along each channel in
// turn, starting with the one in which the pixel lies furthest in.
func (g *grid) convert(pixels []Pixel) {
	table := encoded()
	for i := range pixels {
		p, at := &pixels[i], 0
		var legs [4]int // each is the way into the cell, above 2 bits for the channel
		for channel := range g.model {
			place := int(p[channel]) * g.steps
			cell := min(place/full, g.steps-1)
			at, legs[channel] = at+cell*g.stride[channel], (place-cell*full)<<2|int(channel)
		}
		legs = descending(legs)
		from := &g.lights[at]
		red, green, blue := from[0], from[1], from[2]
		for _, leg := range legs[:g.model] {
			at += g.stride[leg&3]
			to, share := &g.lights[at], float32(leg>>2)*(1.0/full)
			red, green, blue = red+share*(to[0]-from[0]), green+share*(to[1]-from[1]), blue+share*(to[2]-from[2])
			from = to
		}
		p[0], p[1], p[2] = table[sample(red)], table[sample(green)], table[sample(blue)]
		if g.model == CMYK {
			p[3] = full
		}
	}
}

// descending sorts without a branch, which a photo's noise would defeat.
func descending(n [4]int) [4]int {
	a, b, c, d := max(n[0], n[1]), min(n[0], n[1]), max(n[2], n[3]), min(n[2], n[3])
	second, third := min(a, c), max(b, d)
	return [4]int{max(a, c), max(second, third), min(second, third), min(b, d)}
}
