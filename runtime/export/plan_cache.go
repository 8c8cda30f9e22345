package export

import (
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"hash"
	"os"
	"path/filepath"
	"slices"

	"github.com/weft/weft/internal/cachedir"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/plan"
)

// This file keeps tuned plans on disk, because tuning may take longer than opening the adapter.

var planCacheLimits = cachedir.Limits{Files: 128, Bytes: 64 << 20}

// tuningInput is all that a tuned plan depends on. The general plan stands for the document, the effects and the files.
type tuningInput struct {
	Build   string
	General *plan.Plan
	Tuning  *plan.Tuning
	Traits  plan.Traits
}

// cacheFile returns the file for the plan that is tuned from an input, or "" if there can be none.
func cacheFile(input tuningInput) string {
	dir, err := os.UserCacheDir()
	if err != nil || input.Build == "" || input.General == nil {
		return ""
	}
	if slices.ContainsFunc(input.General.Nodes, func(n plan.Node) bool { return n.Hooks != nil }) {
		return "" // A definition has maps throughout, so it is not encoded in the same way twice.
	}
	digest := sha256.New()
	input.General = withoutMaps(*input.General, digest)
	if gob.NewEncoder(digest).Encode(input) != nil {
		return ""
	}
	return filepath.Join(dir, "weft", "plans", fmt.Sprintf("%x", digest.Sum(nil)[:16]))
}

// withoutMaps returns a copy of a plan without its maps, which gob would write in a random order. It prints them to w.
func withoutMaps(p plan.Plan, w hash.Hash) *plan.Plan {
	withoutControls := func(feed *plan.Feed) *plan.Feed {
		if feed == nil {
			return nil
		}
		copied := *feed
		fmt.Fprintf(w, "%#v", copied.Controls)
		copied.Controls = nil
		return &copied
	}
	fmt.Fprintf(w, "%#v", p.Idle)
	p.Idle = nil
	p.Nodes = slices.Clone(p.Nodes)
	for i := range p.Nodes {
		p.Nodes[i].Text = withoutControls(p.Nodes[i].Text)
	}
	p.Textures = slices.Clone(p.Textures)
	for i := range p.Textures {
		p.Textures[i].Feed = withoutControls(p.Textures[i].Feed)
	}
	return &p
}

// compile makes the plan for the present options. A tuned plan comes from the cache if an earlier run has made it. Its
// programs then have no IR, as in the engine's process.
func (p *Planning) compile() (*plan.Plan, diag.List) {
	opts := p.opts.Options
	// Pins may change in every frame, and their plans would crowd out all others.
	if opts.Tune == nil || opts.NoOptimize || opts.Pins != nil {
		return Compile(&p.planner, p.doc, p.cat, p.source, opts)
	}
	opts.Tune = nil
	general, findings := Compile(&p.planner, p.doc, p.cat, p.source, opts)
	file := cacheFile(tuningInput{cachedir.BuildID(), general, p.opts.Tune, opts.Traits})
	if tuned, ok := cachedir.Load[plan.Plan](file); ok {
		tuned.Linking = general.Linking
		return &tuned, findings
	}
	tuned, tunedFindings := Compile(&p.planner, p.doc, p.cat, p.source, p.opts.Options)
	if file != "" && tuned != nil && tuned.Tuned && !findings.HasErrors() && len(tunedFindings) == len(findings) {
		cachedir.Save(file, *tuned, planCacheLimits)
	}
	return tuned, tunedFindings
}
