// Package providertest runs Terraform configurations against a provider inside the test
// process, in milliseconds and without a Terraform binary.
//
// A [Workspace] does what the CLI does in a working directory. It sends the same calls in the
// same order over the wire encoding, keeps state as JSON between steps, starts a new server
// wherever Terraform starts a new process, and rejects what Terraform rejects, under the same
// titles. It speaks only the plugin protocol, so the provider may be built with anything.
//
// Configurations are in HCL or JSON syntax. They may hold provider, resource and data blocks,
// variables, locals and outputs, and use count, for_each, depends_on, dynamic blocks, the
// functions of go-cty's standard library and those of the provider. Anything else, such as a
// module or a lifecycle block, is an error that names it and its line.
package providertest
