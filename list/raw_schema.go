package list

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// ListResourceWithRawV5Schemas lists a resource type that another protocol 5 server
// implements, such as an SDKv2 provider behind a mux.
type ListResourceWithRawV5Schemas interface {
	ListResource

	// RawV5Schemas supplies that type's schemas, which this provider cannot look up.
	RawV5Schemas(context.Context, RawV5SchemaRequest, *RawV5SchemaResponse)
}

// RawV5SchemaRequest is the input of [ListResourceWithRawV5Schemas.RawV5Schemas].
type RawV5SchemaRequest struct{}

// RawV5SchemaResponse is the output of [ListResourceWithRawV5Schemas.RawV5Schemas].
type RawV5SchemaResponse struct {
	// ProtoV5IdentitySchema is the identity schema of the listed type.
	ProtoV5IdentitySchema *tfprotov5.ResourceIdentitySchema

	// ProtoV5Schema is the schema of the listed type.
	ProtoV5Schema *tfprotov5.Schema
}

// ListResourceWithRawV6Schemas lists a resource type that another protocol 6 server implements
// behind a mux.
type ListResourceWithRawV6Schemas interface {
	ListResource

	// RawV6Schemas supplies that type's schemas, which this provider cannot look up.
	RawV6Schemas(context.Context, RawV6SchemaRequest, *RawV6SchemaResponse)
}

// RawV6SchemaRequest is the input of [ListResourceWithRawV6Schemas.RawV6Schemas].
type RawV6SchemaRequest struct{}

// RawV6SchemaResponse is the output of [ListResourceWithRawV6Schemas.RawV6Schemas].
type RawV6SchemaResponse struct {
	// ProtoV6IdentitySchema is the identity schema of the listed type.
	ProtoV6IdentitySchema *tfprotov6.ResourceIdentitySchema

	// ProtoV6Schema is the schema of the listed type.
	ProtoV6Schema *tfprotov6.Schema
}
