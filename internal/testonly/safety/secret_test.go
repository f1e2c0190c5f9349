package safety_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	v6 "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"
	"github.com/hashicorp/terraform-plugin-log/tfsdklogtest"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/types"
)

const hidden = "(sensitive value)"

// traced captures both loggers at TRACE.
func traced(t *testing.T) (context.Context, *bytes.Buffer) {
	t.Setenv("TF_LOG_SDK_FRAMEWORK", "TRACE")
	log := new(bytes.Buffer)
	return tflogtest.RootLogger(tfsdklogtest.RootLogger(t.Context(), log), log), log
}

func expectNoSecret(t *testing.T, what string, got reply, log *bytes.Buffer) {
	t.Helper()
	for line := range strings.Lines(got.String() + "\n" + log.String()) {
		if strings.Contains(line, marker) || strings.Contains(line, pin) {
			t.Errorf("%s leaks: %.300s", what, line)
			break
		}
	}
	log.Reset()
}

// known returns the secrets that provider code has been given by the time r runs.
func known(r rpc) []string {
	found := []string{providerSecret}
	if strings.Contains(r.name, "State") && !strings.Contains(r.name, "Resource") && !strings.HasPrefix(r.name, "Validate") {
		found = append(found, storeSecret)
	}
	var values []tftypes.Value
	for _, name := range []string{"Config", "PriorState", "CurrentState"} {
		if v := field[*v6.DynamicValue](r.request, name); v != nil {
			values = append(values, must(v.Unmarshal(thingType)))
		}
	}
	if raw := field[*v6.RawState](r.request, "RawState", "SourceState"); raw != nil {
		values, found = append(values, must(raw.Unmarshal(thingType))), append(found, string(raw.JSON))
	}
	for _, v := range values {
		_ = tftypes.Walk(v, func(_ *tftypes.AttributePath, v tftypes.Value) (bool, error) {
			if s := ""; v.As(&s) == nil && strings.Contains(s, marker) {
				found = append(found, s)
			}
			return true, nil
		})
		found = append(found, v.String())
	}
	return found
}

func quote(s string) string {
	v := types.StringValue(s)
	return fmt.Sprintf("%s|%[1]q|%[1]v|%+[1]q|%#[1]v|%s|%[2]q|%[2]v|%s", s, v, must(json.Marshal(s)))
}

func TestProviderCodeCannotLeakThroughUs(t *testing.T) {
	leaks := map[string]func([]string, *diag.Diagnostics){
		"panic": func(secrets []string, _ *diag.Diagnostics) { panic(strings.Join(secrets, " ")) },
		"error": func(secrets []string, diags *diag.Diagnostics) {
			for _, s := range secrets {
				if !strings.ContainsAny(s, "[{") { // one secret, not a whole value
					diags.AddAttributeError(path.Root("tags").AtMapKey(s), s, quote(s))
					diags.AddAttributeError(path.Root("keys").AtSetValue(types.StringValue(s)), "In a set", "")
				}
				diags.AddError("Whole", s)
			}
		},
	}
	eachProtocol(t, func(t *testing.T, serve protocol) {
		ctx, log := traced(t)
		tried := 0
		for r := range serve(new(probe)).rpcs() {
			secrets := known(r)
			for _, s := range sites(t.Context(), serve, r) {
				for how, leak := range leaks {
					if !s.hasDiags && (how == "error" || !s.hasContext) {
						continue
					}
					tried++
					p := new(probe)
					c := serve(p).configured(ctx)
					p.on = only(s.name, func(_ context.Context, diags *diag.Diagnostics) { leak(secrets, diags) })
					got, what := c.call(ctx, r), how+" in "+r.name+" at "+s.name
					got.expect(t, what, hidden)
					expectNoSecret(t, what, got, log)
				}
			}
		}
		t.Logf("%d leaks", tried)
	})
}

func TestAnUpgraderCannotLeakAnOlderShapeOfState(t *testing.T) {
	for _, raw := range []*v6.RawState{
		stored(`{"login": [{"user": "plain text", "pass": "S3CRET"}], "pin": 80417753, "password": ["old-S3CRET"]}`),
		{Flatmap: map[string]string{"login.0.user": "plain text", "login.0.pass": "S3CRET", "member.123.pass": "old-S3CRET", "pin": pin}},
	} {
		got := protocol6(&probe{on: only("resource.StateUpgrader", func(_ context.Context, diags *diag.Diagnostics) {
			diags.AddError("Unreadable", fmt.Sprintf("%s %v", raw.JSON, raw.Flatmap))
		})}).call(t.Context(), rpc{"UpgradeResourceState", &v6.UpgradeResourceStateRequest{TypeName: typeName, RawState: raw}})
		got.expect(t, "upgrade", "plain text", hidden)
		expectNoSecret(t, "upgrade", got, new(bytes.Buffer))
	}
}

