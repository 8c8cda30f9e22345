package host

import (
	"slices"
	"testing"
)

func TestTheAdapterThatOpensIsListed(t *testing.T) {
	listed, err := ListAdapters()
	if err != nil {
		t.Fatal(err)
	}
	p, err := Start(Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Kill()
	opened, err := p.Open()
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(listed, opened.Adapter) {
		t.Errorf("the engine opened %v, which is not among %v", opened.Adapter, listed)
	}
}
