package diag

import (
	"slices"

	"github.com/isoform-tf/isoform/path"
)

// indexThreshold is about the batch size at which hashing the list beats rescanning it.
const indexThreshold = 64

// bucket is the same for diagnostics of this package that are equal. The zero bucket
// takes all others, whose Equal methods may follow any rule.
type bucket struct {
	message Diagnostic
	place   string
}

func bucketOf(d Diagnostic) bucket {
	var steps path.PathSteps
	if located, ok := d.(withPath); ok {
		d, steps = located.Diagnostic, located.At.Steps()
	}
	switch d.(type) {
	case ErrorDiagnostic, WarningDiagnostic:
		return bucket{d, slices.DeleteFunc(steps, isSetStep).String()}
	}
	return bucket{}
}

// Equal set elements can print differently, so they stay out of the bucket.
func isSetStep(step path.PathStep) bool {
	_, ok := step.(path.PathStepElementKeyValue)
	return ok
}

func appendIndexed(diags, in Diagnostics) Diagnostics {
	index := make(map[bucket]Diagnostics, len(diags)+len(in))
	for _, d := range diags {
		b := bucketOf(d)
		index[b] = append(index[b], d)
	}
	for _, d := range in {
		if b := bucketOf(d); d != nil && !index[b].Contains(d) && !index[bucket{}].Contains(d) {
			index[b] = append(index[b], d)
			diags = append(diags, d)
		}
	}
	return diags
}
