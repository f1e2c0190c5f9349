package engine

import (
	"errors"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/client"
	"github.com/isoform-tf/isoform/providertest/internal/render"
	"github.com/isoform-tf/isoform/providertest/internal/report"
)

// A provider hides only what its schema calls sensitive. It does not know what the configuration
// does, so its words about such an attribute may quote a secret.

// resultDiffers is the title under which this framework explains a result that Terraform will reject.
const resultDiffers = "Result Differs From Plan"

// keepHints notes the warnings that have just come with a result.
func (w *walk) keepHints(in instance, sensitive []cty.Path) {
	for _, warning := range w.warnings {
		var d report.Diagnostic
		if errors.As(warning, &d) && d.Summary == resultDiffers && !holdsAny(rootOf(d.Path), sensitive) {
			w.Hints.Add(d, in.String(), in.Range)
		}
	}
}

// discreet cuts short the paths that may quote the keys or elements of a sensitive value.
func discreet(causes []client.Cause, sensitive []cty.Path) []client.Cause {
	for i, cause := range causes {
		if root := rootOf(cause.Path); holdsAny(root, sensitive) {
			causes[i].Path = root
		}
	}
	return slices.Compact(causes)
}

// rootOf returns the attribute with which a path begins.
func rootOf(path string) string { return path[:strings.IndexAny(path+".", ".[")] }

func holdsAny(attribute string, paths []cty.Path) bool {
	return slices.ContainsFunc(paths, func(path cty.Path) bool {
		return attribute == "" || len(path) == 0 || render.Path(path[:1]) == attribute
	})
}
