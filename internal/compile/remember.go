package compile

import (
	"context"

	"github.com/isoform-tf/isoform/internal/fwschema"
	"github.com/isoform-tf/isoform/internal/tree"
)

// Cache returns the tree of a schema that it has compiled before, and nil for any other.
type Cache func(fwschema.Schema) *tree.Node

type cacheKey struct{}

// WithCache spares what a provider calls during a request from compiling its schema again.
func WithCache(ctx context.Context, c Cache) context.Context {
	return context.WithValue(ctx, cacheKey{}, c)
}

func remembered(ctx context.Context, s fwschema.Schema) *tree.Node {
	if cache, ok := ctx.Value(cacheKey{}).(Cache); ok {
		return cache(s)
	}
	return nil
}
