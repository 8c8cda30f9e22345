package project

import (
	"image"
	"maps"
	"path/filepath"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/runtime/media"
)

// This file gives pictures to the ports of a shader that was opened as a file.

// The effects that read a file for a port. The first two stretch it over the frame.
const (
	imageEffect effects.ID = "synth.image"
	videoEffect effects.ID = "synth.video"
	// exactEffect hands on a picture as it is stored. A picture that is drawn is rounded to half floats, and shaders
	// that were written for bytes can magnify that error until it shows.
	exactEffect effects.ID = "io.picture"
)

const fileParam = "file"

func init() {
	effects.Link(&effects.Definition{
		ID:             exactEffect,
		Name:           "Picture",
		Description:    "Hands on a picture file unchanged, in its own size and precision",
		Tags:           []string{"image"},
		Builtin:        true,
		Hidden:         true,
		DefaultProgram: "search io\n\npicture(file: \"weft:green-screen.jpg\")\n  .write(o0)",
		OutputTex:      fileParam,
		Params: []effects.Param{{
			Name: fileParam, Uniform: fileParam, Type: effects.TypeFile, Default: effects.File(""),
			File: effects.FileUse{Accept: []effects.Media{effects.PictureMedia}, Fills: fileParam},
			UI:   effects.UI{Label: "File", Control: effects.FileControl, Category: effects.GeneralCategory},
		}},
	})
}

// PictureSize returns the size of a picture or a video, and reports whether the file can be read.
func PictureSize(path string) (size image.Point, ok bool) {
	source, err := media.Probe(media.Request{Path: path, Accept: effects.PictureMedia})
	return image.Pt(source.Width, source.Height), err == nil
}

// WirePicture returns a document in which a port of a node reads a picture or a video that covers the frame.
func WirePicture(
	doc *graph.Document, cat *effects.Catalog, node graph.NodeID, port, path string,
) (*graph.Document, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	effect := imageEffect
	source, _ := media.Probe(media.Request{Path: path, Accept: effects.PictureMedia}) // Planning reports any fault.
	if source.Moves() {
		effect = videoEffect
	} else if source.Width == doc.Width && source.Height == doc.Height {
		effect = exactEffect
	}
	reader := &graph.Node{ID: doc.FreshID(effect), Effect: effect, Span: doc.Nodes[node].Span}
	reader.Values = map[string]effects.Value{fileParam: effects.File(path)}
	if stretch, ok := choiceOf(cat, effect, "fit", "stretch"); ok {
		reader.Values["fit"] = stretch
	}
	wired := *doc.Nodes[node]
	wired.Inputs = maps.Clone(wired.Inputs)
	nilmap.Put(&wired.Inputs, port, graph.Wire{From: reader.ID})
	next := *doc
	next.Nodes = maps.Clone(doc.Nodes)
	next.Nodes[reader.ID] = reader
	next.Nodes[node] = &wired
	return &next, nil
}

// choiceOf returns the value of a choice of an effect's parameter, if there is one of that name.
func choiceOf(cat *effects.Catalog, effect effects.ID, param, name string) (effects.Value, bool) {
	if def, ok := cat.Lookup(effect); ok {
		if p, ok := def.Param(param); ok {
			for _, choice := range p.Choices {
				if choice.Name == name {
					return choice.Value, true
				}
			}
		}
	}
	return effects.Value{}, false
}
