package shaders

import (
	"iter"
	"slices"

	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/lower"
)

// Options are what a definition adds to a source to make a program of it.
type Options struct {
	Defines    []Define
	Layout     []Packed // the definition's uniformLayout, if it has one
	EntryPoint string   // picks among several fragment or compute entry points; "" takes the first
	// VertexEntryPoint picks among several vertex entry points, and makes the program a draw.
	VertexEntryPoint string
	DepthOnly        bool // the draw runs none of the source's fragment entry points

	Buffers       []string // uniform variables that have buffers of their own, and stay out of the Block
	VertexBuffers bool     // the vertex stage may take attributes

	// Jitter makes a draw sample each pixel off its centre, by JitterUniform.
	Jitter bool
	// InvertAlpha makes a draw give one minus its alpha to the first target.
	InvertAlpha bool
	// Premultiply makes a draw clamp its first colour to the range from 0 to 1, and multiply it by its alpha.
	Premultiply bool
}

// Equal reports whether both options make the same program of a source.
func (o Options) Equal(p Options) bool {
	return o.EntryPoint == p.EntryPoint && o.VertexBuffers == p.VertexBuffers &&
		o.VertexEntryPoint == p.VertexEntryPoint && o.DepthOnly == p.DepthOnly &&
		o.Jitter == p.Jitter && o.InvertAlpha == p.InvertAlpha && o.Premultiply == p.Premultiply &&
		slices.Equal(o.Defines, p.Defines) && slices.Equal(o.Layout, p.Layout) && slices.Equal(o.Buffers, p.Buffers)
}

// clone returns options that share no memory with o.
func (o Options) clone() Options {
	o.Defines = slices.Clone(o.Defines)
	o.Layout = slices.Clone(o.Layout)
	o.Buffers = slices.Clone(o.Buffers)
	return o
}

// Define is a module-scope constant.
type Define struct {
	Name  string
	Type  Scalar
	Value float64 // 0 or 1 for a Bool
	// Variable makes it a float uniform of that name, converted to its type, for a host that builds the value in later.
	// The shader then does not build if it needs the define as a constant.
	Variable bool
}

// Packed puts a value, as floats, into part of one vec4 of a uniform struct.
type Packed struct {
	Name        string
	Slot        int // counts 16-byte steps from the start of the struct
	First, Size int // the first component (x is 0) and how many follow from it
}

// Scalar is the type of one component.
type Scalar uint8

// The scalar types.
const (
	F32 Scalar = iota
	I32
	U32
	Bool
)

// Program is WGSL that the bundled compiler accepts, with all that is needed to bind and run it.
// It is never modified once built. Its exported fields are plain data, which can be sent to another process.
type Program struct {
	Code string
	Map  SourceMap // from Code back to the author's files

	// Entry points in Code. Either Compute is set, or both Vertex and Fragment are.
	Vertex, Fragment, Compute string
	// FullScreen is set when Vertex is Weft's own triangle, which covers the whole target.
	FullScreen bool
	// Discards is set when the fragment stage may leave a pixel unwritten.
	Discards bool
	// Targets is the number of colour locations that the fragment stage writes.
	Targets int
	// Workgroup is the compute stage's workgroup size.
	Workgroup [3]int
	// Attributes are the vertex stage's inputs, in the order of their locations.
	Attributes []Attribute

	Uniforms  Block
	Resources []Resource // those that the entry points reach, in binding order; all are in group 0
	// Tables holds the bytes of the constant arrays that Code indexes at run time. Unless it is empty, it must be bound
	// as a uniform buffer, at binding 0 of TableGroup.
	Tables string

	shader *ir.Shader
}

// TableGroup is the bind group of a program's Tables.
const TableGroup = lower.TableGroup

// Block is the program's only uniform binding: all of the author's, merged.
type Block struct {
	Binding int
	Size    int     // in bytes, a multiple of 16; 0 when the program reads no uniform
	Fields  []Field // those that the program reads
}

// Field is a named value's place in a Block: Columns runs of Rows components, Stride bytes apart.
// A scalar is 1x1, a vec3 is 3 rows, a mat3x3 has 3 columns, and an array one column an element.
type Field struct {
	Name          string
	Offset        int // in bytes
	Type          Scalar
	Rows, Columns int
	Stride        int
	Matrix        bool // a matrix that nothing supplies is the identity, not zero
}

// Words yields the index, among the four-byte words of the block, of each component of the field.
func (f Field) Words() iter.Seq[int] {
	return func(yield func(int) bool) {
		for column := range f.Columns {
			for row := range f.Rows {
				if !yield((f.Offset+column*f.Stride)/4 + row) {
					return
				}
			}
		}
	}
}

// Overlaps reports whether any component of the field is in a set of the block's words.
func (f Field) Overlaps(words []bool) bool {
	for word := range f.Words() {
		if words[word] {
			return true
		}
	}
	return false
}

// ResourceKind says what is bound to a Resource.
type ResourceKind uint8

// The kinds of resource.
const (
	Texture ResourceKind = iota
	Sampler
	StorageBuffer
	StorageTexture
)

// Stages is a set of shader stages.
type Stages uint8

// The shader stages.
const (
	VertexStage Stages = 1 << iota
	FragmentStage
	ComputeStage
)

// Resource is a binding other than the uniform block.
type Resource struct {
	Name    string
	Binding int
	Kind    ResourceKind
	Stages  Stages // the stages that reach it
	Volume  bool   // a 3D texture
	Sampled bool   // a Texture that is read through a sampler, and not only by textureLoad
	Format  string // a StorageTexture's texel format
	Writes  bool   // a StorageBuffer declared read_write; always set for a StorageTexture
	Uniform bool   // a StorageBuffer that is declared var<uniform>: one of Options.Buffers
	Size    int    // the fewest bytes that a StorageBuffer needs

	TextureType
	Compares bool // a Sampler that is a sampler_comparison
}
