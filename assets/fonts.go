// Package assets holds what is embedded in Weft: fonts, icons and example projects.
package assets

import (
	"eliasnaur.com/font/roboto/robotomedium"
	"eliasnaur.com/font/roboto/robotoregular"
	"golang.org/x/image/font/gofont/gomono"
)

// The interface's typefaces, as TrueType files: Roboto (Apache 2.0) and Go Mono (BSD).
var (
	RegularFont = robotoregular.TTF
	MediumFont  = robotomedium.TTF
	MonoFont    = gomono.TTF
)
