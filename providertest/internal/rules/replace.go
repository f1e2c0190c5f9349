package rules

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// Replacing returns those of the paths named by a provider that do force a replacement.
func Replacing(o *shape.Object, prior, planned cty.Value, paths []cty.Path) ([]cty.Path, []Violation) {
	if prior.IsNull() || len(paths) == 0 {
		return nil, nil
	}
	var (
		forcing   []cty.Path
		found     violations
		writeOnly = o.Paths(planned, false, shape.IsWriteOnly)
	)
	for _, path := range paths {
		before, notBefore := hcl.ApplyPath(prior, path, nil)
		after, notAfter := hcl.ApplyPath(planned, path, nil)
		switch {
		case notBefore.HasErrors() && notAfter.HasErrors():
			found.add(path, "is said to force replacement, but exists in neither the prior state nor the plan")
			continue
		case notBefore.HasErrors():
			before = cty.NullVal(after.Type())
		case notAfter.HasErrors():
			after = cty.NullVal(before.Type())
		}
		if !Same(before, after) || slices.ContainsFunc(writeOnly, path.Equals) {
			forcing = append(forcing, path)
		}
	}
	return forcing, found
}

// Same reports whether a and b are known to be equal.
func Same(a, b cty.Value) bool {
	equal, _ := a.Equals(b).Unmark()
	return equal.IsKnown() && equal.True()
}
