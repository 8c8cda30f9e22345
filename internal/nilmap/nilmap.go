// Package nilmap fills maps that stay nil while they are empty, so that equal documents compare equal.
package nilmap

// Put stores a value in a map that may not exist yet.
func Put[M ~map[K]V, K comparable, V any](m *M, key K, v V) {
	if *m == nil {
		*m = M{}
	}
	(*m)[key] = v
}
