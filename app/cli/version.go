package cli

import "runtime/debug"

// release is the newest entry of CHANGELOG.md. The packages take their version from it.
const release = "0.2.0"

// version is what --version prints.
func version() string {
	var settings []debug.BuildSetting
	if info, ok := debug.ReadBuildInfo(); ok {
		settings = info.Settings
	}
	return "weft " + release + commit(settings)
}

// commit names the commit that a program was built from. A build from outside a checkout has none.
func commit(settings []debug.BuildSetting) string {
	var revision, state string
	for _, s := range settings {
		switch {
		case s.Key == "vcs.revision":
			revision = s.Value
		case s.Key == "vcs.modified" && s.Value == "true":
			state = ", modified"
		}
	}
	if revision == "" {
		return ""
	}
	return " (" + revision[:min(len(revision), 12)] + state + ")"
}
