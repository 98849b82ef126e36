// Package where is the language of conditions on records:
//
//	condition  = all {"or" all}
//	all        = term {"and" term}
//	term       = "not" term | "(" condition ")" | value [comparator value]
//	value      = column | number | text
//
// docs/shaping.md says what they mean.
package where

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/column"
)

// maxDepth keeps a condition from using up the stack.
const maxDepth = 200

// A Finder finds a column by name. Its error is a [*run.UnknownColumn] if there is none.
type Finder func(name string) (*run.Field, error)

type parser struct {
	source string
	tokens []token
	find   Finder
	depth  int
}

// Parse reads a condition. A mistake in it is an [*advice.SyntaxError].
func Parse(source string, find Finder) (*Condition, error) {
	tokens, err := scan(source)
	if err != nil {
		return nil, err
	}
	p := &parser{source: source, tokens: tokens, find: find}
	c, err := p.condition()
	if next := p.tokens[0]; err == nil && next.kind != end {
		return nil, p.fault(next, fmt.Errorf(`want "and", "or" or the end, not %s`, next))
	}
	return c, err
}

func (p *parser) fault(at token, err error) error {
	return &advice.SyntaxError{Text: p.source, Offset: at.offset, Err: err}
}

// take takes the next token if it has one of those spellings.
func (p *parser) take(spellings ...string) bool {
	found := p.tokens[0].is(spellings...)
	if found {
		p.tokens = p.tokens[1:]
	}
	return found
}

func (p *parser) condition() (*Condition, error) {
	return p.series(anyOf, p.all, "or", "||")
}

func (p *parser) all() (*Condition, error) { return p.series(allOf, p.term, "and", "&&") }

// series reads parts with a keyword between them. It puts the cheap ones first, so
// that a costly column is computed only where they leave the answer open.
func (p *parser) series(
	op operation, part func() (*Condition, error), keywords ...string,
) (*Condition, error) {
	c := &Condition{op: op}
	for more := true; more; more = p.take(keywords...) {
		next, err := part()
		if err != nil {
			return nil, err
		}
		c.parts = append(c.parts, next)
		c.Needs |= next.Needs
	}
	if len(c.parts) == 1 {
		return c.parts[0], nil
	}
	slices.SortStableFunc(c.parts, func(a, b *Condition) int {
		return cmp.Compare(a.Needs&costly, b.Needs&costly)
	})
	return c, nil
}

// costly are the needs that take work. Each has a higher bit than those that take less.
const costly = column.Result | column.Derived | column.Opening | column.Hardest

func (p *parser) term() (*Condition, error) {
	first := p.tokens[0]
	p.depth++
	if p.depth > maxDepth {
		return nil, p.fault(first, errors.New("the condition is nested too deeply"))
	}
	defer func() { p.depth-- }()
	switch {
	case p.take("not", "!"):
		c, err := p.term()
		if err != nil {
			return nil, err
		}
		return &Condition{op: negation, parts: []*Condition{c}, Needs: c.Needs}, nil
	case p.take("("):
		c, err := p.condition()
		if err == nil && !p.take(")") {
			err = p.fault(p.tokens[0], fmt.Errorf(`want "and", "or" or ")", not %s`, p.tokens[0]))
		}
		return c, err
	}
	return p.comparison()
}

// comparators has the orders of left and right that satisfy each.
var comparators = map[string]order{
	"<": less, "<=": less | equal, ">": greater, ">=": greater | equal,
	"=": equal, "==": equal, "!=": unequal, "<>": unequal,
}

