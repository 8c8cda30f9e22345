package shaderfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// This file reads and writes a Shadertoy shader as one text, in which comments name the tabs and set their channels.

const (
	commonTab = "Common"
	imageTab  = "Image"
)

// tabNames lists the tabs in the order in which they are drawn.
var tabNames = []string{commonTab, "Buffer A", "Buffer B", "Buffer C", "Buffer D", imageTab}

const channelCount = 4

// tab is one piece of code of a Shadertoy shader.
type tab struct {
	name     string // one of tabNames
	file     string // its path in the library, for diagnostics and includes
	code     string
	channels [channelCount]channel
}

// channelKind says what a channel holds.
type channelKind uint8

const (
	unsetChannel channelKind = iota // a port that is named after the channel
	portChannel
	cubeChannel // a port whose picture is a panorama
	bufferChannel
	fileChannel
	soundChannel
	keyboardChannel
	volumeChannel
)

// channelWords gives the word by which a comment asks for each kind of channel that has one.
var channelWords = map[channelKind]string{
	portChannel: "input", cubeChannel: "cube", soundChannel: "sound",
	keyboardChannel: "keyboard", volumeChannel: "volume",
}

// channel is what one tab reads through one iChannel.
type channel struct {
	kind         channelKind
	name         string // of the port, the buffer or the file; for any other kind, its word
	filter, wrap string // "" for the default
	at           diag.Span
}

func (c channel) glslType() string {
	switch c.kind {
	case cubeChannel:
		return "samplerCube"
	case volumeChannel:
		return "sampler3D"
	}
	return "sampler2D"
}

var (
	tabHeading     = regexp.MustCompile(`(?im)^[ \t]*//[^\w\n]*(common|image|buf(?:fer)? ?[a-d])(?: tab)?[^\w\n]*$`)
	bufferName     = regexp.MustCompile(`(?i)^buf(?:fer)? ?([a-d])$`)
	channelComment = regexp.MustCompile(`(?m)^[ \t]*//[ \t]*iChannel([0-3])[ \t]*[:=][ \t]*(.+)$`)
)

// tabName returns the name of a tab in its usual spelling, or "".
func tabName(written string) string {
	if match := bufferName.FindStringSubmatch(written); match != nil {
		return "Buffer " + strings.ToUpper(match[1])
	}
	if i := slices.IndexFunc(tabNames, func(name string) bool { return strings.EqualFold(name, written) }); i >= 0 {
		return tabNames[i]
	}
	return ""
}

// splitTabs cuts a text at the comments that name tabs. Each tab keeps the line numbers of the file, and what comes
// before the first is a part of Common. Unless those comments make a whole shader, all the text is the Image tab.
func (b *builder) splitTabs(text string) []tab {
	whole := []tab{b.newTab(imageTab, text)}
	codes := map[string]string{}
	headings := tabHeading.FindAllStringSubmatchIndex(text, len(tabNames)+1)
	for i, heading := range headings {
		end := len(text)
		if i+1 < len(headings) {
			end = headings[i+1][0]
		}
		name := tabName(text[heading[2]:heading[3]])
		code := text[heading[0]:end]
		if codes[name] != "" || name != commonTab && !strings.Contains(code, "mainImage") {
			return whole
		}
		codes[name] = lineBreaksOf(text[:heading[0]]) + code
	}
	if codes[imageTab] == "" {
		return whole
	}
	start := text[:headings[0][0]]
	codes[commonTab] = start + strings.TrimPrefix(codes[commonTab], lineBreaksOf(start))
	var tabs []tab
	for name, code := range codes {
		tabs = append(tabs, b.newTab(name, code))
	}
	return tabs
}

func (b *builder) newTab(name, code string) tab {
	t := tab{name: name, file: b.job.Definition, code: code}
	cursor := diag.NewCursor(b.job.File(), code)
	for _, match := range channelComment.FindAllStringSubmatchIndex(code, -1) {
		if c, ok := parseChannel(code[match[4]:match[5]]); ok {
			c.at = cursor.Span(match[4])
			t.channels[code[match[2]]-'0'] = c
		}
	}
	return t
}

// parseChannel reads settings such as "Buffer A, nearest, clamp". It returns false for a comment that is only prose.
func parseChannel(text string) (c channel, ok bool) {
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		word, rest, _ := strings.Cut(item, " ")
		word = strings.ToLower(word)
		switch word {
		case effects.NearestWord, effects.LinearWord, effects.MipmapWord:
			c.filter = word
		case effects.ClampWord, effects.RepeatWord, effects.MirrorWord:
			c.wrap = word
		default:
			if !c.setSource(item, word, rest) {
				return c, false
			}
		}
	}
	return c, true
}

// setSource reads the item that says what the channel holds. word is its first word, in lower case.
func (c *channel) setSource(item, word, rest string) bool {
	switch {
	case bufferName.MatchString(item):
		c.kind = bufferChannel
		c.name = tabName(item)
	case len(item) > 2 && item[0] == '"' && item[len(item)-1] == '"':
		c.kind = fileChannel
		c.name = item[1 : len(item)-1]
	default:
		for kind, kindWord := range channelWords {
			if kindWord == word {
				c.kind = kind
			}
		}
		if c.kind == portChannel || c.kind == cubeChannel {
			c.name = rest
			return rest == "" || effects.IsName(rest)
		}
		c.name = word
		return c.kind != unsetChannel && rest == ""
	}
	return true
}

// joinTabs returns the text that splitTabs reads as those tabs.
func joinTabs(tabs []tab) string {
	var text strings.Builder
	for _, name := range tabNames {
		i := slices.IndexFunc(tabs, func(t tab) bool { return t.name == name })
		if i < 0 {
			continue
		}
		fmt.Fprintf(&text, "\n// --- %s ---\n", name)
		for number, c := range tabs[i].channels {
			if c.kind != unsetChannel {
				fmt.Fprintf(&text, "// iChannel%d: %s\n", number, c)
			}
		}
		// The author's own comments must not be read as headings or settings.
		asNote := func(comment string) string { return strings.Replace(comment, "//", "// Note:", 1) }
		code := tabHeading.ReplaceAllStringFunc(tabs[i].code, asNote)
		text.WriteString("\n" + strings.TrimRight(channelComment.ReplaceAllStringFunc(code, asNote), "\n") + "\n")
	}
	return text.String()
}

// String returns the settings of a channel that does not hold a file, as parseChannel reads them.
func (c channel) String() string {
	source := c.name
	if c.kind == portChannel || c.kind == cubeChannel {
		source = channelWords[c.kind] + " " + c.name
	}
	items := slices.DeleteFunc([]string{source, c.filter, c.wrap}, func(item string) bool { return item == "" })
	return strings.Join(items, ", ")
}
