package function_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/function"
	"github.com/isoform-tf/isoform/types"
)

// A function's Run method can be called without Terraform.
func Example() {
	run := func(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
		var address string
		if resp.Error = req.Arguments.Get(ctx, &address); resp.Error != nil {
			return
		}
		_, domain, found := strings.Cut(address, "@")
		if !found {
			resp.Error = function.NewArgumentFuncError(0, "The address has no @.")
			return
		}
		resp.Error = resp.Result.Set(ctx, domain)
	}

	req := function.RunRequest{Arguments: function.NewArgumentsData([]attr.Value{types.StringValue("ops@example.com")})}
	resp := function.RunResponse{Result: function.NewResultData(types.StringUnknown())}
	run(context.Background(), req, &resp)
	fmt.Println(resp.Result.Value(), resp.Error == nil)
	// Output: "example.com" true
}
