package effects

import (
	"strconv"
	"strings"
)

// LayersID is the effect that lays any number of pictures over its input. It has no Params. Instead each layer has
// its own parameters, whose names end in the layer's number. Layer 1 is the lowest.
const LayersID ID = "mixer.layers"

// MaxLayers is the most layers that one node may have.
const MaxLayers = 150

// LayerField is one of the parameters that every layer has.
type LayerField string

// The fields of a layer.
const (
	LayerPicture     LayerField = "layer"
	LayerVisible     LayerField = "visible"
	LayerMode        LayerField = "mode"
	LayerOpacity     LayerField = "opacity"
	LayerMask        LayerField = "mask"
	LayerMaskChannel LayerField = "maskChannel"
	LayerMaskInvert  LayerField = "maskInvert"
	LayerMoveX       LayerField = "moveX"
	LayerMoveY       LayerField = "moveY"
	LayerZoom        LayerField = "zoom"
	LayerAngle       LayerField = "angle"
	LayerStretch     LayerField = "stretch"
)

// Of returns the name of the field's parameter for a layer, such as "opacity2".
func (f LayerField) Of(layer int) string { return string(f) + strconv.Itoa(layer) }

// LayerOf returns the number of the layer that a parameter's name ends in, or 0 if that is not the number of a layer.
func LayerOf(name string) int {
	digits := name[len(strings.TrimRight(name, "0123456789")):]
	if layer, err := strconv.Atoi(digits); err == nil && layer <= MaxLayers && digits[0] != '0' {
		return layer
	}
	return 0
}

var layerParams = numberedParams{build: newLayerParams}

// LayerParams lists the parameters of one layer, from 1 to MaxLayers. The caller must not modify them.
func LayerParams(layer int) []Param { return layerParams.of(layer) }

func newLayerParams(layer int) []Param {
	const unit = ", in percent of the shorter side"
	number := strconv.Itoa(layer)
	mask := LayerMask.Of(layer)
	params := []Param{
		surfaceParam(LayerPicture.Of(layer), "Layer "+number, "The layer's picture"),
		checkboxParam(LayerVisible.Of(layer), "Visible", "Shows the layer", true),
		choiceParam(LayerMode.Of(layer), "Mode", "How the layer's colours combine with those below",
			"normal", "darken", "multiply", "colorBurn", "lighten", "screen", "colorDodge", "add", "overlay",
			"softLight", "hardLight", "difference", "exclusion", "hue", "saturation", "color", "luminosity"),
		fractionParam(LayerOpacity.Of(layer), "Opacity", "0 hides the layer"),
		surfaceParam(mask, "Mask "+number, "A picture that says where the layer shows, and that moves with it"),
		channelParam(LayerMaskChannel.Of(layer), mask),
		invertParam(LayerMaskInvert.Of(layer), mask),
		sliderParam(LayerMoveX.Of(layer), "Move X", "How far the layer moves right"+unit, 0, -200, 200),
		sliderParam(LayerMoveY.Of(layer), "Move Y", "How far the layer moves up"+unit, 0, -200, 200),
		sliderParam(LayerZoom.Of(layer), "Zoom", "Magnifies the layer", 1, 0.1, 10),
		sliderParam(LayerAngle.Of(layer), "Angle", "Turns the layer anticlockwise, in degrees", 0, -180, 180),
		sliderParam(LayerStretch.Of(layer), "Stretch", "Multiplies the layer's width alone", 1, 0.1, 10),
	}
	for i := range params {
		params[i].UI.Category = "layer " + number
	}
	return params
}

func layerParam(name string) (*Param, bool) {
	if layer := LayerOf(name); layer > 0 {
		return paramNamed(LayerParams(layer), name)
	}
	return nil, false
}
