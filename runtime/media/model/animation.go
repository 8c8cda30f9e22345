package model

import (
	"math"
	"slices"
)

// Animation moves some nodes of a model.
type Animation struct {
	Name     string
	Duration float64 // the time of its last key, in seconds
	Channels []Channel
}

// Property is the part of a node that a channel sets.
type Property uint8

// The properties.
const (
	Translation Property = iota
	Rotation
	Scale
	MorphWeights
)

// Interpolation says how a channel goes from one key to the next.
type Interpolation uint8

// The kinds of interpolation.
const (
	Linear Interpolation = iota // which is spherical for a rotation
	Step
	CubicSpline
)

// Channel holds the keys of one property of one node.
type Channel struct {
	Node          int
	Property      Property
	Interpolation Interpolation
	Times         []float32 // at least one, in order
	// Values holds the numbers of each key in turn. A spline has a tangent before each value, and one after it.
	Values []float32
}

// sample sets value to what the channel has at a time. The first and the last key hold.
func (c *Channel) sample(seconds float32, value []float32) {
	width := len(value)
	part := func(key, offset int) []float32 {
		if c.Interpolation == CubicSpline {
			key = 3*key + 1 + offset
		}
		return c.Values[key*width:][:width]
	}
	next, found := slices.BinarySearch(c.Times, seconds)
	switch {
	case found || next == 0:
		copy(value, part(next, 0))
		return
	case next == len(c.Times) || c.Interpolation == Step:
		copy(value, part(next-1, 0))
		return
	}
	from, to := part(next-1, 0), part(next, 0)
	span := c.Times[next] - c.Times[next-1]
	t := (seconds - c.Times[next-1]) / span
	a, b := 1-t, t
	clear(value)
	switch {
	case c.Interpolation == CubicSpline:
		b = t * t * (3 - 2*t)
		a = 1 - b
		leaving, arriving := part(next-1, 1), part(next, -1)
		for i := range value {
			value[i] = span * t * (1 - t) * ((1-t)*leaving[i] - t*arriving[i])
		}
	case c.Property == Rotation:
		a, b = slerpWeights(Vec4(from), Vec4(to), t)
	}
	for i := range value {
		value[i] += a*from[i] + b*to[i]
	}
}

// slerpWeights returns the shares of two quaternions that lie a part t of the shorter way from one to the other.
func slerpWeights(from, to Vec4, t float32) (a, b float32) {
	cosine := float64(dot(Vec3(from[:]), Vec3(to[:])) + from[3]*to[3])
	a, b = 1-t, t
	if math.Abs(cosine) < 0.9999 {
		angle := math.Acos(math.Abs(cosine))
		a = float32(math.Sin(float64(a)*angle) / math.Sin(angle))
		b = float32(math.Sin(float64(b)*angle) / math.Sin(angle))
	}
	if cosine < 0 {
		b = -b
	}
	return a, b
}
