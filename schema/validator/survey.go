package validator

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/types"
)

// A member is one expression of a relation. Each of n members looks at all the
// others, so the usual two forms are recognised and then cost one map lookup.
type member struct {
	path.Expression
	name    string // set if it matches one attribute at the root, or one sibling
	sibling bool
}

func newMembers(expressions []path.Expression) []member {
	members := make([]member, len(expressions))
	for i, e := range expressions {
		members[i].Expression = e
		last, _ := e.Steps().LastStep()
		if name, ok := last.(path.ExpressionStepAttributeNameExact); ok {
			members[i].sibling = e.Equal(path.MatchRelative().AtParent().AtName(string(name)))
			if members[i].sibling || e.Equal(path.MatchRoot(string(name))) {
				members[i].name = string(name)
			}
		}
	}
	return members
}

// A survey says which members of a group the configuration sets.
type survey struct {
	self    path.Path
	selfSet bool
	set     []path.Path       // self first, if it is set
	unset   []path.Expression // as given; may match self
	unknown bool              // some member may yet be either
}

func takeSurvey(ctx context.Context, req Request[attr.Value], members []member, resp *Response) (survey, bool) {
	s := survey{self: req.Path}
	s.selfSet, s.unknown = presence(req.ConfigValue)
	if s.selfSet {
		s.set = append(s.set, req.Path)
	}
	var parent tftypes.Value
	if slices.ContainsFunc(members, func(m member) bool { return m.sibling }) {
		parent, _ = tfvalue.At(ctx, req.Config.Raw, req.Path.ParentPath())
	}
	root, siblings := attributesOf(req.Config.Raw), attributesOf(parent)
	for _, m := range members {
		holder := root
		if m.sibling {
			holder = siblings
		}
		if v, ok := holder[m.name]; ok && v.IsNull() {
			s.unset = append(s.unset, m.Expression)
		} else if diags := s.add(ctx, req, m.Expression); diags.HasError() {
			resp.Diagnostics.Append(diags...)
			return s, false
		}
	}
	return s, true
}

func attributesOf(v tftypes.Value) map[string]tftypes.Value {
	if _, ok := v.Type().(tftypes.Object); !ok || !tfvalue.Present(v) {
		return nil
	}
	return tfvalue.Fields(v)
}

// add counts whatever e matches.
func (s *survey) add(ctx context.Context, req Request[attr.Value], e path.Expression) diag.Diagnostics {
	matches, diags := req.Config.PathMatches(ctx, req.PathExpression.Merge(e))
	for _, p := range matches {
		if p.Equal(s.self) {
			continue
		}
		var v attr.Value
		if diags.Append(req.Config.GetAttribute(ctx, p, &v)...); diags.HasError() {
			break
		}
		switch set, unknown := presence(v); {
		case unknown:
			s.unknown = true
		case !set:
			s.unset = append(s.unset, e)
		case !slices.ContainsFunc(s.set, p.Equal):
			s.set = append(s.set, p)
		}
	}
	return diags
}

func presence(v attr.Value) (set, unknown bool) {
	if d, ok := v.(types.Dynamic); ok && isKnown(d) {
		v = d.UnderlyingValue()
	}
	return isKnown(v), v.IsUnknown()
}

// unsetPlaces returns where the unset members other than self are.
func (s *survey) unsetPlaces() []path.Expression {
	self := s.self.Expression()
	var places []path.Expression
	for _, e := range s.unset {
		if e = self.Merge(e).Resolve(); !e.Equal(self) {
			places = append(places, e)
		}
	}
	return places
}
