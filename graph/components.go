package graph

import (
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
)

// ComponentName returns the name, such as "tint[0]", under which a node holds the driver of one number
// of a vector, a colour or a matrix.
func ComponentName(param string, i int) string { return param + "[" + strconv.Itoa(i) + "]" }

// SplitComponent undoes ComponentName. For any other name it returns that name and -1.
func SplitComponent(name string) (param string, i int) {
	param, index, _ := strings.Cut(name, "[")
	if i, err := strconv.Atoi(strings.TrimSuffix(index, "]")); err == nil && i >= 0 && ComponentName(param, i) == name {
		return param, i
	}
	return name, -1
}

// Component describes one number of p as a parameter of its own, which a driver can move.
func Component(p *effects.Param, i int) *effects.Param {
	part := func(v effects.Value) effects.Value {
		if i < len(v.Vec) {
			return effects.Number(v.Vec[i])
		}
		return v
	}
	c := &effects.Param{
		Name: ComponentName(p.Name, i), Type: effects.TypeFloat, Define: p.Define,
		Default: part(p.Default), Min: part(p.Min), Max: part(p.Max), Step: part(p.Step),
		UI: effects.UI{Label: p.UI.Label + " " + ComponentLabel(p, i), Control: effects.SliderControl, EnabledBy: p.UI.EnabledBy},
	}
	if p.Type == effects.TypeColor {
		c.Min, c.Max = effects.Number(0), effects.Number(1)
	}
	return c
}

// ComponentLabel names one number of p to the user.
func ComponentLabel(p *effects.Param, i int) string {
	switch {
	case len(p.Default.Vec) > 4:
		return "row " + strconv.Itoa(i%3+1) + ", column " + strconv.Itoa(i/3+1)
	case p.Type == effects.TypeColor || p.UI.Control == effects.ColorControl:
		return [...]string{"red", "green", "blue", "opacity"}[i]
	}
	return "xyzw"[i : i+1]
}

// Driven returns the parameter, or the Component, that a driver of that name moves.
func Driven(def *effects.Definition, name string) (*effects.Param, bool) {
	param, i := SplitComponent(name)
	p, ok := def.Param(param)
	switch {
	case !ok || i >= len(p.Default.Vec):
		return nil, false
	case i >= 0:
		return Component(p, i), true
	}
	return p, true
}

// ComponentDrivers returns the drivers of a parameter's numbers, of which it has count; nil if none is driven.
func (n *Node) ComponentDrivers(param string, count int) (drivers []Driver) {
	for name, d := range n.Drivers {
		if of, i := SplitComponent(name); of == param && i >= 0 && i < count {
			if drivers == nil {
				drivers = make([]Driver, count)
			}
			drivers[i] = d
		}
	}
	return drivers
}
