package sjon

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/sjon/syntax"
	"github.com/weft/weft/internal/diag"
)

// The words for the canvas.
const (
	canvasView   = "context-current-texture"
	canvasFormat = "preferred-canvas-format"
)

// Limits on resources.
const (
	maxBufferSize  = 1 << 30
	maxTextureSide = 16384
	maxPool        = 8
)

// resource is what buffers and textures have in common.
type resource struct {
	name  string
	at    diag.Span
	usage []string
	pool  int
	// rotates is set if anything steps through the pool. Otherwise its members are separate resources that keep still.
	rotates bool
}

type buffer struct {
	resource
	size         int
	contents     string
	shortIndices bool
}

type texture struct {
	resource
	size            [3]int // its width and height are 0 if it is as large as the canvas
	format          string
	dimension       string
	levels, samples int
}

// canvas is the texture that a browser shows.
var canvas = &texture{
	resource: resource{name: "canvas", pool: 1, usage: []string{"render-attachment", "copy-src", "copy-dst"}},
	size:     [3]int{0, 0, 1}, format: canvasFormat, dimension: "2d", levels: 1, samples: 1,
}

// view is a part of a texture.
type view struct {
	effects.View
	texture   *texture
	dimension string // "" if the shader may choose
}

type querySet struct {
	kind  string
	count int
}

func (r *reader) readResource(f *form, usages ...string) resource {
	s := resource{name: f.name(), at: f.Span, usage: f.need("usage").words(usages...), pool: f.get("pool").pool()}
	if s.pool > maxPool {
		f.get("pool").fail(codeLimit, "is %d, and the limit is %d", s.pool, maxPool)
	}
	return s
}

func (s *resource) allows(usage string) bool { return slices.Contains(s.usage, usage) }

// needUsage stops at the value that names a resource, unless the resource has a usage.
func (v field) needUsage(s *resource, usage string) {
	v.rule(s.allows(usage), "names %s, which needs %s in its :usage on line %d", s.name, usage, s.at.Line)
}

// buffer returns the buffer that the value names, or nil if the key is missing. The buffer must have a usage.
func (v field) buffer(usage string) *buffer {
	b := v.form.r.buffers.find(v, "buffer")
	if b != nil {
		v.needUsage(&b.resource, usage)
	}
	return b
}

// texture is like buffer, for a texture or the canvas.
func (v field) texture(usage string) *texture {
	if v.is(canvasView) {
		return canvas
	}
	t := v.form.r.textures.find(v, "texture")
	if t != nil {
		v.needUsage(&t.resource, usage)
	}
	return t
}

// format returns a texture format, or "" if the key is missing.
func (v field) format() string {
	const wide = "r16unorm r16snorm rg16unorm rg16snorm rgba16unorm rgba16snorm"
	return v.supportedWord(append(effects.TextureFormats(), canvasFormat), wide)
}

// sameFormat reports whether two formats can be the same. A browser chooses between two for its canvas.
func sameFormat(a, b string) bool {
	suitsCanvas := func(format string) bool { return format == "bgra8unorm" || format == "rgba8unorm" }
	return a == b || a == canvasFormat && suitsCanvas(b) || b == canvasFormat && suitsCanvas(a)
}

func (r *reader) readBuffer(f *form) {
	b := &buffer{resource: r.readResource(f, append(effects.UsageNames(), "query-resolve", "map-read", "map-write")...)}
	for _, pair := range [][2]string{{"map-read", "copy-dst"}, {"map-write", "copy-src"}} {
		isOther := func(usage string) bool { return !slices.Contains(pair[:], usage) }
		f.get("usage").rule(!b.allows(pair[0]) || !slices.ContainsFunc(b.usage, isOther),
			"may have only %s beside %s", pair[1], pair[0])
	}
	if f.get("file").given() {
		r.refuseWasm(f)
	}
	b.shortIndices = f.get("index-format").word("uint16", "uint32") != "uint32"
	contents, indexed := r.data.find(f.get("data"), "data"), r.data.find(f.get("index-of"), "data")
	switch {
	case contents != nil && indexed != nil:
		r.fail(f.Span, "data", "a buffer takes only one of :data and :index-of")
	case contents != nil:
		b.contents = contents.bytes
	case indexed == nil:
		f.need("size")
	case indexed.indices == "":
		f.get("index-of").fail("data", "names %s, which has no indices; only a teapot and a dragon do", indexed.name)
	default:
		b.contents = indexed.indices
		b.shortIndices = true
	}
	r.spend(f.Span, len(b.contents))
	size := f.get("size")
	b.size = size.whole(unsigned, len(b.contents))
	size.rule(b.size >= len(b.contents), "is %d, but the buffer's data has %d bytes", b.size, len(b.contents))
	if b.size > maxBufferSize {
		size.fail(codeLimit, "is past the limit of %d GiB", maxBufferSize>>30)
	}
	r.buffers.add(f, b)
}

