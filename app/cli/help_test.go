package cli

import (
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestVersion(t *testing.T) {
	if got := succeed(t, "--version"); !strings.HasPrefix(got, "weft "+release) {
		t.Errorf("printed %q", got)
	}
	settings := []debug.BuildSetting{
		{Key: "vcs.revision", Value: "0123456789abcdef"},
		{Key: "vcs.modified", Value: "true"},
	}
	if got, want := commit(settings), " (0123456789ab, modified)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	changelog, err := os.ReadFile("../../CHANGELOG.md")
	if err != nil || !strings.Contains(string(changelog), "\n## "+release+"\n") {
		t.Errorf("the changelog has no entry for %s (%v)", release, err)
	}
}

func testParser() *kong.Kong { return newParser(new(commandLine), Env{}, func() {}) }

func TestEveryHelpEndsWithExamplesThatParse(t *testing.T) {
	lines := map[string]string{"weft": "--help"}
	for _, command := range testParser().Model.Children {
		lines[command.Name] = command.Name + " --help"
	}
	for name, line := range lines {
		_, shown, _ := strings.Cut(succeed(t, line), "\nExamples:\n")
		if len(examples[name]) == 0 || !strings.HasPrefix(shown, "  "+examples[name][0]+"\n") {
			t.Errorf("weft %s has the examples %q", line, shown)
		}
		for _, example := range examples[name] {
			if _, err := testParser().Parse(strings.Fields(example)[1:]); err != nil {
				t.Errorf("%s: %v", example, err)
			}
		}
	}
}

func TestCompletionsNameEveryFlag(t *testing.T) {
	for shell, prefix := range map[string]string{"bash": "--", "zsh": "--", "fish": "-l "} {
		script := succeed(t, "completion "+shell)
		for _, command := range testParser().Model.Children {
			for _, flag := range command.Flags {
				if !strings.Contains(script, command.Name) || !strings.Contains(script, prefix+flag.Name) {
					t.Errorf("%s lacks %s --%s", shell, command.Name, flag.Name)
				}
			}
		}
	}
}

func TestBashCompletes(t *testing.T) {
	script := succeed(t, "completion bash") + `COMP_WORDS=(weft "$@") COMP_CWORD=$#; _weft; echo "${COMPREPLY[*]}"`
	for typed, want := range map[string]string{
		"co":                       "convert collect completion",
		"--v":                      "--version",
		"--library fx re":          "render",
		"--library re":             "",
		"render a.dsl --fr":        "--frame --frames",
		"render a.dsl -o ":         "",
		"bench --fr":               "--frames",
		"new ripple -k si":         "simulation",
		"new ripple --kind = comp": "compute",
		"completion ":              "bash zsh fish",
	} {
		args := append([]string{"-c", script, "bash"}, strings.Split(typed, " ")...)
		out, err := exec.Command("bash", args...).CombinedOutput()
		if got := strings.TrimSpace(string(out)); err != nil || got != want {
			t.Errorf("weft %s: got %q (%v), want %q", typed, got, err, want)
		}
	}
}
