package effects

// linked holds the effects that are compiled into this program.
var linked []*Definition

// Link puts an effect that is written in Go into every catalog made from now on. A library's effect of
// the same ID replaces it. Package pass calls it while the program starts, before there is a second goroutine.
func Link(def *Definition) { linked = append(linked, def) }
