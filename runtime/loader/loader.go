// Package loader carries out a library's jobs in the caller's own process.
package loader

import (
	"path"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/script"
	"github.com/weft/weft/graph/store"
)

// Load loads one effect, which may be a component. It may run JavaScript, so it belongs in a process that may be
// killed. It is safe to call from several goroutines.
func Load(job effects.Job) effects.Loaded {
	if path.Base(job.Definition) == effects.ComponentFile {
		return store.LoadComponent(job)
	}
	return script.Load(job)
}
