// Package typed makes a provider out of models and their methods.
//
// A model is a struct whose tags give the schema, as in [schema.For]. Its methods call the API
// and return an error. This package does the rest: it moves values between Terraform and the
// model, and derives the identity, the import ID, the deadlines and the messages.
//
//	typed.Provider("gitea", connect,
//		typed.Resource[*Repo]("repository"),
//		typed.DataSource[*Repo]("repository"),
//		typed.List("repository", findRepos),
//	)
//
// Start with [Provider] and [Resource]. The parts of a typed provider also serve a classic one,
// and [Classic] goes the other way.
package typed