func (p *parser) comparison() (c *Condition, err error) {
	c = &Condition{op: comparison, orders: equal}
	first := p.tokens[0]
	if c.left, err = p.value(nil, true); err != nil {
		return nil, err
	}
	next := p.tokens[0]
	endsTerm := next.kind == end || next.is("and", "or", "&&", "||", ")")
	switch orders := comparators[next.text]; {
	case next.kind == operator && orders != 0:
		p.tokens, c.orders = p.tokens[1:], orders
		next = p.tokens[0]
		if c.right, err = p.value(c.left.field, c.left.field == nil); err != nil {
			return nil, err
		}
	case c.left.field != nil && mayBeTrue(c.left.field) && endsTerm:
		c.op = truth
	default:
		return nil, p.fault(next, fmt.Errorf("want one of = != < <= > >=, not %s", next))
	}
	// The left side is computed only as far as the right one asks for.
	if c.left.field == nil || c.right.field != nil && cost(c.right.field) > cost(c.left.field) {
		c.left, c.right = c.right, c.left
		c.orders, next = c.orders.reversed(), first
	}
	if c.left.field == nil {
		return nil, p.fault(first, errors.New("neither side is a column"))
	}
	c.Needs = c.left.field.Needs()
	if c.right.field != nil {
		c.Needs |= c.right.field.Needs()
	}
	c.right.TieIsAbove = c.orders == less || c.orders == greater|equal
	if err := c.checkSides(); err != nil {
		return nil, p.fault(next, err)
	}
	return c, nil
}

func mayBeTrue(f *run.Field) bool { return f.Computed == nil || f.Computed.Type == column.Boolean }

// cost orders fields by the work that they take. An input's column takes none.
func cost(f *run.Field) int {
	switch {
	case f.Computed == nil:
		return -1
	case f.Name == "solutions":
		return int(column.Result) + 1 // it may count on after the search
	}
	return int(f.Needs() & costly)
}

// value reads what is compared with another column, or with nothing yet. A bare word
// is a column if there is one of that name, unless it is among the other's values.
// Failing that it is text, or a mistake if a column is wanted.
func (p *parser) value(other *run.Field, wantColumn bool) (value, error) {
	t := p.tokens[0]
	if t.kind == end || t.kind == operator || t.is("and", "or", "not") {
		return value{}, p.fault(t, fmt.Errorf("want a column, a number or text, not %s", t))
	}
	p.tokens = p.tokens[1:]
	v := value{Comparand: run.Comparand{Text: []byte(t.text)}}
	if t.kind == word {
		v.Number, v.IsNumber = parseNumber(v.Text)
	}
	isValueOfOther := t.kind == word && isAmongWords(t.text, other)
	if t.kind == text || v.IsNumber || isValueOfOther {
		return v, nil
	}
	field, err := p.find(t.text)
	mayBeText := t.kind == word && !wantColumn && !run.NamesComputed(t.text)
	if _, unknown := errors.AsType[*run.UnknownColumn](err); unknown && mayBeText {
		v.unknown = err
		return v, nil
	} else if err != nil {
		return v, p.fault(t, err)
	}
	// In "kind = minimal", text is as likely to be meant as the column.
	if mayBeText && field.Computed != nil && field.Computed.Type == column.Boolean {
		const message = "write '%s' for the text, or gridmill.%s for the column"
		return v, p.fault(t, fmt.Errorf(message, t.text, field.Name))
	}
	return value{field: field}, nil
}

func isAmongWords(word string, f *run.Field) bool {
	return f != nil && f.Computed != nil && slices.Contains(f.Computed.Words, word)
}

// checkSides refuses a comparison that could only be a slip.
func (c *Condition) checkSides() error {
	left, v := c.left.field.Computed, c.right
	numeric := left != nil && (left.Type == column.Integer || left.Type == column.Float)
	hasNoOrder := left != nil && (left.Words != nil || left.Type == column.Boolean)
	switch {
	case hasNoOrder && c.orders.ranks():
		return fmt.Errorf("%s has no order; compare it with = or !=", left.Name)
	case v.unknown != nil && (c.orders.ranks() || numeric):
		return v.unknown
	case left == nil || len(v.Text) == 0:
	case numeric && !v.IsNumber:
		return fmt.Errorf("%s is a number, and %.40q is text", left.Name, v.Text)
	case left.Type == column.Boolean && !isBoolean(v.Text):
		return fmt.Errorf("%s is true or false, not %.40q", left.Name, v.Text)
	case left.Words != nil && !slices.Contains(left.Words, string(v.Text)):
		return advice.Unknown(strings.ToLower(left.Name), string(v.Text), left.Words)
	}
	return nil
}
