package schema

import (
	"context"
	"reflect"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/bind"
)

// ForType is [For] for a struct made at run time, since go vet refuses malformed tags in source.
func ForType(t reflect.Type) (Schema, diag.Diagnostics) {
	return forType(context.Background(), bind.CodecFor(t))
}
