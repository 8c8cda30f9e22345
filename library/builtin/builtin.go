// Package builtin embeds the effects that come with Weft.
package builtin

import "embed"

// FS holds one folder for each effect, at <namespace>/<effect>. Besides its own folder, an effect
// may use only the Common one.
//
//go:embed */*
var FS embed.FS

// Common is the folder of the parameters, passes and shaders that several effects have.
const Common = "common"
