package provider_test

import (
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/action"
	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/ephemeral"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/resource"
)

// The reasons of every kind go on the wire by conversion, so their numbers are the protocol's.
func TestDeferredReasons(t *testing.T) {
	for _, tt := range []struct {
		wire tfprotov6.DeferredReason
		want string
	}{
		{tfprotov6.DeferredReasonUnknown, "[Unknown Unknown Unknown Unknown Unknown]"},
		{tfprotov6.DeferredReasonResourceConfigUnknown, "[Unknown Resource Config Unknown Data Source Config Unknown Ephemeral Resource Config Unknown Action Config Unknown]"},
		{tfprotov6.DeferredReasonProviderConfigUnknown, "[Provider Config Unknown Provider Config Unknown Provider Config Unknown Provider Config Unknown Provider Config Unknown]"},
		{tfprotov6.DeferredReasonAbsentPrereq, "[Unknown Absent Prerequisite Absent Prerequisite Absent Prerequisite Absent Prerequisite]"},
	} {
		got := fmt.Sprint([]fmt.Stringer{
			provider.DeferredReason(tt.wire), resource.DeferredReason(tt.wire), datasource.DeferredReason(tt.wire),
			ephemeral.DeferredReason(tt.wire), action.DeferredReason(tt.wire),
		})
		if got != tt.want {
			t.Errorf("%s reads as %s, want %s", tt.wire, got, tt.want)
		}
	}
}
