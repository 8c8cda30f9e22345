// Package shaderfile makes effects of GLSL files.
package shaderfile

import "github.com/weft/weft/effects"

// Load reads one shader file.
func Load(job effects.Job) effects.Loaded { return effects.Loaded{ID: job.ID(), NoEffect: true} }
