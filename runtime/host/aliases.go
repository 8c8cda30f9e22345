package host

// Reel is the earlier form of SharedFrames.
type Reel struct{ *SharedFrames }

// ReelSetup is the earlier name of SharedFramesOptions.
type ReelSetup = SharedFramesOptions

// NewReel is the earlier name of ShareFrames.
func (p *Process) NewReel(opts ReelSetup) (*Reel, error) {
	f, err := p.ShareFrames(opts)
	return &Reel{f}, err
}

// Advance is SharedFrames.Advance without the warnings.
func (r *Reel) Advance(a Advance) error {
	_, err := r.SharedFrames.Advance(a)
	return err
}