func TestTheLogOfAPlanNamesChangesButNoSecret(t *testing.T) {
	ctx, log := traced(t)
	c := protocol6(new(probe)).configured(ctx)
	for _, r := range rpcs {
		got := c.call(ctx, r)
		if r.name == "PlanResourceChange/update" && !strings.Contains(log.String(), `"tf_attribute_path":"login.pass"`) {
			t.Errorf("the log does not explain the plan:\n%s", log)
		}
		expectNoSecret(t, r.name, got, log)
	}
}

// quoting is a third-party validator.
type quoting struct {
	hook
	format string
}

func (q quoting) refuse(p path.Path, v attr.Value, resp *validator.Response) {
	resp.Diagnostics.AddAttributeError(p, "Invalid", fmt.Sprintf("%s got <"+q.format+">", p, v))
}

func (q quoting) ValidateString(_ context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	q.refuse(req.Path, req.ConfigValue, resp)
}

func (q quoting) ValidateFloat64(_ context.Context, req validator.Float64Request, resp *validator.Float64Response) {
	q.refuse(req.Path, req.ConfigValue, resp)
	resp.Diagnostics.AddError("Invalid", fmt.Sprint(req.ConfigValue.ValueFloat64()))
}

func (q quoting) ValidateDynamic(_ context.Context, req validator.DynamicRequest, resp *validator.DynamicResponse) {
	q.refuse(req.Path, req.ConfigValue, resp)
}

// withAttribute serves a resource whose one attribute is a.
func withAttribute(a schema.Attribute) client {
	return protocol6(&probe{edit: func(s *schema.Schema) { *s = schema.Schema{Attributes: map[string]schema.Attribute{"a": a}} }})
}

func validating(a string) rpc {
	return rpc{"ValidateResourceConfig", &v6.ValidateResourceConfigRequest{
		TypeName: typeName, Config: &v6.DynamicValue{JSON: []byte(`{"a": ` + a + `}`)},
		ClientCapabilities: &v6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	}}
}

func secretSet(q quoting) schema.Attribute {
	return schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
		"pass": schema.StringAttribute{Optional: true, Sensitive: true, Validators: []validator.String{q}},
	}}}
}

func TestValidatorThatQuotesIsMasked(t *testing.T) {
	for _, format := range []string{"%s", "%q", "%v"} {
		q := quoting{format: format}
		sensitive := schema.StringAttribute{Optional: true, Sensitive: true, Validators: []validator.String{q}}
		plain := schema.StringAttribute{Optional: true, Validators: []validator.String{q}}
		ratio := schema.Float64Attribute{Optional: true, Sensitive: true, Validators: []validator.Float64{q}}
		for _, c := range []struct {
			attribute     schema.Attribute
			config, trace string
		}{
			{sensitive, `"S3CRET"`, marker},
			{sensitive, `"  S3CRET\r\n"`, marker},
			{sensitive, `"-----BEGIN\n\"S3CRET\"\t\u0000é😀\n"`, marker},
			{sensitive, `"` + strings.Repeat("a", 1<<18) + `"`, "aaa"},
			{schema.StringAttribute{Optional: true, WriteOnly: true, Validators: []validator.String{q}}, `"S3CRET"`, marker},
			{schema.SingleNestedAttribute{Optional: true, Sensitive: true, Attributes: map[string]schema.Attribute{"b": plain}}, `{"b": "S3CRET"}`, marker},
			{schema.ListAttribute{Optional: true, Sensitive: true, ElementType: types.StringType, Validators: []validator.List{validator.Each(q)}},
				`["prefix", "prefix-S3CRET", "prefix-S3CRES"]`, "S3"},
			{schema.MapAttribute{Optional: true, Sensitive: true, ElementType: types.StringType, Validators: []validator.Map{validator.Each(q)}},
				`{"S3CRET": "x"}`, marker},
			{secretSet(q), `[{"pass": "S3CRET"}]`, marker},
			{schema.DynamicAttribute{Optional: true, Sensitive: true, Validators: []validator.Dynamic{q}}, `{"type": ["set", "string"], "value": ["S3CRET"]}`, marker},
			{ratio, "80417753", "4177"},
			{ratio, "0.80417753", "8041"},
		} {
			got := withAttribute(c.attribute).call(t.Context(), validating(c.config))
			if got.expect(t, format, hidden); strings.Contains(got.String(), c.trace) {
				t.Errorf("%s of %.40s leaks: %.300s", format, c.config, got)
			}
		}
	}
}

