package dsl

import (
	"slices"
	"strings"
)

// namespaces lists the standard namespaces, in the order in which a search line is printed.
var namespaces = []string{
	"synth", "filter", "mixer", "synth3d", "filter3d", "points", "render", "classicNoisedeck", "user", "io",
}

// surfaceKinds lists the prefixes of the names of surfaces.
var surfaceKinds = []string{"o", "s", "vol", "geo", "xyz", "vel", "rgba", "mesh"}

var controlWords = []string{"if", "elif", "else", "break", "continue", "return"}

// reservedWords cannot be used as names.
var reservedWords = append(
	[]string{"let", "render", "write", "write3d", "true", "false", "search", "subchain"},
	controlWords...,
)

// objectMembers lists the members of every JavaScript object. Noisemaker fails if one of them is used as a name.
var objectMembers = []string{
	"constructor", "toString", "toLocaleString", "valueOf", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable",
}

// stateNames lists names that Noisemaker accepts as values, but never evaluates. There, each of them hides any choice
// that has the same name.
var stateNames = []string{
	"time", "frame", "mouse", "resolution", "seed", "a", "u1", "u2", "u3", "u4", "b1", "b2", "a1", "a2", "deltaTime",
}

// splitSurface splits a surface's name, such as "vol3", into its kind and its index. ok is false for any other name.
func splitSurface(name string) (kind, index string, ok bool) {
	kind = strings.TrimRightFunc(name, isDigit)
	return kind, name[len(kind):], kind != name && slices.Contains(surfaceKinds, kind)
}

// isName reports whether text is one name token.
func isName(text string) bool {
	return text != "" && !isDigit(rune(text[0])) && strings.TrimLeftFunc(text, isNamePart) == ""
}

// isPlainName reports whether every host reads name as one ordinary name.
func isPlainName(name string) bool {
	if !isName(name) {
		return false
	}
	if i := strings.IndexFunc(name, isDigit); i > 0 && slices.Contains(surfaceKinds, name[:i]) {
		return false
	}
	return !slices.Contains(reservedWords, name) && !slices.Contains(objectMembers, name)
}
