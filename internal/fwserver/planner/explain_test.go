package planner_test

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-log/tfsdklogtest"

	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/types"
)

// logged is a server that keeps the log of its latest plan.
type logged struct {
	tfprotov6.ProviderServer
	log *bytes.Buffer
}

func (s logged) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	s.log.Reset()
	return s.ProviderServer.PlanResourceChange(tfsdklogtest.RootLogger(ctx, s.log), req)
}

// reasons returns what the plan of after logs, once before has been applied.
func reasons(t *testing.T, r *plancases.Resource, before, after string) (lines []string) {
	t.Helper()
	t.Setenv("TF_LOG_SDK_FRAMEWORK", "debug")
	r.Name = "why"
	log := new(bytes.Buffer)
	w := providertest.New(t, func() tfprotov6.ProviderServer {
		return logged{providerserver.NewProtocol6(plancases.Provider{r})(), log}
	})
	w.Apply(plancases.Block("why", before))
	w.Plan(plancases.Block("why", after))
	entries, err := tfsdklogtest.MultilineJSONDecode(log)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range entries {
		if e["cause"] != nil {
			lines = append(lines, fmt.Sprintf("%s: %s to %s by %s", e["tf_attribute_path"], e["prior"], e["planned"], e["cause"]))
		}
	}
	return lines
}

// copies plans the value of the attribute "name".
type copies struct{}

func (copies) Description(context.Context) string         { return "Copies the name." }
func (copies) MarkdownDescription(context.Context) string { return "Copies the name." }

func (copies) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	resp.Diagnostics = req.Plan.GetAttribute(ctx, path.Root("name"), &resp.PlanValue)
}

func TestPlanLogsWhyThereIsADiff(t *testing.T) {
	r := &plancases.Resource{
		Declared: schema.Schema{Attributes: map[string]schema.Attribute{
			"alias":  schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{copies{}}},
			"etag":   schema.StringAttribute{Computed: true},
			"label":  schema.StringAttribute{Computed: true},
			"name":   schema.StringAttribute{Required: true},
			"port":   schema.Int64Attribute{Optional: true, Computed: true, Default: defaults.StaticInt64(443)},
			"secret": schema.StringAttribute{Required: true, Sensitive: true},
			"same":   schema.StringAttribute{Required: true},
		}},
		Modify: func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
			var name types.String
			resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("name"), &name)...)
			resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("label"), name)...)
		},
	}
	got := reasons(t, r, "name = 1\nport = 80\nsecret = 1\nsame = 1", "name = 2\nsecret = 2\nsame = 1")
	want := []string{
		`alias: "1" to "2" by plan modifier planner_test.copies: Copies the name.`,
		`label: "1" to "2" by the resource's ModifyPlan`,
		`name: "1" to "2" by configuration`,
		`port: 80 to 443 by the default of port`,
		`secret: (sensitive value) to (sensitive value) by configuration`,
		`etag: "made-1" to (known after apply) by computed and not configured, so unknown while the resource changes`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPlanLogsAtMostFiftyChanges(t *testing.T) {
	list := func(of string) string { return "v = [" + strings.Repeat(of+",", 60) + "]" }
	for after, want := range map[string]int{"1": 0, "2": 50} {
		r := &plancases.Resource{Declared: schema.Schema{Attributes: map[string]schema.Attribute{
			"v": schema.ListAttribute{Required: true, ElementType: types.StringType},
		}}}
		if got := reasons(t, r, list("1"), list(after)); len(got) != want {
			t.Errorf("%d changes are logged, want %d", len(got), want)
		}
	}
}
