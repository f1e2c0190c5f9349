package timeouts_test

import (
	"context"
	"fmt"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/helper/timeouts"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

func Example() {
	// In Schema:
	s := schema.Schema{Blocks: map[string]schema.Block{"timeouts": timeouts.Block(timeouts.Opts{Create: true})}}

	create := func(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
		ctx, cancel := timeouts.Create(ctx, req, resp, 20*time.Minute)
		defer cancel()

		<-ctx.Done() // An API call that hangs.
		fmt.Println(context.Cause(ctx))
	}

	// What Terraform does for `timeouts { create = "1ms" }`:
	ctx := context.Background()
	config, _ := tfprotov6.RawState{JSON: []byte(`{"timeouts": {"create": "1ms"}}`)}.Unmarshal(s.Type().TerraformType(ctx))
	create(ctx, resource.CreateRequest{Config: tfsdk.Config{Raw: config, Schema: s}}, &resource.CreateResponse{})
	// Output: timeouts.create of 1ms ran out: context deadline exceeded
}
