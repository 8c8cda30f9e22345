package effects

import (
	"strconv"
	"strings"
)

// Input returns the entry of Inputs that a shader's texture of that name reads: the one with that
// key; or inputTex for tex0 and inputColor; or the Nth for texN.
func (p *Pass) Input(texture string) (*Binding, bool) {
	keyed := func(key string) (*Binding, bool) {
		return find(p.Inputs, func(b *Binding) bool { return b.Key == key })
	}
	if b, ok := keyed(texture); ok {
		return b, true
	}
	if b, ok := keyed(InputTex); ok && (texture == "tex0" || texture == "inputColor") {
		return b, true
	}
	if digits, ok := strings.CutPrefix(texture, "tex"); ok {
		if i, err := strconv.Atoi(digits); err == nil && i < len(p.Inputs) {
			return &p.Inputs[i], true
		}
	}
	return nil, false
}
