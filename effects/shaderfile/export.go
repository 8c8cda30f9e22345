package shaderfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// exportedShader is one shader in the JSON of Shadertoy's site or of its API. The two name some fields differently.
type exportedShader struct {
	Info struct {
		Name, Username, Description string
		Tags                        []string
	}
	Renderpass []exportedPass

	// These are set in an object that only wraps shaders.
	Shader  *exportedShader
	Shaders []exportedShader
}

type exportedPass struct {
	Name, Type, Code string
	Inputs           []exportedInput
	Outputs          []struct{ ID exportedID }
}

type exportedInput struct {
	ID            exportedID
	Channel       int
	Type, Ctype   string
	Src, Filepath string
	Sampler       struct{ Filter, Wrap string }
}

// exportedID identifies a buffer or a picture. It is written as a string or as a number.
type exportedID string

// UnmarshalJSON implements json.Unmarshaler.
func (id *exportedID) UnmarshalJSON(data []byte) error {
	*id = exportedID(strings.Trim(string(data), `"`))
	return nil
}

// channelKinds gives the kind of each type of input that is not simply a picture.
var channelKinds = map[string]channelKind{
	"buffer": bufferChannel, "cubemap": cubeChannel, "volume": volumeChannel, "keyboard": keyboardChannel,
	"music": soundChannel, "musicstream": soundChannel, "mic": soundChannel,
}

// bufferIcon matches the picture by which Shadertoy's site shows a buffer, and captures its number.
var bufferIcon = regexp.MustCompile(`buffer0([0-3])\.png$`)

func (b *builder) loadExport(text string) {
	if tabs := b.readExport(text); tabs != nil {
		b.loadShadertoy(tabs)
	}
}

// readExport describes the effect as an export does, and returns its tabs. It returns nil after an error.
func (b *builder) readExport(text string) []tab {
	shader, ok := b.decodeExport(text)
	if !ok {
		return nil
	}
	b.def.Name = cmp.Or(shader.Info.Name, b.def.Name)
	b.def.Description = shader.Info.Description
	b.def.Credit = shader.Info.Username
	b.def.Keywords = shader.Info.Tags

	r := exportReader{buffers: map[exportedID]string{}, ports: map[string]string{}, at: b.def.Span}
	passes := map[string]exportedPass{}
	for _, pass := range shader.Renderpass {
		name := cmp.Or(tabName(pass.Type), tabName(pass.Name))
		for i := 1; name == "" && pass.Type == "buffer" && i <= channelCount; i++ {
			if _, taken := passes[tabNames[i]]; !taken {
				name = tabNames[i]
			}
		}
		if name == "" {
			b.warnf(b.def.Span, "unsupported", "Weft does not run the tab %.60q", cmp.Or(pass.Name, pass.Type))
			continue
		}
		passes[name] = pass
		for _, output := range pass.Outputs {
			r.buffers[output.ID] = name
		}
	}
	if _, ok := passes[imageTab]; !ok {
		b.errorf(b.def.Span, "missing-field", "the export has no Image tab")
		return nil
	}
	var tabs []tab
	for _, name := range slices.Backward(tabNames) { // The ports of the Image tab get the plainest names.
		if pass, ok := passes[name]; ok {
			code := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(pass.Code)
			t := tab{name: name, file: b.job.Definition + "#" + effects.ToName(name), code: code}
			t.channels = r.channels(name, pass.Inputs)
			tabs = append(tabs, t)
		}
	}
	return tabs
}

// decodeExport returns the first shader of an export.
func (b *builder) decodeExport(text string) (shader exportedShader, ok bool) {
	var err error
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		err = json.Unmarshal([]byte(text), &shader.Shaders)
	} else {
		err = json.Unmarshal([]byte(text), &shader)
	}
	if err != nil {
		offset := int64(1)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset = syntax.Offset
		} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			offset = mismatch.Offset
			err = fmt.Errorf("%s cannot be a JSON %s", cmp.Or(mismatch.Field, "a shader"), mismatch.Value)
		}
		b.errorf(diag.NewCursor(b.job.File(), text).Span(int(max(offset-1, 0))), "syntax", "%v", err)
		return shader, false
	}
	if count := len(shader.Shaders); count > 1 {
		b.warnf(b.def.Span, "unsupported", "the export holds %d shaders, and only the first is used", count)
	}
	if len(shader.Shaders) > 0 {
		shader = shader.Shaders[0]
	}
	if shader.Shader != nil {
		shader = *shader.Shader
	}
	return shader, true
}

// exportReader names what the channels of an export read.
type exportReader struct {
	buffers map[exportedID]string // the tab that draws each
	ports   map[string]string     // the name of the port for each picture
	names   []string              // of all ports
	at      diag.Span
}

func (r *exportReader) channels(tab string, inputs []exportedInput) (channels [channelCount]channel) {
	for _, in := range inputs {
		if in.Channel < 0 || in.Channel >= channelCount {
			continue
		}
		c, _ := parseChannel(cmp.Or(in.Sampler.Filter, effects.LinearWord) + "," + in.Sampler.Wrap)
		c.kind = cmp.Or(channelKinds[cmp.Or(in.Ctype, in.Type)], portChannel)
		c.at = r.at
		file := cmp.Or(in.Src, in.Filepath)
		switch c.kind {
		case bufferChannel:
			c.name = cmp.Or(r.buffers[in.ID], tabNames[1])
			if match := bufferIcon.FindStringSubmatch(file); match != nil && r.buffers[in.ID] == "" {
				c.name = tabNames[1+match[1][0]-'0']
			}
		case portChannel, cubeChannel:
			c.name = r.port(cmp.Or(file, string(in.ID), fmt.Sprint(in.Channel)), tab, in.Channel)
		default:
			c.name = channelWords[c.kind]
		}
		channels[in.Channel] = c
	}
	return channels
}

// port returns the name of the port for a picture. Every channel that held that picture reads the same port.
func (r *exportReader) port(picture, tab string, channel int) string {
	if _, known := r.ports[picture]; !known {
		name := fmt.Sprint("iChannel", channel)
		if slices.Contains(r.names, name) {
			name += effects.ToName(tab)
		}
		r.ports[picture] = name
		r.names = append(r.names, name)
	}
	return r.ports[picture]
}

// Editable returns a shader as GLSL that a person can edit. It turns a Shadertoy export into one text with all its
// tabs, and also returns the name that the export gives. Any other text stays as it is. An error is a diag.List.
func Editable(text string) (code, name string, err error) {
	if Detect(text) != ShadertoyExport {
		return text, "", nil
	}
	b := newBuilder(effects.Job{Definition: ShadertoyExport.Extension()}, nil)
	tabs := b.readExport(text)
	if tabs == nil {
		return "", "", b.diags
	}
	for _, field := range [][2]string{{"Description", b.def.Description}, {"Author", b.def.Credit}} {
		if field[1] != "" {
			// A backslash at the end of a comment would join the next line to it.
			code += "// " + field[0] + ": " + strings.TrimRight(strings.Join(strings.Fields(field[1]), " "), `\`) + "\n"
		}
	}
	return code + joinTabs(tabs), b.def.Name, nil
}
