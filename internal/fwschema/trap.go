package fwschema

import "context"

// A Trap is a part of a resource's schema that Terraform accepts, but that does not do what
// it seems to.
type Trap struct {
	Resource, Path  string
	Summary, Detail string
}

type trapsKey struct{}

// CollectTraps returns a context under which GetProviderSchema appends its traps to found.
//
// The test kit knows a provider only by the protocol, which has no way to ask for them. They
// cannot be ordinary warnings: many working providers have some, and their users can do nothing.
func CollectTraps(ctx context.Context, found *[]Trap) context.Context {
	return context.WithValue(ctx, trapsKey{}, found)
}

// TrapsWanted returns what was given to [CollectTraps], or nil.
func TrapsWanted(ctx context.Context) *[]Trap {
	found, _ := ctx.Value(trapsKey{}).(*[]Trap)
	return found
}
