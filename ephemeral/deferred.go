package ephemeral

// Deferred asks Terraform to leave the ephemeral resource to a later plan and apply. Deferral
// is experimental in Terraform.
type Deferred struct {
	// Reason is shown to the user, and must be set.
	Reason DeferredReason
}

// DeferredReason says why work is postponed.
type DeferredReason int32

const (
	// DeferredReasonUnknown is the zero value, and not a valid reason.
	DeferredReasonUnknown DeferredReason = 0

	// DeferredReasonEphemeralResourceConfigUnknown says that the ephemeral resource's configuration is not yet known.
	DeferredReasonEphemeralResourceConfigUnknown DeferredReason = 1

	// DeferredReasonProviderConfigUnknown says that the provider's configuration is not yet known.
	DeferredReasonProviderConfigUnknown DeferredReason = 2

	// DeferredReasonAbsentPrereq says that something else has to exist first.
	DeferredReasonAbsentPrereq DeferredReason = 3
)

// String returns the reason in words.
func (d DeferredReason) String() string {
	switch d {
	case DeferredReasonEphemeralResourceConfigUnknown:
		return "Ephemeral Resource Config Unknown"
	case DeferredReasonProviderConfigUnknown:
		return "Provider Config Unknown"
	case DeferredReasonAbsentPrereq:
		return "Absent Prerequisite"
	default:
		return "Unknown"
	}
}
