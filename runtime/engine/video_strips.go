package engine

import (
	_ "embed" // for go:embed
	"image"
	"math/bits"
	"strconv"
	"sync"
	"unsafe"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/media/coded"
	"github.com/weft/weft/runtime/media/colour"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

var (
	//go:embed wgsl/strips.wgsl
	stripsSource string
	//go:embed wgsl/strips_hdr.wgsl
	stripsHDRSource string
	//go:embed wgsl/shrink.wgsl
	shrinkSource string
)

var shrinkProgram = sync.OnceValue(func() *shaders.Program { return plan.BuildUtility("shrink", shrinkSource) })

const (
	// stripInvocations is the size of a workgroup.
	stripInvocations = 8
	// stripLevels is how many mip levels the shader can make.
	stripLevels = 3
	// stripTileHeight is the height in pixels of the tiles in which frames are compared.
	stripTileHeight = 16
	stripFormat     = "rgba32uint"
	// maxLevelBytes is the most of one buffer that Mesa's CPU driver lets a shader see.
	maxLevelBytes = 128 << 20
)

// stripConverter converts 4:2:0 video on the CPU driver. That driver compiles shaders to vector instructions, so a
// shader that is shaped for it is several times as fast as package convert.
//
// Only the tiles that differ from the frame before are converted. The others stay in the buffers of the levels.
type stripConverter struct {
	job     stripJob
	program *shaders.Program
	changes coded.ChangeFinder

	staging gpu.StagingRing
	strips  *gpu.Texture
	runs    *gpu.Buffer
	levels  [stripLevels]*gpu.Buffer
}

// stripJob is all that the shader depends on.
type stripJob struct {
	layout coded.Layout
	format string
	levels plan.LevelRange
}

// stripRun is the work of one workgroup: a column, from one row of chroma to another.
type stripRun struct{ column, top, end, _ int32 }

// takesStrips reports whether a stripConverter can fill a texture with frames of a layout. It does not depend on which
// levels are wanted, so that a level always has the same bits. Direct3D restricts where in a buffer a copy may start.
func (e *Engine) takesStrips(layout coded.Layout, to *gpu.Texture) bool {
	job := stripJob{layout: layout, format: to.Format}
	return e.device.CanCompute && e.device.Adapter.Backend == "Vulkan" && layout.FitsStrips() &&
		job.columns()*job.columnBytes(0) <= maxLevelBytes
}

// fill puts a frame in some mip levels of a texture.
func (c *stripConverter) fill(e *Engine, to *gpu.Texture, levels plan.LevelRange, frame *media.ClipFrame) (err error) {
	defer func() {
		if err != nil {
			c.release(e) // The buffers may lack what has changed.
		}
	}()
	// The shader makes only the levels in which each texel is the mean of whole pixels. Draws make the others.
	deepest := min(bits.TrailingZeros(uint(to.Width|to.Height)), stripLevels-1)
	made := plan.LevelRange{First: min(levels.First, deepest), Last: min(levels.Last, deepest)}
	if err := c.prepare(e, stripJob{frame.Layout, to.Format, made}); err != nil {
		return err
	}
	return e.recordAndSubmit(func() error {
		if err := c.recordChanges(e, frame.Texels); err != nil {
			return err
		}
		for level := made.First; level <= made.Last; level++ {
			if err := c.recordCopies(e, to, level); err != nil {
				return err
			}
		}
		for level := made.Last; level < levels.Last; level++ {
			shrink := utilityDraw{program: shrinkProgram(), resources: []gpu.Resource{{Texture: to, Level: level}}}
			if err := e.drawUtility(shrink, to, level+1); err != nil {
				return err
			}
		}
		return nil
	})
}

// prepare makes the program, the texture and the buffers for a job, unless it is the present one.
func (c *stripConverter) prepare(e *Engine, job stripJob) (err error) {
	if job == c.job {
		return nil
	}
	c.releaseBuffers()
	c.job = job
	c.program = plan.BuildUtility("strips", stripsSource+stripsHDRSource, job.defines()...)
	c.changes.Reset(image.Pt(job.columnWidth(), stripTileHeight))
	for level := job.levels.First; level <= job.levels.Last; level++ {
		c.levels[level], err = e.device.NewStorageBuffer(job.columns() * job.columnBytes(level))
		if err != nil {
			return err
		}
	}
	tiles := job.columns() * coded.WholeSteps(job.layout.Size.Y, stripTileHeight)
	c.runs, err = e.device.NewStorageBuffer(tiles * int(unsafe.Sizeof(stripRun{})))
	if err != nil {
		return err
	}
	cells := job.layout.Strips()
	return e.ensureTexture(&c.strips, image.Pt(cells.Stride()/plan.TexelBytes(stripFormat), cells.Size.Y), stripFormat)
}

// recordChanges records the work that brings the buffers of the levels up to date with a frame.
func (c *stripConverter) recordChanges(e *Engine, frame []byte) error {
	layout := c.job.layout
	regions := c.changes.Find(frame, layout)
	if len(regions) == 0 {
		return nil
	}
	stride := gpu.AlignedRow(layout.Strips().Stride())
	staged, err := c.staging.Fill(e.device, stride*c.strips.Height, func(memory []byte) {
		for _, region := range regions {
			layout.WriteStrips(memory, stride, frame, coded.StripCells(region))
		}
	})
	if err != nil {
		return err
	}
	cellBytes := layout.Strips().ElementBytes
	cellTexels := cellBytes / plan.TexelBytes(stripFormat)
	for _, region := range regions {
		cells := coded.StripCells(region)
		box := plan.TextureCopy{
			To: [3]int{cells.Min.X * cellTexels, cells.Min.Y}, Size: [3]int{cells.Dx() * cellTexels, cells.Dy(), 1},
			BytesPerRow: stride,
		}
		from := gpu.Resource{Buffer: staged, Start: cells.Min.Y*stride + cells.Min.X*cellBytes}
		if err := e.encoder.CopyTexels(gpu.Resource{Texture: c.strips}, from, &box); err != nil {
			return err
		}
	}
	return c.recordDispatch(e, c.job.runs(regions))
}

func (c *stripConverter) recordDispatch(e *Engine, runs []stripRun) error {
	if err := c.runs.Write(coded.Elements[byte](runs)); err != nil {
		return err
	}
	resources := []gpu.Resource{{Texture: c.strips}, {Buffer: c.runs}}
	for _, level := range c.levels[c.job.levels.First : c.job.levels.Last+1] {
		resources = append(resources, gpu.Resource{Buffer: level})
	}
	desc := gpu.PipelineDesc{Program: c.program, Inputs: gpu.InputsOf(resources)}
	p, err := e.pipelines.get(desc, e.device.NewPipeline)
	if err != nil {
		return err
	}
	bindings, err := p.Bind(resources, nil, 0)
	if err != nil {
		return err
	}
	defer bindings.Release()
	return e.encoder.Dispatch(bindings, [3]int{len(runs), 1, 1})
}

// recordCopies records the copy of each column of a level into the texture.
func (c *stripConverter) recordCopies(e *Engine, to *gpu.Texture, level int) (err error) {
	size, width := to.Extent(level), c.job.columnWidth()>>level
	for column := 0; column < c.job.columns() && err == nil; column++ {
		left := column * width
		box := plan.TextureCopy{
			To: [3]int{left}, Size: [3]int{min(width, size[0]-left), size[1], 1}, BytesPerRow: c.job.rowBytes(level),
		}
		from := gpu.Resource{Buffer: c.levels[level], Start: column * c.job.columnBytes(level)}
		err = e.encoder.CopyTexels(gpu.Resource{Texture: to, Level: level}, from, &box)
	}
	return err
}

func (c *stripConverter) releaseBuffers() {
	for _, b := range append(c.levels[:], c.runs) {
		if b != nil {
			b.Release()
		}
	}
	clear(c.levels[:])
	c.runs = nil
	c.job = stripJob{}
}

func (c *stripConverter) release(e *Engine) {
	c.releaseBuffers()
	c.staging.Release()
	e.releaseTexture(&c.strips)
}

func (j stripJob) isHalf() bool { return j.format == "rgba16float" }

// span returns how many strips an invocation converts. With that many, a column's row of level 1 has the length to
// which a copy aligns its rows, so the rows follow each other without gaps.
func (j stripJob) span() int {
	if j.isHalf() {
		return 1
	}
	return 2
}

// columnWidth returns the pixels across that one workgroup converts.
func (j stripJob) columnWidth() int { return stripInvocations * j.span() * coded.StripWidth }

func (j stripJob) columns() int { return coded.WholeSteps(j.layout.Size.X, j.columnWidth()) }

// rowBytes returns the distance between the rows of a column, in the buffer of a level.
func (j stripJob) rowBytes(level int) int {
	return gpu.AlignedRow(j.columnWidth() >> level * plan.TexelBytes(j.format))
}

func (j stripJob) columnBytes(level int) int { return j.layout.Size.Y >> level * j.rowBytes(level) }

// runs returns the longest runs that cover the regions of a coded.ChangeFinder.
func (j stripJob) runs(regions []image.Rectangle) (runs []stripRun) {
	latest := make([]int, j.columns()) // for each column, 1 more than the index of its last run
	for _, r := range regions {
		top, end := int32(r.Min.Y/2), int32(r.Max.Y/2)
		for column := r.Min.X / j.columnWidth(); column*j.columnWidth() < r.Max.X; column++ {
			if i := latest[column] - 1; i >= 0 && runs[i].end == top {
				runs[i].end = end
				continue
			}
			runs = append(runs, stripRun{column: int32(column), top: top, end: end})
			latest[column] = len(runs)
		}
	}
	return runs
}

// defines returns the constants of the shader. They are not uniforms, because the driver then leaves out the products
// with 0, and its checks for numbers that are not finite.
func (j stripJob) defines() (defines []shaders.Define) {
	add := func(name string, kind shaders.Scalar, value float64) {
		defines = append(defines, shaders.Define{Name: name, Type: kind, Value: value})
	}
	layout := j.layout
	add("ROUNDS", shaders.Bool, effects.Bool(layout.RoundsChroma()).Num)
	add("HALF", shaders.Bool, effects.Bool(j.isHalf()).Num)
	add("BOTTOM_UP", shaders.Bool, effects.Bool(layout.BottomUp).Num)
	add("SPAN", shaders.I32, float64(j.span()))
	add("DEPTH", shaders.U32, float64(layout.Depth))
	add("FIRST", shaders.I32, float64(j.levels.First))
	add("LAST", shaders.I32, float64(j.levels.Last))
	top := int(layout.MaxChroma()) << (coded.WidenedBits - layout.Depth)
	if layout.RoundsChroma() {
		top = 1<<coded.WidenedBits - 1
	}
	add("MAX_WIDENED", shaders.I32, float64(top))
	defines = appendNumbered(defines, "ROWS", shaders.I32, coded.AlongRows.Inner[:])
	defines = appendNumbered(defines, "ROWS_EDGE", shaders.I32, coded.AlongRows.Edge[:])
	defines = appendNumbered(defines, "COLUMNS", shaders.I32, coded.AlongColumns.Inner[:])
	defines = appendNumbered(defines, "COLUMNS_EDGE", shaders.I32, coded.AlongColumns.Edge[:])
	// Luma has the same weight in every channel, and so has black once chroma is measured from grey.
	m, grey := layout.Matrix, float64(int(1)<<layout.Depth/2)
	add("LUMA", shaders.F32, float64(m[0][0]))
	add("BLACK", shaders.F32, float64(m[0][3])+grey*float64(m[0][1]+m[0][2]))
	defines = appendNumbered(defines, "SECOND", shaders.F32, []float32{m[0][1], m[1][1], m[2][1]})
	defines = appendNumbered(defines, "THIRD", shaders.F32, []float32{m[0][2], m[1][2], m[2][2]})
	return append(defines, hdrDefines(layout.Codes)...)
}

// hdrDefines returns the constants of strips_hdr.wgsl.
func hdrDefines(codes colour.Codes) []shaders.Define {
	defines := []shaders.Define{
		{Name: "TRANSFER", Type: shaders.I32, Value: float64(codes.Transfer)},
		{Name: "KNEE", Type: shaders.F32, Value: colour.Knee},
		{Name: "PEAK", Type: shaders.F32, Value: colour.Peak},
		{Name: "BRIGHTEST", Type: shaders.F32, Value: colour.Brightest},
		{Name: "PQ_CENTRE", Type: shaders.F32, Value: colour.PQCentre},
	}
	primaries, curves := codes.Matrix(), colour.HDRPolynomials()
	defines = appendNumbered(defines, "PRIMARIES", shaders.F32, primaries[:])
	defines = appendNumbered(defines, "LUMINANCE", shaders.F32, colour.Luminance[:])
	defines = appendNumbered(defines, "HLG", shaders.F32, curves.HLG[:])
	defines = appendNumbered(defines, "PQ", shaders.F32, curves.PQ[:])
	defines = appendNumbered(defines, "GAIN", shaders.F32, curves.DisplayGain[:])
	return appendNumbered(defines, "TO_SRGB", shaders.F32, curves.ToSRGB[:])
}

// appendNumbered appends a define for each value, with its index after the name.
func appendNumbered[T int32 | float32](
	to []shaders.Define, name string, kind shaders.Scalar, values []T,
) []shaders.Define {
	for i, value := range values {
		to = append(to, shaders.Define{Name: name + "_" + strconv.Itoa(i), Type: kind, Value: float64(value)})
	}
	return to
}
