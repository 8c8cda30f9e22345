package author

import (
	_ "embed" // for go:embed

	"github.com/weft/weft/effects"
)

// These files lie beside a new definition.js. With them, an editor that knows TypeScript completes and checks it.
const (
	EditorSettingsFile = "jsconfig.json"
	DeclarationsFile   = "weft.d.ts"
)

const editorSettings = `{
  "compilerOptions": { "checkJs": true, "noEmit": true, "target": "es2022", "module": "es2022" }
}
`

//go:embed weft.d.ts
var declarations []byte

// addEditorFiles adds those files to the contents of a new effect, if it has a definition in JavaScript.
func addEditorFiles(contents map[string][]byte) {
	if contents[effects.DefinitionFile] != nil {
		contents[EditorSettingsFile] = []byte(editorSettings)
		contents[DeclarationsFile] = declarations
	}
}
