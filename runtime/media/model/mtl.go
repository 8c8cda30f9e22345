package model

import (
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media/statements"
)

// readLibraries returns the materials of the MTL files that an OBJ file names, given the words of each mtllib.
func readLibraries(r *reader, libraries [][]string) (map[string]Material, error) {
	materials := map[string]Material{}
	done := map[string]bool{}
	for _, words := range libraries {
		for _, file := range findLibraries(r, words) {
			if done[file] {
				continue
			}
			done[file] = true
			data, err := r.files.Read(file)
			if err != nil {
				return nil, diag.List{diag.Errorf(diag.Span{File: file}, "mtl", "%v", diag.WithoutPath(err))}
			}
			readMTL(r, file, decodeText(data), materials)
		}
	}
	return materials, nil
}

// findLibraries returns the files of one mtllib statement. Its words are one name with spaces, or else several names.
// A model that has been renamed together with its library still names the old one.
func findLibraries(r *reader, words []string) (files []string) {
	whole := strings.Join(words, " ")
	renamed := strings.TrimSuffix(filepath.Base(r.file), filepath.Ext(r.file)) + ".mtl"
	for _, names := range [][]string{{whole}, words, {renamed}} {
		for _, name := range names {
			if found := r.find(r.file, name); found != "" {
				files = append(files, found)
			}
		}
		if files != nil {
			return files
		}
	}
	r.warn("the material library %q is missing", whole)
	return nil
}

// mtlMaterial holds the words of each statement of one material, by its keyword in lower case.
type mtlMaterial struct {
	*reader
	library string
	words   map[string][]string
	lines   map[string]int
}

func readMTL(r *reader, file, text string, materials map[string]Material) {
	var all []mtlMaterial
	for line, words := range statements.Of(text) {
		keyword := strings.ToLower(words[0])
		if keyword == "newmtl" {
			all = append(all, mtlMaterial{r, file, map[string][]string{}, map[string]int{}})
		}
		if all != nil {
			all[len(all)-1].words[keyword] = slices.Clone(words[1:])
			all[len(all)-1].lines[keyword] = line
		}
	}
	for _, each := range all {
		material := each.material()
		materials[material.Name] = material
	}
}

// normalMapName matches the usual names of normal maps. Many programs write these as map_Bump, which by rights holds
// heights.
var normalMapName = regexp.MustCompile(`(?i)norm|nrm|ddn|[_-](n|nor)[._-]`)

func (m mtlMaterial) material() Material {
	out := DefaultMaterial()
	out.Name = strings.Join(m.words["newmtl"], " ")
	out.BaseColourTexture = m.texture("map_kd")
	if out.BaseColourTexture != nil {
		out.BaseColour = white
	}
	// Some programs write black beside a texture, and mean the texture alone.
	if diffuse, ok := m.numbers("kd"); ok && (diffuse != Vec3{} || out.BaseColourTexture == nil) {
		out.BaseColour = Vec4{saturate(diffuse[0]), saturate(diffuse[1]), saturate(diffuse[2]), 1}
	}
	if opacity, ok := m.numbers("d"); ok {
		out.BaseColour[3] = saturate(opacity[0])
	} else if transparency, ok := m.numbers("tr"); ok && transparency[0] < 1 {
		out.BaseColour[3] = saturate(1 - transparency[0])
	}
	if out.BaseColour[3] < 1 {
		out.AlphaMode = Blend
	} else if m.words["map_d"] != nil {
		out.AlphaMode = Mask
	}

	out.MetallicRoughnessTexture = m.texture("map_pr")
	if roughness, ok := m.numbers("pr"); out.MetallicRoughnessTexture != nil {
		out.Roughness = 1
	} else if ok {
		out.Roughness = saturate(roughness[0])
	} else if exponent, ok := m.numbers("ns"); ok {
		// This is the roughness whose highlight is as wide as that of a Phong exponent.
		out.Roughness = float32(math.Pow(2/(float64(max(exponent[0], 0))+2), 0.25))
	}
	metal, _ := m.numbers("pm")
	out.Metallic = saturate(metal[0])

	out.Emissive, _ = m.numbers("ke")
	out.EmissiveTexture = m.texture("map_ke")
	if out.EmissiveTexture != nil && out.Emissive == (Vec3{}) {
		out.Emissive = Vec3{1, 1, 1}
	}
	for _, keyword := range []string{"norm", "map_bump", "bump"} {
		isNormalMap := keyword == "norm" || slices.ContainsFunc(m.words[keyword], normalMapName.MatchString)
		if isNormalMap && out.NormalTexture == nil {
			out.NormalTexture = m.texture(keyword)
		}
	}
	return out
}

// numbers returns the three numbers of a statement, and reports whether there is one. A lone number stands for all.
func (m mtlMaterial) numbers(keyword string) (v Vec3, ok bool) {
	words := m.words[keyword]
	if word := statements.ParseNumbers(v[:], words); word != "" {
		m.warn("%s:%d: %q is not a number", filepath.Base(m.library), m.lines[keyword], word)
		return Vec3{}, false
	}
	if len(words) == 1 {
		v = Vec3{v[0], v[0], v[0]}
	}
	return v, len(words) > 0
}

// texture reads a statement that has some options and then a file's name. It returns nil if there is no such file.
func (m mtlMaterial) texture(keyword string) *Texture {
	words := m.words[keyword]
	if len(words) == 0 {
		return nil
	}
	t := &Texture{}
	offset, size := Vec3{}, Vec3{1, 1, 1}
	for len(words) > 2 && strings.HasPrefix(words[0], "-") {
		// An option takes one word, or else up to three numbers.
		end := 2
		for end < min(len(words)-1, 4) && statements.ParseNumbers(make([]float32, 1), words[end:]) == "" {
			end++
		}
		switch {
		case words[0] == "-o":
			statements.ParseNumbers(offset[:], words[1:end])
		case words[0] == "-s":
			statements.ParseNumbers(size[:], words[1:end])
		case words[0] == "-clamp" && words[1] == "on":
			t.Wrap = [2]Wrap{Clamp, Clamp}
		}
		words = words[end:]
	}
	// The options are for a v that runs up the picture.
	t.Transform = [2]Vec3{{size[0], 0, offset[0]}, {0, size[1], 1 - size[1] - offset[1]}}
	t.Image = m.imageFile(m.library, strings.Trim(strings.Join(words, " "), `"`))
	if t.Image == None {
		return nil
	}
	return t
}
