// Platforms type-checks Weft for macOS and Windows on a machine that cannot compile for them. Run it from the top of
// the checkout. It skips everything that has a C type, so it needs no C compiler or SDK.
package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"strings"

	"golang.org/x/tools/go/packages"
)

func main() {
	for _, system := range []string{"darwin", "windows"} {
		if err := checkProgram(system); err != nil {
			fmt.Fprintf(os.Stderr, "for %s:\n%v\n", system, err)
			os.Exit(1)
		}
	}
}

func checkProgram(system string) error {
	program, err := packages.Load(&packages.Config{
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
		Env:  append(os.Environ(), "GOOS="+system, "CGO_ENABLED=1"),
	}, "./app/weft")
	if err != nil {
		return err
	}
	c := checker{files: token.NewFileSet(), checked: map[*packages.Package]*types.Package{}}
	c.check(program[0])
	return errors.Join(c.faults...)
}

// checker type-checks packages from their source.
type checker struct {
	faults  []error
	files   *token.FileSet
	checked map[*packages.Package]*types.Package
}

// importer resolves the imports of one package.
type importer struct {
	*checker
	from *packages.Package
}

func (i importer) Import(path string) (*types.Package, error) {
	return i.check(i.from.Imports[path]), nil
}

// check type-checks a package and its imports. It collects type errors only in Weft's own packages, and reads only
// the declarations of other packages.
func (c *checker) check(p *packages.Package) *types.Package {
	if p.PkgPath == "unsafe" {
		return types.Unsafe
	}
	if done := c.checked[p]; done != nil {
		return done
	}
	for _, err := range p.Errors {
		c.faults = append(c.faults, err)
	}
	var files []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(c.files, name, nil, parser.SkipObjectResolution)
		if err != nil {
			c.faults = append(c.faults, err)
			continue
		}
		files = append(files, file)
	}
	own := p.Module != nil && p.Module.Main
	config := types.Config{
		Importer:         importer{c, p},
		FakeImportC:      true,
		IgnoreFuncBodies: !own,
		Error: func(err error) {
			// With FakeImportC, the type checker calls every C type an "invalid type".
			if own && !strings.Contains(err.Error(), "invalid type") {
				c.faults = append(c.faults, err)
			}
		},
	}
	c.checked[p], _ = config.Check(p.PkgPath, c.files, files, nil) // config.Error has already received every error.
	return c.checked[p]
}
