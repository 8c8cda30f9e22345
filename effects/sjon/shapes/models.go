package shapes

import "math"

// The teapot and the dragon are Weft's own models. Files state how many indices they draw, and place their cameras by
// the size of the model. So each has as many vertices and triangles as PNGine's model has, and fills the same box.
const (
	teapotVertices = 792
	dragonVertices = 6710
)

// Teapot returns a teapot of 992 triangles, whose spout points along x.
func Teapot() (m Mesh) {
	outline := spline{
		{0, 0, 0}, {1.3, 0.03, 0}, {1.75, 0.3, 0}, {2, 0.9, 0}, {1.8, 1.7, 0}, {1.45, 2.38, 0},
		{1.2, 2.42, 0}, {0.6, 2.6, 0}, {0.18, 2.75, 0}, {0.34, 3.03, 0}, {0, 3.15, 0},
	}
	m.addGrid(16, 20, func(angle, t float64) vector {
		p := outline.at(t)
		return vector{p[0] * math.Sin(angle), p[1], p[0] * math.Cos(angle)}
	})
	handle := spline{{-1.45, 2, 0.13}, {-2.45, 1.98, 0.14}, {-2.86, 1.6, 0.15}, {-2.6, 1, 0.14}, {-1.8, 0.6, 0.13}}
	m.addTube(8, 11, 0, handle)
	spout := spline{{1.6, 0.95, 0.48}, {2.35, 1.2, 0.34}, {2.65, 1.85, 0.22}, {2.95, 2.3, 0.17}, {3.4, 2.4, 0.12}}
	m.addTube(8, 11, 0, spout)
	m.finish(teapotVertices, vector{-16.07, -7.88, -10}, vector{16.07, 7.88, 10})
	return m
}

// Dragon returns a coiled dragon of 11,102 triangles, which stands on four legs.
func Dragon() (m Mesh) {
	body := spline{
		{44, 66, 0}, {38, 52, 2.5}, {45, 36, 4}, {42, 19, 6}, {28, 15, 7.5}, {20, 28, 8}, {13, 43, 8.5}, {0, 41, 9},
		{-5, 25, 9}, {-16, 14, 9}, {-30, 19, 9}, {-28, 35, 8}, {-19, 49, 7}, {-24, 61, 7.5}, {-35, 61, 7.5},
		{-46, 58, 4.5}, {-53, 59, 0},
	}
	m.addTube(24, 180, 0, body)
	m.addTube(11, 13, 0, spline{{-30, 57, 5}, {-39, 52, 3.5}, {-46, 49, 2.5}, {-50, 49, 0}})
	for _, side := range []float64{-1, 1} {
		for _, x := range []float64{-24, 34} {
			leg := spline{{x, 17, 6}, {x + 5, 12, 4.5}, {x + 1, 4, 3.5}, {x - 5, 2, 3}, {x - 11, 1, 0}}
			m.addTube(10, 12, 20*side, leg)
		}
		m.addTube(8, 8, 9*side, spline{{-31, 64, 2.5}, {-24, 70, 1.8}, {-14, 72, 0}})
	}
	const spines = 60
	for i := range spines {
		t := 0.03 + 0.78*float64(i)/spines
		p := body.at(t)
		outwards := body.normal(t).times(-1)
		root := p.plus(outwards.times(0.8 * p[2]))
		tip := p.plus(outwards.times(1.2*p[2] + 2))
		m.addTube(4, 2, 0, spline{{root[0], root[1], 1.8}, {tip[0], tip[1], 0}})
	}
	m.finish(dragonVertices, vector{-53.79, 26.42, -24.92}, vector{47.62, 98.17, 20.41})
	return m
}

// spline is a Catmull-Rom curve through some points. For a tube, each holds x, y and the radius.
type spline []vector

// at returns the point at t, from 0 to 1.
func (s spline) at(t float64) vector {
	t *= float64(len(s) - 1)
	i := min(int(t), len(s)-2)
	t -= float64(i)
	var sum vector
	for j, weight := range [4]float64{
		-t * (1 - t) * (1 - t), 2 + t*t*(3*t-5), t * (1 + t*(4-3*t)), -t * t * (1 - t),
	} {
		sum = sum.plus(s[min(max(i+j-1, 0), len(s)-1)].times(weight / 2))
	}
	return sum
}

// normal returns the direction in the xy plane that lies to the left of the curve.
func (s spline) normal(t float64) vector {
	const step = 1e-3
	along := s.at(min(t+step, 1)).minus(s.at(max(t-step, 0)))
	return vector{-along[1], along[0], 0}.unit()
}

// addTube adds a tube around a curve. It starts at z = 0, and leans out to z = reach.
func (m *Mesh) addTube(sides, rings int, reach float64, path spline) {
	m.addGrid(sides, rings, func(angle, t float64) vector {
		p := path.at(t)
		sin, cos := math.Sincos(angle)
		outwards := path.normal(t).times(cos).plus(vector{0, 0, sin})
		return vector{p[0], p[1], reach * math.Sin(t*math.Pi/2)}.plus(outwards.times(p[2]))
	})
}

// addGrid adds indexed triangles for a surface that is closed around an angle, and open from t = 0 to 1.
func (m *Mesh) addGrid(sides, rings int, surface func(angle, t float64) vector) {
	first := len(m.vertices)
	for ring := range rings + 1 {
		for side := range sides {
			position := surface(2*math.Pi*float64(side)/float64(sides), float64(ring)/float64(rings))
			m.vertices = append(m.vertices, vertex{position: position, colour: white})
		}
	}
	for ring := range rings {
		for side := range sides {
			for _, corner := range quadCorners {
				m.Indices = append(m.Indices, uint16(first+(ring+corner[1])*sides+(side+corner[0])%sides))
			}
		}
	}
}

// finish fits a model into a box, and gives it smooth normals and texture coordinates that are projected along z.
// It then repeats vertices until there are count of them.
func (m *Mesh) finish(count int, low, high vector) {
	for axis := range 3 {
		least, most := math.Inf(1), math.Inf(-1)
		for _, v := range m.vertices {
			least = min(least, v.position[axis])
			most = max(most, v.position[axis])
		}
		for i := range m.vertices {
			p := &m.vertices[i].position[axis]
			*p = low[axis] + (high[axis]-low[axis])*(*p-least)/(most-least)
		}
	}
	for i := 0; i < len(m.Indices); i += 3 {
		a, b, c := &m.vertices[m.Indices[i]], &m.vertices[m.Indices[i+1]], &m.vertices[m.Indices[i+2]]
		normal := areaNormal(a, b, c)
		for _, corner := range []*vertex{a, b, c} {
			corner.normal = corner.normal.plus(normal)
		}
	}
	for i := range m.vertices {
		v := &m.vertices[i]
		v.normal = v.normal.unit()
		v.u = (v.position[0] - low[0]) / (high[0] - low[0])
		v.v = (v.position[1] - low[1]) / (high[1] - low[1])
	}
	m.vertices = append(m.vertices, m.vertices[:count-len(m.vertices)]...)
}
