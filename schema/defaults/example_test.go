package defaults_test

import (
	"context"
	"fmt"

	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
)

func ExampleStaticInt64() {
	// An attribute with a default is Computed, since the provider sets it when the user does not.
	port := schema.Int64Attribute{Optional: true, Computed: true, Default: defaults.StaticInt64(443)}

	var resp defaults.Int64Response
	port.Default.DefaultInt64(context.Background(), defaults.Int64Request{}, &resp)
	fmt.Println(resp.PlanValue)
	// Output: 443
}
