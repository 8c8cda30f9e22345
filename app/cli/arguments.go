package cli

import (
	"reflect"

	"github.com/alecthomas/kong"
)

// verbatim is a parser option that keeps the bytes of text arguments. The parser's own way passes them through
// JSON, which changes a file name that is not UTF-8.
var verbatim = kong.KindMapper(reflect.String, kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
	text, err := nextArgument(ctx, "string")
	target.SetString(text)
	return err
}))

// nextArgument takes the next value from the command line. A message that there is none calls it by that kind.
func nextArgument(ctx *kong.DecodeContext, kind string) (string, error) {
	token, err := ctx.Scan.PopValue(kind)
	return token.String(), err
}
