// Package doclinks holds the test that every relative link in the README and the manual leads somewhere.
package doclinks

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// page is what the test needs to know of a Markdown file.
type page struct {
	links   []string        // the destinations of its links and images
	anchors map[string]bool // one for each heading
}

func readPage(root fs.FS, name string) (page, error) {
	source, err := fs.ReadFile(root, name)
	if err != nil {
		return page{}, err
	}
	p := page{anchors: map[string]bool{}}
	tree := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	err = ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.Heading:
			p.addAnchor(plainText(node, source))
		}
		return ast.WalkContinue, nil
	})
	return p, err
}

// plainText returns the text of a node without its markup.
func plainText(node ast.Node, source []byte) string {
	if leaf, ok := node.(*ast.Text); ok {
		return string(leaf.Value(source))
	}
	var all strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		all.WriteString(plainText(child, source))
	}
	return all.String()
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

// addAnchor adds the anchor that GitHub gives to a heading. A heading that is repeated gets a number.
func (p page) addAnchor(heading string) {
	base := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
	anchor := base
	for n := 1; p.anchors[anchor]; n++ {
		anchor = fmt.Sprintf("%s-%d", base, n)
	}
	p.anchors[anchor] = true
}

// resolves reports whether a link on the page called from leads somewhere. A link to another site is not followed.
func resolves(root fs.FS, from, link string) bool {
	address, err := url.Parse(link)
	if err != nil {
		return false
	}
	if address.IsAbs() {
		return true
	}
	target := from
	if address.Path != "" {
		target = path.Join(path.Dir(from), address.Path)
	}
	if address.Fragment == "" {
		_, err := fs.Stat(root, target)
		return err == nil
	}
	p, err := readPage(root, target)
	return err == nil && p.anchors[address.Fragment]
}

// brokenLinks returns the links on a page that lead nowhere.
func brokenLinks(t *testing.T, root fs.FS, name string) []string {
	t.Helper()
	p, err := readPage(root, name)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(p.links, func(link string) bool { return resolves(root, name, link) })
}

func TestEveryLinkResolves(t *testing.T) {
	root := os.DirFS("../..")
	pages := []string{"README.md"}
	err := fs.WalkDir(root, "docs", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" {
			pages = append(pages, name)
		}
		return err
	})
	if err != nil || len(pages) == 1 {
		t.Fatalf("found no manual: %v", err)
	}
	for _, name := range pages {
		for _, link := range brokenLinks(t, root, name) {
			t.Errorf("%s links to %s, which does not exist", name, link)
		}
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	root := fstest.MapFS{
		"b.md": {Data: []byte("# Run `weft new`, twice\n# Same\n# Same\n```\n# Code\n```\n")},
		"docs/a.md": {Data: []byte("# Top\n" +
			"[ok](#top) [ok](../b.md#run-weft-new-twice) [ok](../b.md#same-1) [ok](../docs) `[ok](code.md)`\n" +
			"[ok](https://example.com/a) [bad](b.md) [bad](#same) [bad](../b.md#code) ![bad](a.png)\n")},
	}
	want := []string{"b.md", "#same", "../b.md#code", "a.png"}
	if got := brokenLinks(t, root, "docs/a.md"); !slices.Equal(got, want) {
		t.Errorf("the broken links are %q, want %q", got, want)
	}
}
