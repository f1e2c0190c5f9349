package provider

import (
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/tfsdk"
)

// ConfigureProviderClientCapabilities lists what the calling Terraform supports.
type ConfigureProviderClientCapabilities struct {
	// DeferralAllowed permits setting Deferred in the response.
	DeferralAllowed bool
}

// ConfigureRequest is the input of [Provider.Configure].
type ConfigureRequest struct {
	// TerraformVersion is the caller's version, for logs and user agents. To detect a feature, use
	// ClientCapabilities.
	TerraformVersion string

	// Config is the provider block. During a plan, values that depend on other resources may be
	// unknown.
	Config tfsdk.Config

	// ClientCapabilities lists what the calling Terraform supports.
	ClientCapabilities ConfigureProviderClientCapabilities
}

// ConfigureResponse is the output of [Provider.Configure]. Concurrent requests share the data
// in it.
type ConfigureResponse struct {
	// DataSourceData is the ProviderData of data sources.
	DataSourceData any

	// Diagnostics holds errors and warnings for the user. An error ends the run.
	Diagnostics diag.Diagnostics

	// ResourceData is the ProviderData of resources.
	ResourceData any

	// EphemeralResourceData is the ProviderData of ephemeral resources.
	EphemeralResourceData any

	// ActionData is the ProviderData of actions.
	ActionData any

	// ListResourceData is the ProviderData of list resources.
	ListResourceData any

	// StateStoreData is the ProviderData of a state store's Initialize.
	StateStoreData any

	// Deferred postpones everything that uses the provider to a later run. Set it only if the
	// request allows deferral.
	Deferred *Deferred

	// Secrets are masked in every message from now on, as the sensitive values of the provider
	// block are. List those that came from elsewhere, such as a token from the environment.
	Secrets []string
}
