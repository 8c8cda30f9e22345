// Package srgb converts between linear light and the numbers that sRGB stores.
package srgb

import "math"

// Decode is the inverse of Encode.
func Decode(x float64) float64 {
	if x <= 0.04045 {
		return x / 12.92
	}
	return math.Pow((x+0.055)/1.055, 2.4)
}

// Encode applies sRGB's curve to linear light. The curve goes on below 0 and above 1.
func Encode(light float64) float64 {
	if light <= 0.0031308 {
		return 12.92 * light
	}
	return 1.055*math.Pow(light, 1/2.4) - 0.055
}
