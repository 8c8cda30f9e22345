package ir

import "strings"

// The functions in this file read the kind of a texture or a sampler from its type's name.

func (t *Type) isTextureWith(word string) bool {
	return t.Kind == Texture && strings.Contains(t.Name, word)
}

// IsArrayed reports whether t is a texture whose reads take the index of a layer.
func (t *Type) IsArrayed() bool { return t.isTextureWith("_array") }

// IsCube reports whether t is a cube texture, or an array of them.
func (t *Type) IsCube() bool { return t.isTextureWith("_cube") }

// IsDepth reports whether t is a depth texture.
func (t *Type) IsDepth() bool { return t.isTextureWith("_depth") }

// IsMultisampled reports whether t is a multisampled texture.
func (t *Type) IsMultisampled() bool { return t.isTextureWith("_multisampled") }

// IsComparison reports whether t is a comparison sampler.
func (t *Type) IsComparison() bool { return t.Kind == Sampler && t.Name == "sampler_comparison" }
