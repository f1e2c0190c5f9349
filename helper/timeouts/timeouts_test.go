package timeouts_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/helper/timeouts"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

// What an import leads to depends on core, so the e2e module tests that with real CLIs.

var opts = timeouts.Opts{Create: true, Read: true, Update: true, Delete: true}

var forms = map[string]schema.Schema{
	"block":     {Blocks: map[string]schema.Block{"timeouts": timeouts.Block(opts)}},
	"attribute": {Attributes: map[string]schema.Attribute{"timeouts": timeouts.Attribute(opts)}},
}

func stateOf(t *testing.T, s schema.Schema, text string) tfsdk.State {
	t.Helper()
	raw, err := tfprotov6.RawState{JSON: []byte(text)}.Unmarshal(s.Type().TerraformType(t.Context()))
	if err != nil {
		t.Fatal(err)
	}
	return tfsdk.State{Raw: raw, Schema: s}
}

// limits runs each operation until its context ends, and returns how long each took.
func limits(ctx context.Context, config, state tfsdk.State) (took [4]time.Duration, diags diag.Diagnostics) {
	wait := func(ctx context.Context, cancel context.CancelFunc) time.Duration {
		defer cancel()
		start := time.Now()
		<-ctx.Done()
		return time.Since(start)
	}
	var (
		created resource.CreateResponse
		read    resource.ReadResponse
		updated resource.UpdateResponse
		deleted resource.DeleteResponse
	)
	took = [4]time.Duration{
		wait(timeouts.Create(ctx, resource.CreateRequest{Config: tfsdk.Config(config)}, &created, time.Hour)),
		wait(timeouts.Read(ctx, resource.ReadRequest{State: state}, &read, time.Hour)),
		wait(timeouts.Update(ctx, resource.UpdateRequest{Config: tfsdk.Config(config), State: state}, &updated, time.Hour)),
		wait(timeouts.Delete(ctx, resource.DeleteRequest{State: state}, &deleted, time.Hour)),
	}
	return took, slices.Concat(created.Diagnostics, read.Diagnostics, updated.Diagnostics, deleted.Diagnostics)
}

func TestEachOperationTakesItsOwnTimeout(t *testing.T) {
	const s, h = time.Second, time.Hour
	for name, tc := range map[string]struct {
		config, state string
		want          [4]time.Duration
		warnings      int
	}{
		"unset": {`null`, `{}`, [4]time.Duration{h, h, h, h}, 0},
		"set": {
			`{"create": "1s", "read": "2s", "update": " 3s\n", "delete": "4s"}`, `{"create": "5s", "read": "6s", "update": "7s", "delete": "8s"}`,
			[4]time.Duration{s, 6 * s, 3 * s, 8 * s}, 0,
		},
		"invalid in state": {`null`, `{"read": "", "delete": "-1s"}`, [4]time.Duration{h, h, h, h}, 2},
	} {
		for form, shape := range forms {
			t.Run(name+"/"+form, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					got, diags := limits(t.Context(), stateOf(t, shape, `{"timeouts":`+tc.config+`}`), stateOf(t, shape, `{"timeouts":`+tc.state+`}`))
					if got != tc.want || diags.HasError() || len(diags) != tc.warnings {
						t.Errorf("got %v and %v, want %v and %d warnings", got, diags, tc.want, tc.warnings)
					}
				})
			})
		}
	}
}

func TestDefaultLimitsTheOperationsThatAreNotOffered(t *testing.T) {
	const s, h = time.Second, time.Hour
	opts := timeouts.Opts{Create: true, Default: true}
	for text, want := range map[string][4]time.Duration{
		`null`:                              {h, h, h, h},
		`{"default": "2s"}`:                 {h, 2 * s, 2 * s, 2 * s},
		`{"default": "2s", "create": "1s"}`: {s, 2 * s, 2 * s, 2 * s},
	} {
		for _, shape := range []schema.Schema{
			{Blocks: map[string]schema.Block{"timeouts": timeouts.Block(opts)}},
			{Attributes: map[string]schema.Attribute{"timeouts": timeouts.Attribute(opts)}},
		} {
			synctest.Test(t, func(t *testing.T) {
				state := stateOf(t, shape, `{"timeouts":`+text+`}`)
				if got, diags := limits(t.Context(), state, state); got != want || len(diags) > 0 {
					t.Errorf("%s: got %v and %v, want %v", text, got, diags, want)
				}
			})
		}
	}
}

func TestSchemaWithoutTimeoutsIsAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		state := stateOf(t, schema.Schema{}, `{}`)
		if _, diags := limits(t.Context(), state, state); diags.ErrorsCount() != 4 {
			t.Errorf("got %v, want an error from each operation", diags)
		}
	})
}

func TestCauseNamesTheTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		onlyRead := schema.Schema{Blocks: map[string]schema.Block{"timeouts": timeouts.Block(timeouts.Opts{Read: true})}}
		req := resource.DeleteRequest{State: stateOf(t, onlyRead, `{"timeouts": {"read": "1s"}}`)}
		ctx, cancel := timeouts.Delete(t.Context(), req, &resource.DeleteResponse{}, time.Minute)
		defer cancel()
		<-ctx.Done()
		if err := context.Cause(ctx); !errors.Is(err, context.DeadlineExceeded) || !strings.HasPrefix(err.Error(), "timeouts.delete of 1m0s ran out") {
			t.Errorf("the cause is %q", err)
		}
	})
}

func TestValidation(t *testing.T) {
	create, ok := timeouts.Block(opts).GetNestedObject().GetAttributes()["create"].(schema.StringAttribute)
	if !ok {
		t.Fatal("create is no string attribute")
	}
	cases := map[types.String]bool{types.StringNull(): true, types.StringUnknown(): true}
	for _, text := range []string{"30s", "1h30m", "1.5h", " 5m\n"} {
		cases[types.StringValue(text)] = true
	}
	for _, text := range []string{"", "30", "0s", "-5m", "1d", "1h 30m", "9999999h"} {
		cases[types.StringValue(text)] = false
	}
	for value, valid := range cases {
		var resp validator.StringResponse
		create.Validators[0].ValidateString(t.Context(), validator.StringRequest{Path: path.Root("create"), ConfigValue: value}, &resp)
		if resp.Diagnostics.HasError() == valid {
			t.Errorf("%s: got %v, want valid = %t", value, resp.Diagnostics, valid)
		}
	}
}
