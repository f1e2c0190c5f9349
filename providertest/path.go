package providertest

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/isoform-tf/isoform/providertest/internal/render"
	"github.com/isoform-tf/isoform/providertest/internal/rules"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

func joinable(path string) string {
	if strings.HasPrefix(path, "[") {
		return path
	}
	return "." + path
}

func parsePath(path string) (hcl.Traversal, error) {
	expr, diags := hclsyntax.ParseExpression([]byte("v"+joinable(path)), "", hcl.InitialPos)
	if !diags.HasErrors() {
		if steps, diags := hcl.AbsTraversalForExpr(expr); !diags.HasErrors() {
			return steps[1:], nil
		}
	}
	return nil, fmt.Errorf(`%q is not a path. Write one such as name, rules[0].port or tags["env"]`, path)
}

// follow returns the part of v at a path that may choose elements by their attributes. Errors call it name.
func follow(v cty.Value, path, name string) (cty.Value, error) {
	plain, selector, rest, selects := cutSelector(path)
	if plain != "" || !selects {
		steps, err := parsePath(plain)
		if err != nil {
			return v, err
		}
		var diags hcl.Diagnostics
		if v, diags = steps.TraverseRel(v); diags.HasErrors() {
			return v, fmt.Errorf("there is no %s: %s", name, diags[0].Detail)
		}
	}
	if !selects {
		return v, nil
	}
	v, err := choose(v, selector)
	switch {
	case err != nil:
		return v, fmt.Errorf("there is no %s: %w", name, err)
	case rest == "":
		return v, nil
	default:
		return follow(v, strings.TrimPrefix(rest, "."), name)
	}
}

// cutSelector cuts a[0].b[name="x"].c around its first selector: a[0].b, name="x" and .c.
func cutSelector(path string) (before, selector, after string, found bool) {
	tokens, _ := hclsyntax.LexExpression([]byte(path), "", hcl.InitialPos) // Parsing the pieces reports any error.
	var (
		open  hcl.Range
		depth int
	)
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOBrack:
			if depth++; depth == 1 {
				open, found = token.Range, false
			}
		case hclsyntax.TokenEqual:
			found = true
		case hclsyntax.TokenCBrack:
			if depth--; depth == 0 && found {
				return path[:open.Start.Byte], path[open.End.Byte:token.Range.Start.Byte], path[token.Range.End.Byte:], true
			}
		}
	}
	return path, "", "", false
}

// choose returns the one element of a collection that has the attributes in selector.
func choose(collection cty.Value, selector string) (cty.Value, error) {
	wanted, err := literal("{"+selector+"}", cty.DynamicPseudoType)
	if err != nil {
		return collection, err
	}
	collection, marks := collection.Unmark()
	if !shape.Present(collection) || !collection.CanIterateElements() {
		return collection, errors.New("the value before the brackets is null, unknown or no collection")
	}
	var (
		matching []cty.Value
		others   []string
	)
	for _, element := range collection.Elements() {
		element = element.WithMarks(marks)
		held, same := keysOf(element, wanted)
		if same {
			matching = append(matching, element)
		}
		others = append(others, render.Value(held))
	}
	if len(matching) != 1 {
		return collection, fmt.Errorf("%d elements match, and one must. There are: %s", len(matching), list(others))
	}
	return matching[0], nil
}

// keysOf returns those attributes of an element that wanted has, and whether they are as wanted.
func keysOf(element, wanted cty.Value) (cty.Value, bool) {
	held, same := map[string]cty.Value{}, true
	for name, want := range wanted.AsValueMap() {
		got, ok := render.At(element, cty.GetAttrPath(name))
		if !ok {
			same = false
			continue
		}
		want, err := convert.Convert(want, got.Type())
		held[name], same = got, same && err == nil && rules.Same(got, want)
	}
	return cty.ObjectVal(held), same
}
