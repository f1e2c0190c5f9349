package provider

// Deferred asks Terraform to leave everything that uses the provider to a later plan and
// apply. Deferral is experimental in Terraform.
type Deferred struct {
	// Reason is shown to the user, and must be set.
	Reason DeferredReason
}

// DeferredReason says why work is postponed.
type DeferredReason int32

const (
	// DeferredReasonUnknown is the zero value, and not a valid reason.
	DeferredReasonUnknown DeferredReason = 0

	// DeferredReasonProviderConfigUnknown says that the provider's configuration is not yet known.
	DeferredReasonProviderConfigUnknown DeferredReason = 2
)

// String returns the reason in words.
func (d DeferredReason) String() string {
	if d == DeferredReasonProviderConfigUnknown {
		return "Provider Config Unknown"
	}
	return "Unknown"
}
