package player

import (
	"testing"

	"github.com/weft/weft/runtime/live"
)

// This file serves the tests outside the package, which can also import package control.

// SimRequest asks for the picture of a program that uses the effects of a sim.
func SimRequest(t *testing.T, program string) Request {
	return smallRequest(t, loadSimCatalog(t), program)
}

// NewWithFakeEngine is NewWith for a player that draws nothing. In a synctest bubble, its clock is simulated.
func NewWithFakeEngine(devices live.Drivers, changed func()) *Player {
	engine := newFakeEngine()
	return newPlayer(systemClock{}, engine.start, devices, func() {
		engine.takeCalls()
		engine.takeFrames()
		changed()
	})
}
