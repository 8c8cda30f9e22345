package effects

import "strconv"

// ConstantSource returns the entry of Pass.Uniforms that gives a uniform a number. No name looks like it.
func ConstantSource(n float64) string { return strconv.FormatFloat(n, 'g', -1, 64) }

// ConstantIn returns the number that an entry of Pass.Uniforms holds. It reports false if the entry is a name.
func ConstantIn(source string) (float64, bool) {
	if source == "" || source[0] != '-' && (source[0] < '0' || source[0] > '9') {
		return 0, false
	}
	n, err := strconv.ParseFloat(source, 64)
	return n, err == nil
}
