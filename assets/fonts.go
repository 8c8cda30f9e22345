// Package assets holds what is embedded in Weft: fonts, icons and example projects.
package assets

import (
	"eliasnaur.com/font/roboto/robotoblack"
	"eliasnaur.com/font/roboto/robotoblackitalic"
	"eliasnaur.com/font/roboto/robotobold"
	"eliasnaur.com/font/roboto/robotobolditalic"
	"eliasnaur.com/font/roboto/robotoitalic"
	"eliasnaur.com/font/roboto/robotolight"
	"eliasnaur.com/font/roboto/robotolightitalic"
	"eliasnaur.com/font/roboto/robotomedium"
	"eliasnaur.com/font/roboto/robotomediumitalic"
	"eliasnaur.com/font/roboto/robotoregular"
	"eliasnaur.com/font/roboto/robotothin"
	"eliasnaur.com/font/roboto/robotothinitalic"
	"golang.org/x/image/font/gofont/gomono"
)

// The interface's typefaces, as TrueType files: Roboto (Apache 2.0) and Go Mono (BSD).
var (
	RegularFont = robotoregular.TTF
	MediumFont  = robotomedium.TTF
	MonoFont    = gomono.TTF
)

// OtherRobotoFonts are the remaining weights and the italics of Roboto, for text in a picture.
var OtherRobotoFonts = [][]byte{
	robotothin.TTF, robotolight.TTF, robotobold.TTF, robotoblack.TTF,
	robotothinitalic.TTF, robotolightitalic.TTF, robotoitalic.TTF, robotomediumitalic.TTF,
	robotobolditalic.TTF, robotoblackitalic.TTF,
}
