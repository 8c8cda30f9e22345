package app

import (
	"os"
	"runtime"
	"runtime/debug"
)

// startingGCPercent lets the heap grow to 64 MiB before the first collection, in place of Go's 4 MiB.
const startingGCPercent = 1600

// delayFirstCollection saves the garbage collections of a program's start. Most of what it allocates then is still in
// use, so they would free little, and a short command ends without any. Later collections keep the usual pace.
func delayFirstCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(startingGCPercent)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
