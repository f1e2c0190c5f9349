package planmodifier_test

import (
	"context"
	"math/big"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

var (
	a, b          = types.StringValue("a"), types.StringValue("b")
	null, unknown = types.StringNull(), types.StringUnknown()

	present = tftypes.NewValue(tftypes.Object{}, map[string]tftypes.Value{})
	absent  = tftypes.NewValue(tftypes.Object{}, nil)
)

func update(config, prior, plan types.String) planmodifier.StringRequest {
	return planmodifier.StringRequest{
		ConfigValue: config, StateValue: prior, PlanValue: plan,
		State: tfsdk.State{Raw: present}, Plan: tfsdk.Plan{Raw: present},
	}
}

func create(config, plan types.String) planmodifier.StringRequest {
	req := update(config, null, plan)
	req.State.Raw = absent
	return req
}

func modify(m planmodifier.String, req planmodifier.StringRequest) planmodifier.StringResponse {
	resp := planmodifier.StringResponse{PlanValue: req.PlanValue}
	m.PlanModifyString(context.Background(), req, &resp)
	return resp
}

func TestRequiresReplace(t *testing.T) {
	destroy := update(null, a, null)
	destroy.Plan.Raw = absent
	ifAsked := planmodifier.RequiresReplaceIf(func(_ context.Context, _ planmodifier.StringRequest, resp *planmodifier.RequiresReplaceIfFuncResponse) {
		resp.RequiresReplace = true
		resp.Diagnostics.AddWarning("asked", "")
	}, "", "")
	for name, test := range map[string]struct {
		req                  planmodifier.StringRequest
		always, ifConfigured bool
	}{
		"create":       {create(a, a), false, false},
		"destroy":      {destroy, false, false},
		"unchanged":    {update(a, a, a), false, false},
		"changed":      {update(b, a, b), true, true},
		"newly set":    {update(a, null, a), true, true},
		"unknown":      {update(unknown, a, unknown), true, true},
		"removed":      {update(null, a, null), true, false},
		"left to plan": {update(null, a, unknown), true, false},
	} {
		t.Run(name, func(t *testing.T) {
			if got := modify(planmodifier.RequiresReplace(), test.req).RequiresReplace; got != test.always {
				t.Errorf("RequiresReplace = %t", got)
			}
			if got := modify(planmodifier.RequiresReplaceIfConfigured(), test.req).RequiresReplace; got != test.ifConfigured {
				t.Errorf("RequiresReplaceIfConfigured = %t", got)
			}
			if got := modify(ifAsked, test.req); got.RequiresReplace != test.always || (len(got.Diagnostics) == 1) != test.always {
				t.Errorf("RequiresReplaceIf = %+v", got)
			}
		})
	}
}

func TestRequiresReplaceJudgesNumbersAsTerraformDoes(t *testing.T) {
	literal, _, _ := big.ParseFloat("10.4", 10, 512, big.ToNearestEven)
	for prior, want := range map[float64]bool{10.4: false, 10.400000000000002: true} {
		var resp planmodifier.NumberResponse
		planmodifier.RequiresReplace().PlanModifyNumber(t.Context(), planmodifier.NumberRequest{
			State: tfsdk.State{Raw: present}, StateValue: types.NumberValue(big.NewFloat(prior)),
			Plan: tfsdk.Plan{Raw: present}, PlanValue: types.NumberValue(literal),
		}, &resp)
		if resp.RequiresReplace != want {
			t.Errorf("from %v to 10.4: RequiresReplace = %t", prior, resp.RequiresReplace)
		}
	}
}

func TestUseStateForUnknown(t *testing.T) {
	newElement := update(null, null, unknown)
	newElement.InNewObject = true
	for name, test := range map[string]struct {
		req            planmodifier.StringRequest
		plain, nonNull types.String
	}{
		"create":         {create(null, unknown), unknown, unknown},
		"update":         {update(null, a, unknown), a, a},
		"null prior":     {update(null, null, unknown), null, unknown},
		"new element":    {newElement, unknown, unknown},
		"unknown config": {update(unknown, a, unknown), unknown, unknown},
		"known plan":     {update(b, a, b), b, b},
	} {
		t.Run(name, func(t *testing.T) {
			if got := modify(planmodifier.UseStateForUnknown(), test.req).PlanValue; got != test.plain {
				t.Errorf("UseStateForUnknown plans %s, want %s", got, test.plain)
			}
			if got := modify(planmodifier.UseNonNullStateForUnknown(), test.req).PlanValue; got != test.nonNull {
				t.Errorf("UseNonNullStateForUnknown plans %s, want %s", got, test.nonNull)
			}
		})
	}
}

func TestRequiresReplaceIfFitsOneKind(t *testing.T) {
	var m planmodifier.Describer = planmodifier.RequiresReplaceIf[types.Int64](nil, "", "")
	_, fits := m.(planmodifier.Int64)
	_, fitsOther := m.(planmodifier.Int32)
	if !fits || fitsOther {
		t.Errorf("fits Int64: %t, fits Int32: %t", fits, fitsOther)
	}
}

func TestRequiresReplaceIfWithoutAFunction(t *testing.T) {
	if resp := modify(planmodifier.RequiresReplaceIf[types.String](nil, "", ""), update(b, a, b)); !resp.Diagnostics.HasError() {
		t.Error("no error")
	}
}
