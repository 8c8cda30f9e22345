package effects

// ObjectSource says where the objects that an effect adds come from.
type ObjectSource string

// The sources of objects. docs/authors/object-sources.md lists the attributes that each of them gives.
const (
	// EmptyObject is one object, which has only the attributes that the effect sets.
	EmptyObject ObjectSource = "object"
	// ModelObjects are the meshes of the effect's model file.
	ModelObjects ObjectSource = "model"
	// TextObject is the effect's text, and PathObject its path, as a mesh that is ready to be given a depth.
	TextObject ObjectSource = "text"
	PathObject ObjectSource = "path"
)

// ObjectSources lists the sources that a definition can name.
func ObjectSources() []string {
	return []string{string(EmptyObject), string(ModelObjects), string(TextObject), string(PathObject)}
}

// The uniforms through which an effect steers the source of its objects.
const (
	ModelZUp       = "modelZUp"       // the model's z axis points up
	ModelAnimation = "modelAnimation" // the name or the number of the animation that plays; "" for the first
	ExtrudeSlices  = "extrudeSlices"  // how many times a solid is cut in each unit of its width and its height
	ExtrudeWidth   = "extrudeWidth"   // of the line along a path's open shapes, in the path's units
	ExtrudeOutline = "extrudeOutline" // its closed shapes become such lines too
)

var sourceUniforms = []string{ModelZUp, ModelAnimation, ExtrudeSlices, ExtrudeWidth, ExtrudeOutline}

// Adds reports whether the effect adds objects from that source.
func (d *Definition) Adds(source ObjectSource) bool {
	return d.Objects != nil && d.Objects.Adds == source
}

// SourceParam returns the parameter that holds the model or the path whose objects the effect adds.
func (d *Definition) SourceParam() (*Param, bool) {
	return find(d.Params, func(p *Param) bool {
		return d.Adds(ModelObjects) && p.File.Takes(ModelMedia) || d.Adds(PathObject) && p.Type == TypePath
	})
}
