package derive_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/derive"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/types"
)

// wantFault expects no fault if want is empty, and else one that starts so.
func wantFault(t *testing.T, faults derive.Faults, want string) {
	t.Helper()
	var got []string
	for _, d := range faults.Diagnostics {
		got = append(got, d.Detail())
	}
	if len(got) != min(len(want), 1) || !strings.HasPrefix(strings.Join(got, ""), want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestReadTags(t *testing.T) {
	for _, tc := range []struct {
		tag   reflect.StructTag
		want  derive.Options
		fault string
	}{
		{`schema:"required,replace"`, derive.Required | derive.Replace, ""},
		{`default:"1"`, derive.Optional | derive.Computed, ""},
		{`schema:"computed" default:"1"`, derive.Computed, ""},
		{`json:"another library's"`, 0, ""},
		{`schema:"optional,final"`, derive.Optional, `M.F has the unknown option "final"`},
		{`schema:"required,computed"`, derive.Required | derive.Computed, "M.F is both"},
	} {
		var faults derive.Faults
		if got := derive.ReadTags(&bind.Field{Label: "M.F", Tag: tc.tag}, &faults); got.Options != tc.want {
			t.Errorf("%s gives the options %b, want %b", tc.tag, got.Options, tc.want)
		}
		wantFault(t, faults, tc.fault)
	}
}

func TestApplySetsWhatTheKindHas(t *testing.T) {
	tags := derive.Tags{Options: derive.Optional | derive.Unordered, Doc: "Text."}

	var faults derive.Faults
	list := derive.NewDecl(schema.ListAttribute{})
	tags.Apply(list, "M.List", &faults)
	if got := derive.As[schema.ListAttribute](list); !got.Optional || !got.Unordered || got.Description != "Text." {
		t.Errorf("got %+v", got)
	}
	tags.Apply(derive.NewDecl(schema.SetAttribute{}), "M.Set", &faults)
	wantFault(t, faults, "M.Set is tagged unordered")
}

type (
	plain struct {
		V string `tfsdk:"v"`
	}
	pointer struct {
		V *string `tfsdk:"v"`
	}
	value struct {
		V types.String `tfsdk:"v"`
	}
	recursive struct {
		V []recursive `tfsdk:"v"`
	}
)

func TestVerify(t *testing.T) {
	required, optional, computed := schema.StringAttribute{Required: true}, schema.StringAttribute{Optional: true}, schema.StringAttribute{Computed: true}
	for _, tc := range []struct {
		model     reflect.Type
		attribute schema.Attribute
		fault     string
	}{
		{reflect.TypeFor[plain](), required, ""},
		{reflect.TypeFor[plain](), optional, "plain.V is null when"},
		{reflect.TypeFor[pointer](), optional, ""},
		{reflect.TypeFor[pointer](), computed, "pointer.V is unknown when"},
		{reflect.TypeFor[value](), computed, ""},
		{reflect.TypeFor[value](), schema.BoolAttribute{Required: true}, "value.V holds the type"},
	} {
		var faults derive.Faults
		derive.Verify(t.Context(), bind.CodecFor(tc.model), schema.Schema{Attributes: map[string]schema.Attribute{"v": tc.attribute}}, &faults)
		wantFault(t, faults, tc.fault)
	}
}

func TestCheckShape(t *testing.T) {
	for model, fault := range map[reflect.Type]string{reflect.TypeFor[plain](): "", reflect.TypeFor[recursive](): "recursive.V makes the model recursive"} {
		var faults derive.Faults
		derive.CheckShape(bind.CodecFor(model), &faults)
		wantFault(t, faults, fault)
	}
}
