package validator

import (
	"context"
	"maps"
	"slices"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/path"
)

// Collection is a validator that fits lists, sets and maps, plain or nested.
type Collection interface {
	List
	Map
	Set
}

// Size accepts collections of least to most elements, both included. For no
// upper bound, give [Unlimited]. Like every stock validator it accepts null,
// and a block that is never written is null: require one with [RequiredSize].
func Size(least, most int) Collection {
	bounds := span{least, most}
	return sizeCheck{bounds.describe("element"), bounds}
}

type sizeCheck struct {
	description
	span
}

func (c sizeCheck) ValidateList(_ context.Context, req ListRequest, resp *Response) {
	c.check(widen(req), resp, len(req.ConfigValue.Elements()))
}

func (c sizeCheck) ValidateMap(_ context.Context, req MapRequest, resp *Response) {
	c.check(widen(req), resp, len(req.ConfigValue.Elements()))
}

func (c sizeCheck) ValidateSet(ctx context.Context, req SetRequest, resp *Response) {
	size := len(req.ConfigValue.Elements())
	if size > c.most {
		// Elements that hold unknowns may turn out equal, and merge.
		if raw, err := req.ConfigValue.ToTerraformValue(ctx); err == nil && !raw.IsFullyKnown() {
			size = c.most
		}
	}
	c.check(widen(req), resp, size)
}

func (c sizeCheck) check(req Request[attr.Value], resp *Response, size int) {
	if fault := c.fault(); fault != "" {
		resp.misuse(req.Path, "%s", fault)
	} else if isKnown(req.ConfigValue) && (size < c.least || size > c.most) {
		resp.refuse(req.Path, c.description, "")
	}
}

// Each runs the validators on every element. The compiler does not know the
// element type, so a validator that does not fit it is reported when it runs.
func Each(validators ...Describer) Collection { return eachCheck{validators} }

type eachCheck struct{ validators []Describer }

func (c eachCheck) Description(ctx context.Context) string {
	return "in each element, " + describeAll(ctx, c.validators, Describer.Description, " and ")
}

func (c eachCheck) MarkdownDescription(ctx context.Context) string {
	return "in each element, " + describeAll(ctx, c.validators, Describer.MarkdownDescription, " and ")
}

func (c eachCheck) ValidateList(ctx context.Context, req ListRequest, resp *Response) {
	for i, element := range req.ConfigValue.Elements() {
		c.check(ctx, withValue(req, element), req.Path.AtListIndex(i), resp)
	}
}

func (c eachCheck) ValidateMap(ctx context.Context, req MapRequest, resp *Response) {
	elements := req.ConfigValue.Elements()
	for _, key := range slices.Sorted(maps.Keys(elements)) {
		c.check(ctx, withValue(req, elements[key]), req.Path.AtMapKey(key), resp)
	}
}

func (c eachCheck) ValidateSet(ctx context.Context, req SetRequest, resp *Response) {
	for _, element := range req.ConfigValue.Elements() {
		// The path of a set element is its value, and validators print paths.
		c.check(ctx, withValue(req, element), req.Path.AtSensitiveSetValue(element), resp)
	}
}

func (c eachCheck) check(ctx context.Context, req Request[attr.Value], at path.Path, resp *Response) {
	req.Path, req.PathExpression = at, at.Expression()
	// Append looks for duplicates, which would be quadratic over many bad elements.
	var own Response
	for _, v := range c.validators {
		dispatch(ctx, v, req, &own)
	}
	resp.Diagnostics = append(resp.Diagnostics, own.Diagnostics...)
}