func TestMaskingHidesNothingElse(t *testing.T) {
	q := []validator.String{quoting{format: "%s"}}
	withAttribute(schema.StringAttribute{Optional: true, Validators: q}).call(t.Context(), validating(`"S3CRET"`)).expect(t, "no secrets", `a got <"S3CRET">`)
	withAttribute(schema.StringAttribute{Optional: true, Sensitive: true, Validators: q}).call(t.Context(), validating(`"got"`)).expect(t, "short", `a got <`)

	const message = "ann bob default custom object string tuple"
	for _, name := range []string{"ApplyResourceChange/update", "UpgradeResourceState/raw"} {
		protocol6(&probe{on: only("resource.Configure", func(_ context.Context, diags *diag.Diagnostics) { diags.AddWarning("Plain", message) })}).
			call(t.Context(), find(name)).expect(t, name, message)
	}
}

// Our own messages must not rest on masking, which spares short secrets.
func TestOurOwnMessagesHoldNoSecretOfAnyLength(t *testing.T) {
	const short = "Zq7"
	ctx, log := traced(t)
	shorten := func(text string) *v6.DynamicValue {
		v, _ := tftypes.Transform(value(text), func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
			if s := ""; v.As(&s) == nil && strings.Contains(s, marker) {
				return tftypes.NewValue(tftypes.String, short), nil
			}
			return v, nil
		})
		return pack(thingType, v)
	}
	type wrong struct {
		User bool `tfsdk:"user"`
		Pass bool `tfsdk:"pass"`
	}
	gets := func(name string, target any) mishap {
		return func(ctx context.Context, resp *resource.CreateResponse) {
			resp.Diagnostics.Append(resp.State.GetAttribute(ctx, path.Root(name), target)...)
		}
	}
	for name, do := range map[string]mishap{
		"read a set as another type":    gets("keys", new([]int)),
		"read members as another type":  gets("member", new([]wrong)),
		"read a string as another type": gets("password", new(int)),
		"read a dynamic as a string":    gets("blob", new(string)),
		"repeat a set's element":        sets("keys", []string{short, short}),
		"change a string":               sets("password", short+"!"),
		"change a set":                  sets("keys", []string{short + "!"}),
		"change a map":                  sets("vault", map[string][]string{"k": {short + "!"}}),
		"change a dynamic":              sets("blob", types.DynamicValue(types.StringValue(short))),
		"drop a block":                  sets("login", (*wrong)(nil)),
		"drop the members":              sets("member", []wrong{}),
		"set invalid text":              sets("password", short+"\xff"),
		"set another type":              overwrites("pin", text(short)),
	} {
		p := &probe{created: func(ctx context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) { do(ctx, resp) }}
		got := protocol6(p).call(ctx, rpc{"ApplyResourceChange", &v6.ApplyResourceChangeRequest{TypeName: typeName, Config: shorten(config), PlannedState: shorten(planned)}})
		if len(got.diags) == 0 || strings.Contains(got.String()+log.String(), short) {
			t.Errorf("%s: %s", name, got)
		}
	}

	for _, a := range []schema.Attribute{
		schema.SetAttribute{Optional: true, Sensitive: true, ElementType: types.StringType, Validators: []validator.Set{validator.Each(validator.OneOf("x"))}},
		schema.SetAttribute{Optional: true, Sensitive: true, ElementType: types.Int64Type},
	} {
		if got := withAttribute(a).call(ctx, validating(`["7.25"]`)); !got.failed() || strings.Contains(got.String(), "7.25") {
			t.Errorf("%s: %s", a.GetType(), got)
		}
	}
}

// BenchmarkMasking reports the time for each secret, which should not grow with their number.
func BenchmarkMasking(b *testing.B) {
	for _, n := range []int{1000, 4000, 16000} {
		members, keys := make([]string, n), make([]string, n)
		for i := range n {
			keys[i] = fmt.Sprintf(`"S3CRET-%06d"`, i)
			members[i] = `{"pass": ` + keys[i] + `}`
		}
		run := func(name string, c client, r rpc) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					if got := c.call(b.Context(), r); len(got.diags)+len(got.messages) == 0 {
						b.Fatal("there was nothing to mask")
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/secret")
			})
		}
		set := validating("[" + strings.Join(members, ",") + "]")
		run("quoted", withAttribute(secretSet(quoting{format: "%s"})), set)
		run("alike", withAttribute(secretSet(quoting{format: "%T"})), set)
		run("list", protocol6(&probe{results: n}), rpc{"ListResource", &v6.ListResourceRequest{
			TypeName: typeName, Config: &v6.DynamicValue{JSON: []byte(`{"keys": [` + strings.Join(keys, ",") + `]}`)},
		}})
	}
}
