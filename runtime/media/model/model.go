// Package model holds a 3D model as plain data, and works out its pose at a time. It reads glTF 2, GLB, OBJ, STL and
// PLY files, and extrudes outlines. docs/guide/models.md says what is read of each format.
//
// Every model follows the conventions of glTF. Space is right-handed with y up, front faces run anticlockwise, the
// origin of texture coordinates is the top left of a picture, and colours are linear with straight alpha.
// All the indices in a model that this package returns are in range, and all its numbers are finite.
package model

// None stands for a missing index.
const None = -1

// Model is a tree of nodes that place meshes. It must not be changed once it is shared.
type Model struct {
	Nodes      []Node // a parent comes before its children
	Meshes     []Mesh
	Materials  []Material
	Images     []Image
	Skins      []Skin
	Animations []Animation

	// Warnings are faults that do not stop the model from being shown, such as a missing texture.
	Warnings []string
}

// Node is a place in the model's tree, which may show a mesh.
type Node struct {
	Name   string
	Parent int // or None
	Mesh   int // or None
	Skin   int // or None

	// Matrix places the node in its parent, unless an animation moves it. Then Transform gives the parts that the
	// animation does not set.
	Matrix    Matrix
	Transform Transform
	Weights   []float32 // one for each morph target of its mesh
}

// Mesh is the geometry that a node shows.
type Mesh struct{ Primitives []Primitive }

// Topology says what the indices of a primitive form.
type Topology uint8

// The topologies.
const (
	Triangles Topology = iota
	Lines
	Points
)

// Primitive is a list of triangles, lines or points with one material. It has at least one, and they use all its
// vertices. Each of its lists of attributes has one entry for each vertex, or is nil. Positions and Normals are never
// nil.
type Primitive struct {
	Topology Topology
	Indices  []uint32 // three for each triangle, two for each line, and one for each point
	Material int

	Positions []Vec3
	Normals   []Vec3    // of length 1; those of lines and points may be zero
	UVs       [2][]Vec2 // two sets of texture coordinates
	Colours   []Vec4    // which multiply the material's base colour
	Joints    [][4]uint16
	Weights   []Vec4 // of the joints; they add up to 1

	Targets []MorphTarget
}

// MorphTarget holds what is added to the attributes of a primitive at a weight of 1. Either list may be nil.
type MorphTarget struct{ Positions, Normals []Vec3 }

// Skin lists the nodes that bend a mesh. A primitive's Joints are indices into it.
type Skin struct {
	Joints      []int
	InverseBind []Matrix // for each joint, from the mesh's space to the joint's
}

// AlphaMode says what the alpha of a material's base colour means.
type AlphaMode uint8

// The alpha modes.
const (
	Opaque AlphaMode = iota // alpha is ignored
	Mask                    // the surface is absent where alpha is below AlphaCutoff
	Blend                   // the surface is laid over what is behind it
)

// Material is a metallic-roughness material. Each texture multiplies the factor of the same name.
type Material struct {
	Name        string
	BaseColour  Vec4
	Metallic    float32
	Roughness   float32
	Emissive    Vec3 // which may pass 1
	NormalScale float32
	AlphaMode   AlphaMode
	AlphaCutoff float32
	Unlit       bool // it shows its base colour, whatever the light

	BaseColourTexture        *Texture // in sRGB
	MetallicRoughnessTexture *Texture // with roughness in green and metalness in blue
	NormalTexture            *Texture // in tangent space, with green pointing up the picture
	OcclusionTexture         *Texture // in red
	EmissiveTexture          *Texture // in sRGB
}

// DefaultMaterial is the material of a surface whose file gives it none: matt and light grey.
func DefaultMaterial() Material {
	return Material{BaseColour: Vec4{0.6, 0.6, 0.6, 1}, Roughness: 0.5, NormalScale: 1, AlphaCutoff: 0.5}
}

// Wrap says how a texture goes on past its edges.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Texture is one use of an image by a material.
type Texture struct {
	Image int
	UVSet int     // 0 or 1
	Wrap  [2]Wrap // across and down
	// Transform holds the two rows of the matrix that turns (u, v, 1) into the place in the image.
	Transform [2]Vec3
}

// untransformed is the Transform of a texture that takes the coordinates as they are.
var untransformed = [2]Vec3{{1, 0, 0}, {0, 1, 0}}

// Image is a picture that is not yet decoded. It is either a file or a part of the model's own file.
type Image struct {
	Path string // "" if it is embedded
	Data []byte // the contents of an embedded picture file
}
