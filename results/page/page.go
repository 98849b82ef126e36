// Package page is the frame around every HTML page that gridmill writes: one
// self-contained file that asks the network for nothing, follows the reader's
// light or dark setting, and fits a phone.
package page

import (
	_ "embed"
	"html/template"
)

var (
	//go:embed page.html
	shell string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// Template returns a template that writes a whole page. The texts must define
// "title" and "body", and may define "style" (CSS) and "script" (JavaScript).
// They can call funcs, and the templates "grid" for a [Grid], "key" for a
// [Key], and "copy" for any text that the reader may want to copy.
//
// The texts are part of the program, so Template panics if one is malformed.
func Template(funcs template.FuncMap, texts ...string) *template.Template {
	t := template.New("page").Funcs(funcs).Funcs(template.FuncMap{
		"sharedStyle":  func() template.CSS { return template.CSS(style) },
		"sharedScript": func() template.JS { return template.JS(script) },
	})
	template.Must(t.Parse(shell))
	for _, text := range texts {
		template.Must(t.Parse(text))
	}
	return t
}
