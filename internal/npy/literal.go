package npy

import (
	"strconv"
	"strings"
)

// A tuple is told from a list, which is []any.
type tuple []any

// A parser reads the Python literals that a header is made of. It evaluates nothing.
type parser struct {
	text   string
	failed bool
}

// parseLiteral returns a string, int64, bool, tuple, []any or map[string]any, or
// nil if text is not one of them.
func parseLiteral(text string) any {
	p := parser{text: text}
	value := p.value(0)
	if p.failed || strings.TrimSpace(p.text) != "" {
		return nil
	}
	return value
}

func (p *parser) take(token string) (found bool) {
	p.text, found = strings.CutPrefix(strings.TrimLeft(p.text, " \t\r\n"), token)
	return found
}

func (p *parser) value(depth int) any {
	const maxDepth = 8
	switch {
	case depth > maxDepth:
		p.failed = true
		return nil
	case p.take("True"):
		return true
	case p.take("False"):
		return false
	case p.take("'") || p.take("u'"):
		return p.quoted('\'')
	case p.take(`"`):
		return p.quoted('"')
	case p.take("("):
		return tuple(p.items(")", depth))
	case p.take("["):
		return p.items("]", depth)
	case p.take("{"):
		dict := map[string]any{}
		p.until("}", func() {
			key, ok := p.value(depth + 1).(string)
			p.failed = p.failed || !ok || !p.take(":")
			dict[key] = p.value(depth + 1)
		})
		return dict
	}
	rest := strings.TrimLeft(p.text, "0123456789")
	n, err := strconv.ParseInt(p.text[:len(p.text)-len(rest)], 10, 64)
	p.text, p.failed = strings.TrimPrefix(rest, "L"), p.failed || err != nil // Python 2 wrote 81L
	return n
}

func (p *parser) items(end string, depth int) (items []any) {
	p.until(end, func() { items = append(items, p.value(depth+1)) })
	return items
}

// until calls item for each of the items, between commas, up to a closing bracket.
func (p *parser) until(end string, item func()) {
	for !p.failed && !p.take(end) {
		item()
		if !p.take(",") {
			p.failed = p.failed || !p.take(end)
			return
		}
	}
}

func (p *parser) quoted(quote byte) string {
	var text []rune
	for p.text == "" || p.text[0] != quote {
		r, _, rest, err := strconv.UnquoteChar(p.text, quote)
		if err != nil {
			p.failed = true
			return ""
		}
		text = append(text, r)
		p.text = rest
	}
	p.text = p.text[1:]
	return string(text)
}

// appendLiteral is the inverse of parseLiteral, in ASCII.
func appendLiteral(dst []byte, value any) []byte {
	appendItems := func(items []any, open, end string) []byte {
		dst = append(dst, open...)
		for i, item := range items {
			if i > 0 {
				dst = append(dst, ", "...)
			}
			dst = appendLiteral(dst, item)
		}
		return append(dst, end...)
	}
	switch value := value.(type) {
	case string:
		quoted := strconv.QuoteToASCII(value)
		if strings.ContainsAny(value, `'"`) {
			return append(dst, quoted...)
		}
		return append(dst, "'"+quoted[1:len(quoted)-1]+"'"...) // as NumPy does, and simple readers expect
	case int64:
		return strconv.AppendInt(dst, value, 10)
	case []any:
		return appendItems(value, "[", "]")
	case tuple:
		if len(value) == 1 {
			return appendItems(value, "(", ",)")
		}
		return appendItems(value, "(", ")")
	}
	return dst
}
