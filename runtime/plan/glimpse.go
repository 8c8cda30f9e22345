package plan

import "github.com/weft/weft/effects"

// glimpseSide is the longer side of the picture that a tuned plan offers of a node that is watched but not shown.
const glimpseSide = 256

// glimpse adds a pass that makes a small copy of a node's picture, and reports its tap. Unlike a tap on the
// picture itself this does not stop fusing: the node is fused into the copy too, and worked out for just its few pixels.
func (c *compiler) glimpse(n *node) {
	picture := n.out.signals[effects.Picture]
	if !c.glimpsed[n.ID] || picture == noTexture || c.chief(n) != effects.Picture {
		return
	}
	desc := c.surfaceDesc(effects.Picture)
	if side := max(desc.Width, desc.Height); side > glimpseSide {
		desc.Width, desc.Height = max(desc.Width*glimpseSide/side, 1), max(desc.Height*glimpseSide/side, 1)
	}
	small := c.newTexture(Texture{TextureDesc: desc, Key: TextureKey(n.ID, "glimpse")})
	pass := c.utility(n, "glimpse", CopyProgram(), []Binding{{Texture: picture}, {}}, Target{Texture: small})
	pass.Glimpse = true
	c.plan.Passes = append(c.plan.Passes, pass)
	n.glimpse = Tap{Node: n.ID, Chief: true, Texture: small, At: len(c.plan.Passes)}
}
