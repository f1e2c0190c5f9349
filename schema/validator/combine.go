package validator

import (
	"context"
	"strings"

	"github.com/isoform-tf/isoform/attr"
)

// All accepts what every one of the validators accepts, as a Validators field
// does. It makes one alternative of [Any] out of several validators.
func All(validators ...Describer) AnyKind {
	return combined{validators, " and ", anyCheck{func(ctx context.Context, req Request[attr.Value], resp *Response) {
		for _, v := range validators {
			dispatch(ctx, v, req, resp)
		}
	}}}
}

// Any accepts what at least one of the validators accepts.
//
// Go cannot derive the kind of the result from arguments of mixed types, so here
// and in [All] a validator that does not fit the attribute is reported when it
// runs, whatever the configuration says.
func Any(validators ...Describer) AnyKind {
	return combined{validators, " or ", anyCheck{func(ctx context.Context, req Request[attr.Value], resp *Response) {
		tryEach(ctx, validators, req, resp)
	}}}
}

// tryEach goes on after an alternative accepts, so that none hides the misuse of another.
func tryEach(ctx context.Context, alternatives []Describer, req Request[attr.Value], resp *Response) {
	if len(alternatives) == 0 {
		resp.misuse(req.Path, "has an Any without validators. List the alternatives.")
		return
	}
	var reasons strings.Builder
	accepted := false
	for _, v := range alternatives {
		var own Response
		if dispatch(ctx, v, req, &own); !own.Diagnostics.HasError() && !accepted {
			accepted = true
			resp.Diagnostics.Append(own.Diagnostics...)
		}
		reasons.WriteString("\n -")
		for _, d := range own.Diagnostics.Errors() {
			if d.Summary() == badUsage {
				resp.Diagnostics.Append(d)
			}
			reasons.WriteString(" " + d.Detail())
		}
	}
	if !accepted {
		resp.refuse(req.Path, description{text: "must meet one of these alternatives"}, reasons.String())
	}
}

// combined is an anyCheck that its members describe.
type combined struct {
	members     []Describer
	conjunction string
	anyCheck
}

func (c combined) Description(ctx context.Context) string {
	return describeAll(ctx, c.members, Describer.Description, c.conjunction)
}

func (c combined) MarkdownDescription(ctx context.Context) string {
	return describeAll(ctx, c.members, Describer.MarkdownDescription, c.conjunction)
}

func describeAll(ctx context.Context, validators []Describer, describe func(Describer, context.Context) string, conjunction string) string {
	var texts []string
	for _, v := range validators {
		if _, nested := v.(combined); nested {
			texts = append(texts, "("+describe(v, ctx)+")")
		} else if v != nil {
			texts = append(texts, describe(v, ctx))
		}
	}
	return strings.Join(texts, conjunction)
}