func (r *reader) readTexture(f *form) {
	t := &texture{
		resource:  r.readResource(f, "copy-src", "copy-dst", "texture-binding", "storage-binding", "render-attachment"),
		size:      r.textureSize(f.need("size")),
		format:    f.need("format").format(),
		dimension: cmp.Or(f.get("dimension").word("1d", "2d", "3d"), "2d"),
		levels:    f.get("mip-level-count").whole(positive, 1),
		samples:   f.get("sample-count").samples(),
	}
	if t.samples > 1 {
		count := f.get("sample-count")
		count.rule(t.dimension == "2d" && t.size[2] == 1, "can be above 1 only for a 2d texture with one layer")
		count.rule(t.levels == 1, "can be above 1 only for a texture with one mip level")
		count.rule(t.allows("render-attachment"), "can be above 1 only with the usage render-attachment")
	}
	f.get("usage").rule(t.dimension != "1d" || !t.allows("render-attachment"),
		"cannot have render-attachment for a 1d texture")
	longest := max(cmp.Or(t.size[0], maxTextureSide), t.size[1])
	if t.dimension == "3d" {
		longest = max(longest, t.size[2])
	}
	most := bits.Len(uint(longest))
	f.get("mip-level-count").rule(t.levels <= most, "is %d, and a texture of this size has at most %d", t.levels, most)
	r.textures.add(f, t)
}

func (r *reader) textureSize(v field) [3]int {
	switch {
	case v.is("canvas"):
		return canvas.size
	case v.Kind == syntax.Symbol:
		size := r.images.find(v, "image-bitmap").size
		return [3]int{max(size.X, 1), max(size.Y, 1), 1}
	}
	return v.triple(bounds{1, maxTextureSide, 1}, 1)
}

// layers returns the number of a texture's array layers.
func (t *texture) layers() int {
	if t.dimension == "3d" {
		return 1
	}
	return t.size[2]
}

func (v field) viewDimension() string {
	return v.word("1d", "2d", "2d-array", "cube", "cube-array", "3d")
}

func (r *reader) readView(f *form) {
	t := r.textures.find(f.need("texture"), "texture")
	v := &view{texture: t, dimension: f.get("dimension").viewDimension(), View: effects.View{
		Level:   f.get("base-mip-level").whole(unsigned, 0),
		Levels:  f.get("mip-level-count").whole(positive, 0),
		Layer:   f.get("base-array-layer").whole(unsigned, 0),
		Layers:  f.get("array-layer-count").whole(positive, 0),
		Stencil: f.get("aspect").word("all", "depth-only", "stencil-only") == "stencil-only",
	}}
	f.rule(v.Level+max(v.Levels, 1) <= t.levels, "the view passes the %d mip levels of %s", t.levels, t.name)
	f.rule(v.Layer+max(v.Layers, 1) <= t.layers(), "the view passes the %d layers of %s", t.layers(), t.name)
	if format := f.get("format"); format.given() && !sameFormat(format.format(), t.format) {
		r.refuse(format.Span, "a view with another :format than its texture", "give the texture that format")
	}
	r.views.add(f, v)
}

func (r *reader) readSampler(f *form) {
	isLinear := func(key string) bool { return f.get(key).word("nearest", "linear") == "linear" }
	s := effects.SamplerState{
		MagLinear: isLinear("mag-filter"), MinLinear: isLinear("min-filter"), MipLinear: isLinear("mipmap-filter"),
		MinLevel:    f.get("lod-min-clamp").real(nonNegative, 0),
		MaxLevel:    f.get("lod-max-clamp").real(nonNegative, 32),
		HasMaxLevel: true,
		Compare:     f.get("compare").word(effects.CompareFunctions()...),
		Anisotropy:  f.get("max-anisotropy").whole(bounds{1, 16, 1}, 1),
	}
	modes := []string{effects.Clamp: "clamp-to-edge", effects.Repeat: "repeat", effects.Mirror: "mirror-repeat"}
	for i, axis := range []string{"u", "v", "w"} {
		mode := cmp.Or(f.get("address-mode-"+axis).word(modes...), f.get("address-mode").word(modes...), modes[0])
		s.Wrap[i] = effects.Wrap(slices.Index(modes, mode))
	}
	f.get("max-anisotropy").rule(s.Anisotropy == 1 || s.MagLinear && s.MinLinear && s.MipLinear,
		"can be above 1 only if all three filters are linear")
	f.get("lod-min-clamp").rule(s.MinLevel <= s.MaxLevel, "must not be above :lod-max-clamp")
	r.samplers.add(f, s)
}

func (r *reader) readQuerySet(f *form) {
	const maxQueries = 4096
	r.querySets.add(f, &querySet{
		kind:  f.need("type").word("occlusion", "timestamp"),
		count: f.need("count").whole(bounds{1, maxQueries, 1}, 0),
	})
}

// querySet returns the set that the value names, or nil if the key is missing. The set must be of one kind.
func (v field) querySet(kind string) *querySet {
	set := v.form.r.querySets.find(v, "query-set")
	v.rule(set == nil || set.kind == kind, "must name a set whose :type is %s", kind)
	return set
}

// index returns the bounds of the number of one of the set's queries.
func (s *querySet) index() bounds { return bounds{0, float64(s.count - 1), 1} }

func (r *reader) readCanvas(f *form) {
	r.premultiplied = f.get("alpha-mode").word("opaque", "premultiplied") == "premultiplied"
}

// readLimits reads the limits that the file asks of the device. Weft always asks for all that the adapter has.
func (r *reader) readLimits(f *form) {
	r.limits = map[string]int{}
	for _, pair := range f.Pairs {
		if strings.HasPrefix(pair.Key, "max-") || strings.HasPrefix(pair.Key, "min-") {
			r.limits[pair.Key] = f.get(pair.Key).whole(unsigned, 0)
		}
	}
}
