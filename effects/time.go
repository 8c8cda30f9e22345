package effects

import "slices"

// The uniforms through which an effect sets the clock of everything that is wired into it. That clock shows
// BranchTime plus the integral of BranchSpeed since BranchDelay, in seconds.
const (
	BranchSpeed = "branchSpeed" // 1 is the pace of the effect's own clock
	BranchDelay = "branchDelay"
	BranchTime  = "branchTime"
	// BranchHold is one of the ways to hold the clock, which is done first.
	BranchHold   = "branchHold"
	BranchHoldAt = "branchHoldAt" // in seconds
	BranchStep   = "branchStep"   // in frames
)

// The values of BranchHold.
const (
	HoldAlways  = iota // The clock always shows BranchHoldAt.
	HoldAfter          // It stops when it reaches that time.
	HoldBefore         // It shows that time until that comes.
	HoldInSteps        // It moves once in every BranchStep frames, counted from that time.
)

// The uniforms through which an effect says which earlier frames of its main input it reads. A change to either takes
// a new plan.
const (
	HistoryStep  = "historyStep"  // the frames from each of the PastInputs to the next
	HistoryCount = "historyCount" // how many of them are used; the rest are blank
)

// MaxHistory is the most frames that an effect can look back.
const MaxHistory = 600

// PastInputs are the names by which a pass reads earlier frames of the main input, with the most recent first.
var PastInputs = []string{
	"pastTex1", "pastTex2", "pastTex3", "pastTex4", "pastTex5", "pastTex6", "pastTex7", "pastTex8",
}

var (
	branchUniforms = []string{BranchSpeed, BranchDelay, BranchTime, BranchStep, BranchHold, BranchHoldAt}
	timeUniforms   = slices.Concat([]string{HistoryStep, HistoryCount}, branchUniforms, switchUniforms)
)

// Retimes reports whether the effect sets the clock of the nodes that are wired into it.
func (d *Definition) Retimes() bool {
	return slices.ContainsFunc(d.Params, func(p Param) bool { return slices.Contains(branchUniforms, p.Uniform) })
}

// IsSpeed reports whether the parameter is a rate that Weft integrates over time.
func (p *Param) IsSpeed() bool {
	return p.RateOf != "" || p.Uniform == ClipSpeed || p.Uniform == BranchSpeed
}
