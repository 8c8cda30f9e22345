package effects

import "testing"

func TestIDFromFolders(t *testing.T) {
	for _, tt := range []struct {
		name string
		job  Job
		want ID
	}{
		{"parent inside the library", Job{Root: "/lib", Definition: "deep/looks/warm/definition.js"}, "looks.warm"},
		{"library is a standard namespace", Job{Root: "/lib/filter", Definition: "warm/definition.js"}, "filter.warm"},
		{"library is the effect", Job{Root: "/lib/synth/warm", Definition: "definition.js"}, "synth.warm"},
		{
			"library's own name is no namespace",
			Job{Root: "/home/effects", Definition: "warm/definition.js"},
			"user.warm",
		},
		{"parent is no name", Job{Root: "/lib", Definition: "my looks/warm-glow 2/definition.js"}, "user.warmGlow2"},
		{"Portable", Job{Root: "/lib", Definition: "filter/warm/definition.json"}, "user.warm"},
		{"top of a zip", Job{Root: "/lib/warm.zip", Zipped: true, Definition: "definition.json"}, "user.warm"},
		{"starts with a digit", Job{Root: "/lib", Definition: "3d/definition.js"}, "user._3d"},
	} {
		if got := tt.job.ID(); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}
