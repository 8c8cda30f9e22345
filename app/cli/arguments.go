package cli

import (
	"reflect"

	"github.com/alecthomas/kong"
)

// verbatimStrings is a parser option that keeps the bytes of text arguments. By default the parser passes them
// through JSON, which changes a file name that is not UTF-8.
var verbatimStrings = kong.KindMapper(reflect.String, kong.MapperFunc(decodeVerbatim))

func decodeVerbatim(ctx *kong.DecodeContext, target reflect.Value) error {
	text, err := nextArgument(ctx, "string")
	target.SetString(text)
	return err
}

// nextArgument takes the next value from the command line. If there is none, the error says that a value of the
// given kind was expected.
func nextArgument(ctx *kong.DecodeContext, kind string) (string, error) {
	token, err := ctx.Scan.PopValue(kind)
	return token.String(), err
}
