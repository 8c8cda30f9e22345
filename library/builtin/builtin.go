// Package builtin embeds the effects that come with Weft.
package builtin

import "embed"

// FS holds one folder for each effect, at <namespace>/<effect>. Each imports nothing outside its own
// folder, so that a copy of it runs anywhere.
//
//go:embed */*
var FS embed.FS
