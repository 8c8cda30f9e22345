package gpu

// Revision stands for the contents of a texture. Two textures of one device that have the same description and the same
// Revision have the same contents, once what has been recorded has run. An empty texture has the Revision 0.
type Revision uint64

// Revision returns the revision of the texture's contents.
func (t *Texture) Revision() Revision { return t.revision }

// revise must be called by everything that writes to a texture. It does nothing to a nil one.
func (t *Texture) revise() {
	if t != nil {
		t.owner.lastRevision++
		t.revision = t.owner.lastRevision
	}
}

// reviseStored revises the textures to which a shader may store through these bindings.
func (b *Bindings) reviseStored() {
	for _, t := range b.stored {
		t.revise()
	}
}

// reviseAttachments revises the textures that a draw may write.
func (d *Draw) reviseAttachments() {
	for i := range d.Targets {
		d.Targets[i].Texture.revise()
		d.Targets[i].Samples.revise()
	}
	d.Depth.Texture.revise()
	if d.Bindings != nil {
		d.Bindings.reviseStored()
	}
}
